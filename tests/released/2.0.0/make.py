"""How the files in this folder were made. They are never made again: they stand for users' databases.

This ran once, in an export of release 2.0.0 (commit 4c08851), whose test helpers it imports:

    uv run pytest make.py

Each NAME.sqlite.gz is a database as that release left it. NAME.json holds what was in Discord at
that moment: the ids of the server, the channel, its threads and the people, and each of the bot's messages.
"""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

import pytest

from bot.cups.director import LOOK_FOR_RECAP
from tests.cogs.playing import QUIET_LEG, SPREAD, finished_race, roll
from tests.cogs.test_hello import invite
from tests.cogs.test_puzzle import red_wins, solve
from tests.cups.playing import Night
from tests.sim import refusal, simulate

HERE = Path(__file__).parent
POST = r"POST /(channels/\d+/messages|webhooks/.*)"


async def lobby(world):
    [world.channel] = await invite(world, "camels")
    ada, _ = await world.lobby(2, ["easy"], pace="slow", odds=True)
    await ada.tap("More")
    await ada.tap("Rules")


async def race(world):
    """Bo has left, Cy is kicked, Ed has taken one computer's seat and Flo is asking for the other.

    Zed has picked Red and Yan Blue. Ada is called, in a reply to the board, and has panels open.
    """
    ada, bo, cy, di = await world.race(4, ["easy", "easy"], start=SPREAD, odds=True)
    ed, flo = world.person("Ed"), world.person("Flo")
    await world.person("Zed").tap("Red")
    await world.person("Yan").tap("Blue")
    await ed.command("join")
    await flo.command("join")
    await ada.tap(world.said("Ed.* would like").labels[0], world.said("Ed.* would like"))
    await ada.command("bet", pile="winner", camel="green")
    await bo.command("tile", space=10, side="boo")
    await cy.command("ticket", camel="red")
    await di.command("ticket", camel="blue")
    await bo.command("leave")
    await ada.command("kick", player="Cy")
    world.dice.load("purple 1")
    await ed.tap("Roll")
    await ada.pick("Di", await ada.tap("More"), "Remove")
    await ada.tap("Red wins", await ada.tap("Finish"))
    for label in "More", "Tile", "Finish", "Log":
        await ada.tap(label)
    await ada.command("end")
    await world.person("Ida").command("new")
    assert (await world.table()).posted.call.reply_to == world.board().id


async def in_thread(world):
    ada, *others = (world.person(name) for name in ("Ada", "Bo", "Cy"))
    await ada.command("new", thread=True)
    [thread] = world.threads()
    for person in others:
        await person.at(thread).command("join")
    await ada.at(thread).command("start")
    await ada.at(thread).tap("Red")


async def rematch(world):
    ada, *_ = await finished_race(world)
    await ada.tap("Rematch", world.said("🏆"))


async def pause(world):
    ada, *_ = await world.race(start=SPREAD)
    await ada.tap("Red")
    await ada.command("pause")


async def partners(world, dice):
    """Ada holds Red 5, and Bo has picked her."""
    people = ada, bo, cy, *_ = await world.race(6, start=SPREAD)
    await ada.tap("Red")
    await bo.command("partner", player="Ada")
    await cy.tap("Purple")
    await roll(world, people, *dice)
    return people


async def reward(world):
    await partners(world, QUIET_LEG)


async def interrupted(world, act):
    """The bot dies once the action is saved, before it has noted that anything was posted."""
    async with world.holding(POST) as held:
        act()
        await world.until(lambda: held)
        await world.crash()


async def leg_settled(world):
    people = ada, *_ = await world.race(start=SPREAD)
    await ada.tap("Red")
    await roll(world, people, *QUIET_LEG[:4])
    world.dice.load(QUIET_LEG[4])
    async with world.holding(r"PATCH .*") as held:
        people[2].tapping("Roll")
        await world.until(lambda: held)
        await world.crash()


async def second_leg(world):
    """The board is a reply to the first leg's receipt."""
    people = ada, *_ = await world.race(start=SPREAD)
    await ada.tap("Red")
    await roll(world, people, *QUIET_LEG)


async def partnered(world):
    ada, *_ = await world.race(6, start=SPREAD)
    await ada.tap("Partner")
    await interrupted(world, lambda: ada.commanding("partner", player="Bo"))


async def copy_prompt(world):
    people = await partners(world, QUIET_LEG[:4])
    world.dice.load(QUIET_LEG[4])
    await interrupted(world, lambda: people[1].tapping("Roll"))


async def knock(world):
    await world.race(2, ["easy"], start=SPREAD)
    cy = world.person("Cy")
    await world.wait()
    await interrupted(world, lambda: cy.commanding("join"))


async def held_up(world):
    """Ada holds Red 5 and it is Bo's turn. His reminder, 150 seconds on, is the post that fails."""
    ada, *_ = await world.race(start=SPREAD)
    await ada.tap("Red")


def refused(status, code):
    async def scene(world):
        await held_up(world)
        for path in "/channels/*/messages", "/webhooks/*":
            world.fail("POST", path, status=status, code=code, times=None)
        await world.wait(151)

    return scene


async def trouble_permissions(world):
    await held_up(world)
    await world.deny("view_channel", "send_messages")
    await world.wait(151)


def without_server(outage):
    async def scene(world):
        await held_up(world)
        world.absence = world.without_server(outage=outage)
        await world.absence.__aenter__()

    return scene


async def trouble_deletions(world):
    await held_up(world)
    for _ in range(4):
        await world.happens("delete_message", world.channel.id, world.board().id)


async def trouble_fault(world):
    await held_up(world)
    with patch("cogs.messages.board.board", side_effect=ValueError):
        await world.wait(151)


def without_upload(name):
    """The race is over, and Discord doesn't take this file."""

    async def scene(world):
        def intercept(request, send):
            if any(file.filename == name for file in request.files):
                raise refusal(503)
            return send()

        world.intercept = intercept
        await finished_race(world)

    return scene


async def finished(world):
    """Ada, who took a Purple ticket, has asked for her stats and her review."""
    ada, bo, cy = await finished_race(world, tickets=("purple", "red"))
    await ada.command("stats")
    await ada.tap("My review", world.said("Final coins"))
    await bo.command("leaderboard")
    await cy.command("/camel-me settings", words=True, pings=False, dms=False)
    await cy.command("forget")


async def ended(world):
    ada, *_ = await world.race(start=SPREAD)
    await ada.tap("Red")
    await ada.tap("End the game", await ada.command("end"))


async def learning(world):
    """Ada has solved two days' puzzles. Bo has missed today's, and Cy has it open, and the tutorial too."""
    ada, bo, cy = (world.person(name) for name in ("Ada", "Bo", "Cy"))
    with patch("bot.learning.daily.puzzle_for", red_wins):
        await solve(ada)
        await world.wait(86400)
        await solve(ada)
        await bo.tap("Roll", await bo.command("/camel-learn puzzle"))
        await cy.command("/camel-learn puzzle")
    await cy.tap("Roll", await cy.command("/camel-learn tutorial"))


async def cup_sign_up(world):
    night = await Night.announced(world, 3, name="Friday", starts="1h", rounds=2)
    await night.organiser.command("/camel-cup end")


async def cup_round(world):
    """Of two tables in the first of two rounds, the first has finished."""
    night = await Night.started(world, 7, name="Friday", rounds=2)
    await night.play_table(night.threads[0])
    await world.wait(LOOK_FOR_RECAP)
    return night


async def cup_break(world):
    night = await cup_round(world)
    await night.play_round()
    await night.people[0].command("/camel-cup standings")
    return night


async def cup_finished(world):
    night = await Night.started(world, 3, name="Friday", rounds=1)
    await night.play_round()
    await world.wait(LOOK_FOR_RECAP)


SCENES = {
    scene.__name__: scene
    for scene in (
        *(lobby, race, in_thread, rematch, pause, reward, leg_settled, second_leg, partnered, copy_prompt),
        *(knock, trouble_permissions, trouble_deletions, trouble_fault, finished, ended, learning),
        *(cup_sign_up, cup_round, cup_break, cup_finished),
    )
} | {
    "recap_due": without_upload("chances.png"),
    "replay_due": without_upload("replay.gif"),
    "trouble_no_answer": refused(503, 0),
    "trouble_forbidden": refused(403, 50001),
    "trouble_locked": refused(400, 50083),
    "trouble_refused": refused(400, 50035),
    "trouble_removed": without_server(outage=False),
    "trouble_outage": without_server(outage=True),
}


@pytest.mark.logs_errors
@pytest.mark.parametrize("name", SCENES)
async def test_make(name, tmp_path):
    async with simulate(tmp_path / "camelup.db") as world:
        keep_panels(world.env.backend)
        await SCENES[name](world)
        if not world.bot._stopping:
            await world.inside(world.bot.close())
        keep(world, name)
        world.mend()
        await world.start_again()


def keep_panels(backend):
    """A panel that the release dismisses stays, as on a phone that lags."""
    delete = backend.delete_message

    def unless_private(channel, message, *args, **kwargs):
        if not backend.get_message(channel, message).is_ephemeral:
            delete(channel, message, *args, **kwargs)

    backend.delete_message = unless_private


def keep(world, name):
    backend, copy = world.env.backend, world.path.with_name("copy.db")
    with closing(sqlite3.connect(world.path)) as source, closing(sqlite3.connect(copy)) as target:
        source.backup(target)
    (HERE / f"{name}.sqlite.gz").write_bytes(gzip.compress(copy.read_bytes(), mtime=0))
    readers = {channel: backend.users[user].name for user, channel in backend.dm_channels.items()}
    messages = [
        {
            "id": message.id,
            "channel": channel,
            "dm": readers.get(channel),
            "private": message.is_ephemeral,
            "content": message.content,
            "components": message.components,
        }
        for channel, stored in backend.messages.items()
        for message in stored.values()
        if message.content and not message.system_metadata
    ]
    about = {
        "at": world.now,
        "server": world.server.id,
        "channel": world.channel.id,
        "threads": {thread.id: thread.name for thread in world.threads()},
        "people": {user.name: user.id for user in backend.users.values() if not user.bot},
    }
    text = json.dumps(about | {"messages": messages}, ensure_ascii=False, separators=(",", ":"))
    (HERE / f"{name}.json").write_text(text + "\n", "utf-8")
