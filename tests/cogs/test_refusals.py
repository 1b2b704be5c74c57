"""Every refusal is one private line, and changes nothing."""

from contextlib import asynccontextmanager
from dataclasses import replace

import pytest

from tests.cogs.playing import SPREAD

GAME_COMMANDS = {
    **dict.fromkeys(["join", "leave", "computer", "start", "roll", "reward", "board", "hand", "log"], ()),
    **dict.fromkeys(["odds", "hint", "pause", "resume", "end"], ()),
    "ticket": {"camel": "red"},
    "tile": {"space": 7, "side": "boo"},
    "bet": {"pile": "winner", "camel": "red"},
    "partner": {"player": "2"},
    "pace": {"pace": "off"},
    "kick": {"player": "2"},
}


@asynccontextmanager
async def nothing_changes(world):
    async def state():
        """A tap on an outdated board has it drawn again, so its revision is left out."""
        table = replace(await world.table(), revision=None, posted=None)
        return table, [(m.id, m.text) for m in world.messages()]

    before = await state()
    yield
    assert await state() == before


def refused(answer, reason):
    assert answer.private and reason in answer.text and "\n" not in answer.text
    assert answer.labels in ([], ["New game in a thread"])


async def test_with_no_game_here(world):
    ada = world.person("Ada")
    for name, options in GAME_COMMANDS.items():
        if name != "join":  # It lists the open games instead.
            refused(await ada.command(name, **dict(options)), "no game in this channel")
    refused(await ada.command("record"), "No game has finished")
    assert not world.messages()


async def test_in_a_dm(world):
    ada = world.person("Ada").at(None)
    for name, options in (
        GAME_COMMANDS | dict.fromkeys(["new", "record", "stats", "leaderboard"], ())
    ).items():
        refused(await ada.command(name, **dict(options)), "played in a server")


async def test_in_the_lobby(world):
    ada, bo, _ = await world.lobby()
    async with nothing_changes(world):
        refused(await bo.tap("Start"), "Only the host")
        refused(await bo.tap("Join"), "already have a seat")
        refused(await bo.command("new"), "already a lobby")
        refused(await bo.command("end"), "Only the host")
        refused(await bo.command("kick", player="Ada"), "Only the host")
        refused(await world.person("Di").tap("Leave"), "aren’t playing")
        for name in ("roll", "hand", "hint", "pause"):
            refused(await ada.command(name), "hasn’t started")


async def test_out_of_turn_or_without_a_seat(world):
    _, bo, _ = await world.race()
    di = world.person("Di")
    async with nothing_changes(world):
        refused(await bo.tap("Red"), "isn’t your turn")
        refused(await bo.command("ticket", camel="red"), "isn’t your turn")
        for person, reason in ((bo, "isn’t your turn"), (di, "aren’t playing")):
            for label in ("Roll", "Tile", "Finish bet"):
                refused(await person.tap(label), reason)
            for name in ("roll", "tile", "bet"):
                refused(await person.command(name, **dict(GAME_COMMANDS[name])), reason)
        refused(await di.tap("My hand"), "aren’t playing")
        refused(await di.command("join"), "no computer’s seat")
        refused(await di.command("new"), "A game is running")
        refused(await bo.command("computer"), "already started")
        refused(await bo.command("reward"), "6 or more players")


async def test_illegal_moves(world):
    ada, bo, cy = await world.race(start=SPREAD)
    await ada.command("bet", pile="winner", camel="red")
    await bo.command("tile", space=9, side="boo")
    await cy.tap("Green")
    async with nothing_changes(world):
        for space, reason in {
            1: "space 1",
            5: "a camel stands",
            9: "already one",
            10: "next to",
            17: "no space",
        }.items():
            refused(await ada.command("tile", space=space, side="cheer"), reason)
        refused(await ada.command("bet", pile="loser", camel="red"), "already played")
        refused(await ada.command("partner", player="Bo"), "6 or more")


@pytest.mark.parametrize("label", ["Roll", "Red", "Tile", "Finish bet"])
async def test_a_stale_tap_never_takes_a_later_turn(world, label):
    people = await world.race()
    old = world.board()
    for person in people:
        await person.tap("Blue")
    await world.wait(1)
    async with nothing_changes(world):
        refused(await people[0].tap(label, old), "already been played")


@pytest.mark.parametrize("opener", ["Tile", "Finish bet"])
async def test_a_panel_left_open_from_an_earlier_turn(world, opener):
    ada, bo, cy = await world.race(start=SPREAD)
    panel = await ada.tap(opener)
    panel = panel if opener == "Tile" else await ada.tap("Red wins", panel)
    await world.wait(180)
    await bo.tap("Blue")
    await cy.tap("Blue")
    moves = (await world.table()).game
    refused(
        await (ada.pick("Space 7", panel) if opener == "Tile" else ada.tap("Confirm", panel)),
        "already been played",
    )
    assert (await world.table()).game == moves
