"""What the live board, the receipts and the result say."""

import re

import pytest

from bot.game.moves import Roll
from bot.game.pieces import Camel
from bot.game.rules import play
from rendering.board import draw_board
from tests.cogs.playing import ON_THE_LINE, QUIET_LEG, SPREAD, finished_race, roll


async def test_each_turn_changes_the_board_and_mentions_only_the_next_player(world):
    ada, bo, _ = await world.race(start=SPREAD)
    first = world.board()
    assert first.mentions == {ada.id}
    assert {"Red · 5", "Roll · +1", "Help"} <= set(first.labels) and "pays its number" in first.text
    assert await ada.tap("Red · 5") is None
    second = world.board()
    assert second.id == first.id and second.mentions == {bo.id}
    assert "Ada took the Red 5 ticket" in second.text and "Red · 3" in second.labels


async def test_a_colour_with_no_ticket_left_says_so(world):
    people = await world.race()
    for turn, value in enumerate((5, 3, 2, 2)):
        await people[turn % 3].tap(f"Red · {value}")
    assert "Red · gone" in world.board().labels
    assert "🟥R 5+2" in world.board().text


@pytest.mark.parametrize(
    ("start", "die", "words"),
    [
        ("1:purple,yellow 3:green,blue,red 15:white,black", "blue 3", "Blue carries Red 3 spaces to 6."),
        (SPREAD, "red 1", "Red moves 1 space to 6."),
        (SPREAD, "black 2", "rolled a Black 2 on the grey die. Black moves 2 spaces back to 14."),
        (
            "1:purple,yellow,green,blue 11:black,red 15:white",
            "white 2",
            "White 2 on the grey die. Black goes instead, because only it has a racer on its back."
            " Black carries Red 2 spaces back to 9.",
        ),
        (
            "1:purple,yellow,green,blue,red 15:white,black",
            "white 1",
            "Black goes instead, because it sits right on top of White.",
        ),
    ],
)
async def test_a_roll_in_plain_words(world, start, die, words):
    await roll(world, await world.race(start=start), die)
    assert words in world.board().text


@pytest.mark.parametrize(
    ("side", "words"), [("Cheer", "cheers Red on to 8."), ("Boo", "boos Red to 6, under")]
)
async def test_a_tile_is_placed_from_a_panel_of_legal_spaces_and_pays_at_once(world, side, words):
    people = ada, bo, _ = await world.race(start=SPREAD)
    await ada.pick("Space 7", await ada.tap("Tile"), side)
    assert list((await bo.tap("Tile")).options("Boo").values()) == ["9", "10", "11", "12", "13", "14"]
    assert list((await bo.suggestions("tile", "space", "1")).values()) == [10, 11, 12, 13, 14]
    await roll(world, people, "red 2")
    text = world.board().text
    assert f"Red moves 2 spaces to 7. Ada’s tile earns 1 coin and {words}" in text
    assert "Ada (host) · 🪙 4" in text


async def test_a_finish_bet_from_the_panel_is_played_only_when_confirmed(world):
    ada, bo, cy = await world.race()
    check = await ada.tap("Green last", await ada.tap("Finish bet"))
    assert "Green will come last" in check.text and not (await world.table()).game.cards
    check = await ada.tap("Blue wins", await ada.tap("Back", check))
    assert "Blue will win" in check.text and await ada.tap("Confirm", check) is None
    assert "Ada (host) · 🪙 3 · 🃏 1" in world.board().text
    await bo.tap("Red")
    await cy.tap("Red")
    assert not any("Blue" in label for label in (await ada.tap("Finish bet")).labels)


async def test_the_player_on_turn_sees_every_move_since_their_last(world):
    people = await world.race(6)
    for person, camel in zip(people, ("Red", "Blue", "Green", "Yellow", "Purple", "Red"), strict=True):
        await person.tap(camel)
    assert re.findall(r"(\w+) took", world.board().text) == ["Bo", "Cy", "Di", "Ed", "Flo"]


async def test_the_receipt_itemises_a_leg_and_shows_the_deciding_roll(world):
    people = ada, bo, cy = await world.race(start=SPREAD)
    await ada.tap("Red")
    await bo.tap("Blue")
    await cy.command("tile", space=8, side="cheer")
    await ada.tap("Purple")
    await roll(world, people, *QUIET_LEG[:4])
    before = (await world.table()).game
    await roll(world, people, QUIET_LEG[4])
    receipt = world.said("### Leg 1")
    assert receipt.text.splitlines() == [
        "### Leg 1: 🟥 Red 1st, 🟦 Blue 2nd",
        "🎲 Cy rolled. Purple moves 1 space to 2.",
        "**Ada** 🪙 3 → **8** · Red ticket +5, Purple ticket −1, 1 roll +1",
        "**Bo** 🪙 3 → **6** · Blue ticket +1, 2 rolls +2",
        "**Cy** 🪙 3 → **6** · 2 rolls +2, tile +1 (paid earlier)",
        "👑 **Ada** now has the most coins.",
    ]
    deciding = play(before, Roll(2, Camel.PURPLE, 1))[1][-1].board
    assert len(deciding.runs) == 5 and deciding.tiles
    assert receipt.files["board.png"] == draw_board(deciding, ("Ada", "Bo", "Cy"), deciding.runs[-1])
    assert not receipt.mentions and world.board().id > receipt.id
    assert "Leg 1 is paid out" in world.board().text and "Red · 5" in world.board().labels


async def test_the_result_turns_over_both_piles_in_order(world):
    people = ada, bo, cy = await world.race(start=ON_THE_LINE)
    for person, pile, camel in [
        (ada, "winner", "blue"),
        (bo, "winner", "red"),
        (cy, "winner", "red"),
        (ada, "loser", "purple"),
        (bo, "loser", "green"),
    ]:
        await person.command("bet", pile=pile, camel=camel)
    await roll(world, people, "red 2")
    assert "Red crosses the line" in world.said("### Leg 1").text
    result = world.said("🏆")
    assert result.text.splitlines() == [
        "## 🏆 Ada and Bo share the win with 10 coins!",
        "**Winner pile:** 🟥 Red won the race. ❌ Ada: Blue −1 · ✅ Bo: Red +8 · ✅ Cy: Red +5",
        "**Loser pile:** 🟪 Purple came last. ✅ Ada: Purple +8 · ❌ Bo: Green −1",
        "**Final coins**",
        "Ada 🪙 10 · rating 1096 (+96)",
        "Bo 🪙 10 · rating 1096 (+96)",
        "Cy 🪙 9 · rating 890 (−110)",
    ]
    assert result.files["finish.png"] and result.alt and not result.mentions and not world.boards()


async def test_a_backward_finish(world):
    people = await world.race(start="1:white,red 5:blue 6:green 7:yellow 8:purple 15:black")
    await roll(world, people, "white 1")
    assert "White carries Red over the line" in world.said("### Leg 1").text
    assert "Purple won the race" in world.said("🏆").text and "Red came last" in world.said("🏆").text


async def test_the_record_is_of_the_last_finished_game_and_never_of_a_running_one(world):
    ada, *_ = await finished_race(world)
    await ada.tap("Rematch", world.said("🏆"))
    await ada.tap("Start")
    await ada.command("bet", pile="winner", camel="green")
    [(name, file)] = (await ada.command("record")).files.items()
    assert name.endswith(".json") and b'"coins": [8, 4, 4]' in file and b'"bet"' not in file


async def test_board_posts_it_again_with_the_same_deadline(world):
    _, bo, _ = await world.race()
    old = world.board()
    await world.wait(20)
    await bo.command("board")
    assert world.board().id > old.id and world.board().text == old.text


async def test_the_end_of_a_leg_is_the_latest_news_until_somebody_moves(world):
    people = await world.race(start=SPREAD)
    await roll(world, people, *QUIET_LEG)
    assert world.board().text.split("\n")[-2] == "🏁 Leg 1 is paid out: see its receipt above. Leg 2 begins."
    await people[2].tap("Red")
    assert world.board().text.split("\n")[-2] == "🎟️ Cy took the Red 5 ticket."
    assert "-# 🎲 Bo rolled. Purple moves 1 space to 2." in world.board().text


async def test_whose_turn_it_is_is_at_the_foot_and_the_pace_is_named(world):
    ada, *_ = await world.race(8, pace="quick")
    pace, *_, turn = world.board().text.splitlines()
    assert "Pace: Quick (20 seconds a turn) · First-timers get 40 seconds" in pace
    assert turn == f"Ada (<@{ada.id}>) **Your turn!** ⏳ <t:{round(world.now) + 40}:R>"


async def test_a_change_of_leader_is_called_out(world):
    people = await world.race(start=SPREAD)
    await roll(world, people, "purple 1")
    assert "takes the lead" not in world.board().text
    await roll(world, people, "blue 1")
    assert "Blue moves 1 space to 5. **Blue takes the lead!**" in world.board().text


async def test_for_a_round_after_a_leg_each_line_shows_what_it_paid(world):
    people = ada, bo, _ = await world.race(start=SPREAD)
    await ada.tap("Red")
    await bo.tap("Purple")
    await roll(world, people, *QUIET_LEG)
    paid = re.findall(r"🪙 (\d+) \((\S+) in leg 1\)", world.board().text)
    assert paid == [("10", "+7"), ("3", "0"), ("5", "+2")]
    await roll(world, people, *QUIET_LEG[:3])
    assert "in leg 1)" not in world.board().text
