"""A finish bet's colour reaches nobody else before the end."""

import ast
import logging
import re
from pathlib import Path

import pytest

import cogs
from tests.cogs.playing import QUIET_LEG, SPREAD, roll
from tests.sim import simulate

APPLIES_A_CHANGE = re.compile(r"(ctx|engine)\.(update|update_soon|play|save)$")


async def by_command(ada, camel):
    return await ada.command("bet", pile="winner", camel=camel)


async def by_panel(ada, camel):
    return await ada.tap("Confirm", await ada.tap(f"{camel.title()} wins", await ada.tap("Finish bet")))


async def all_that_others_see(path, bet, camel, caplog):
    caplog.clear()
    async with simulate(path) as world:
        people = ada, bo, _ = await world.race(3, start=SPREAD, odds=True)
        await bet(ada, camel)
        seen = [world.board()]
        seen += [await bo.tap(label) for label in ("My hand", "Odds", "Finish bet", "Tile", "More")]
        seen += [await bo.command("record"), await world.person("Di").command("odds")]
        await roll(world, people, *QUIET_LEG)
        seen += world.messages()
        logs = [record.getMessage() for record in caplog.records if record.name.startswith(("bot", "cogs"))]
        assert logs
        return [(message.text, message.controls, message.files, message.alt) for message in seen], logs


@pytest.mark.parametrize("bet", [by_command, by_panel])
async def test_two_games_that_differ_only_in_a_colour_look_the_same_to_others(tmp_path, caplog, bet):
    caplog.set_level(logging.DEBUG, "bot")
    caplog.set_level(logging.DEBUG, "cogs")
    red = await all_that_others_see(tmp_path / "red.db", bet, "red", caplog)
    assert red == await all_that_others_see(tmp_path / "purple.db", bet, "purple", caplog)


async def test_a_bet_command_is_never_answered_in_public_where_its_options_could_be_inspected(world):
    ada, *_ = await world.race()
    sent = len(world.requests)
    await by_command(ada, "green")
    acknowledgement, *rest = world.requests[sent:]
    assert (acknowledgement.json["type"], acknowledgement.json["data"]["flags"]) == (4, 64)
    assert not [request for request in rest if request.method == "POST" and "/webhooks/" in request.path]
    assert "interaction_metadata" not in world.board().payload


async def test_a_private_answer_to_a_board_button_never_rewrites_the_board(world):
    ada, bo, cy = await world.race()
    await by_command(ada, "green")
    await bo.tap("Red")
    await cy.tap("Red")
    board = world.board()
    for label in ("My hand", "Finish bet", "Tile", "Help", "More"):
        assert (await ada.tap(label)).private
        assert (world.board().text, world.board().controls) == (board.text, board.controls)


async def test_my_hand_shows_my_own_bets(world):
    ada, bo, _ = await world.race(start=SPREAD)
    await by_command(ada, "green")
    await bo.tap("Blue")
    for hand in (await ada.command("hand"), await ada.tap("My hand")):
        assert "Green to win the race" in hand.text and "Red, Blue, Yellow, Purple" in hand.text
    theirs = (await bo.command("hand")).text
    assert "no finish bet" in theirs and "Blue 5 pays +1" in theirs and "3 coins" in theirs


def test_no_cog_writes_a_change_of_its_own():
    """A change is given the whole table. A function must name its type for mypy, and a lambda needn't."""
    for path in Path(cogs.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ImportFrom) and path.parts[-2:] != ("ui", "context.py"):
                assert not {"Table", "SavedTable"} & {each.name for each in node.names}, path
            if isinstance(node, ast.Call) and APPLIES_A_CHANGE.search(ast.unparse(node.func)):
                assert not any(isinstance(each, ast.Lambda) for each in ast.walk(node)), (
                    f"{path}:{node.lineno}"
                )
