"""Computer players and odds, as people meet them in Discord."""

import re

from tests.cogs.playing import SPREAD
from tests.sim import simulate


async def test_the_next_person_sees_every_move_since_their_last(world):
    [ada] = await world.race(1, ["easy", "medium", "hard", "medium"])
    await ada.tap("Red")
    board = world.board()
    assert board.mentions == {ada.id}
    told = re.findall(r"^(?:-# )?[^`\s]+ (Dune|Mirage|Sphinx|Oasis) ", board.text, re.MULTILINE)
    assert told == ["Dune", "Mirage", "Sphinx", "Oasis"]


async def test_computers_move_at_a_pace_that_people_can_follow(tmp_path):
    async with simulate(tmp_path / "camelup.db", computer_delay=20) as world:
        [ada] = await world.race(1, ["medium"] * 4, start=SPREAD)
        await ada.tap("Red")
        assert "**Dune** is thinking" in world.board().text and not world.board().mentions
        posts = 0
        while not world.board().mentions:
            before, moves = world.board().text, (await world.table()).game.moves_played
            await world.wait(5)
            assert world.board().text == before
            await world.wait(15.1)
            table = await world.table()
            just_played = [entry.turn.kind for entry in table.log[moves:]]
            assert just_played and "roll" not in just_played[:-1], "each roll gets a board of its own"
            posts += 1
        assert posts < 4, "other moves share one"


async def test_in_a_pause_only_the_others_are_told_to_wait_for_hints(world):
    ada, bo, _ = await world.race(odds=True)
    await ada.command("pause")
    assert "Hints come on your turn" not in (await ada.tap("Odds")).text
    assert "Hints come on your turn" in (await bo.tap("Odds")).text


async def test_the_odds_button_gives_the_chances_and_reasons(world):
    start = "1:purple 2:yellow 3:green 4:blue 12:red 7:white 8:black"
    ada, bo, _ = await world.race(start=start, odds=True)
    hint = await ada.tap("Odds")
    assert hint.private and hint.text == (await ada.command("hint")).text
    assert re.search(r"^Red +9\d% +\d+% +\+4\.\d|^Red +100% +0% +\+5\.0", hint.text, re.MULTILINE)
    assert len(re.findall(r"^`\d` \*\*.+\*\* \w.+", hint.text, re.MULTILINE)) == 3
    assert "Take a Red ticket" in hint.text
    for chances_only in (await ada.command("odds"), await bo.command("hint")):
        assert "Ticket" in chances_only.text and "best moves" not in chances_only.text
