"""Things that happen at once have exactly one outcome, and everyone gets an answer."""

import pytest

from bot.game.moves import Bet, Roll
from bot.storage import games
from tests.cogs.playing import ON_THE_LINE, QUIET_LEG, SPREAD, roll
from tests.faults.watching import EDIT, choosing_rewards, rows, saved_moves, watching


async def test_two_clicks_at_once_make_one_move(world):
    ada, bo, cy = await world.race()
    answers = await world.together(
        ada.tapping("Roll"), ada.tapping("Red"), bo.tapping("Blue"), cy.tapping("Roll")
    )
    assert saved_moves(world) == 1 and world.board().mentions == {bo.id}
    assert answers[:2] == [None, None] and all(answers[2:])


async def test_a_tap_and_a_command_at_once_make_one_move(world):
    ada, *_ = await world.race()
    tap, command = await world.together(ada.tapping("Red"), ada.commanding("roll"))
    assert saved_moves(world) == 1 and (tap is None or "You rolled" in command.text)


async def test_a_doubled_tap_never_takes_a_later_turn(world):
    [ada] = await world.race(1, ["easy", "easy"])
    board = world.board()
    await ada.tap("Roll", board)
    assert world.board().mentions == {ada.id}
    await world.wait(1)
    with watching(world, r"\w+ /channels/.*") as requests:
        assert "already been played" in (await ada.tap("Roll", board)).text
    assert saved_moves(world) == 3 and not requests


async def test_a_panel_from_an_earlier_turn_takes_no_later_one(world):
    [ada] = await world.race(1, ["easy", "easy"])
    check = await ada.tap("Red wins", await ada.tap("Finish bet"))
    await ada.tap("Blue")
    await world.wait(1)
    await ada.tap("Confirm", check)
    assert saved_moves(world) == 3


async def test_a_click_while_the_stand_in_thinks_beats_the_clock(world):
    ada, bo, _ = await world.race()
    await world.wait(179)
    async with world.holding("GET /guilds/.*") as held:
        world.env.backend.advance_clock(1)
        world.begin(ring(world))
        await world.until(lambda: held)
        tap = ada.tapping("Purple")
        await world.until(lambda: saved_moves(world))
    assert await world.together(tap) == [None]
    assert saved_moves(world) == 1 and "Ada took the Purple" in world.board().text
    assert world.board().mentions == {bo.id} and not (await world.table()).seats[0].misses


async def test_a_click_that_the_clock_beats_is_told_so(world):
    ada, bo, _ = await world.race()
    await world.wait(179)
    board = world.board()
    async with world.holding(EDIT):
        world.env.backend.advance_clock(1)
        world.begin(ring(world))
        await world.until(lambda: saved_moves(world))
        tap = ada.tapping("Purple", board)
    [answer] = await world.together(tap)
    assert "already been played" in answer.text
    assert saved_moves(world) == 1 and world.board().mentions == {bo.id}


async def ring(world):
    """What the timer does. SimCord runs timers only while it waits for all work to end."""
    world.services.engine.set_running(False)
    world.services.engine.set_running(True)


@pytest.mark.parametrize("bet_first", [True, False])
async def test_a_bet_against_the_legs_last_roll_has_one_outcome(world, bet_first):
    people = await world.race(start=SPREAD)
    await roll(world, people, *QUIET_LEG[:4])
    _, bo, cy = people
    check = await bo.tap("Red wins", await bo.tap("Finish bet"))
    board = world.board()
    presses = [lambda: bo.tapping("Roll", board), lambda: bo.tapping("Confirm", check)]
    answers = await world.together(
        *(press() for press in presses[:: -1 if bet_first else 1]), cy.tapping("Red")
    )
    *_, last = played = await games.moves(world.services.db, 1)
    assert len(played) == 5 and isinstance(last.move, Bet if bet_first else Roll)
    assert answers[:2] == [None, None]
    assert ("Leg 1:" in str(world.messages())) != bet_first


async def test_a_ticket_on_the_heels_of_the_races_last_roll_is_too_late(world):
    ada, bo, _ = await world.race(start=ON_THE_LINE)
    world.dice.load("red 1")
    _, late = await world.together(ada.tapping("Roll"), bo.commanding("ticket", camel="red"))
    assert saved_moves(world) == 1 and "Ada wins" in world.said("🏆").text
    assert "ended" in late.text or "no game" in late.text
    assert rows(world.path, "SELECT games FROM careers") == [(1,)]


async def test_rewards_chosen_at_once_and_twice_are_each_paid_once(world):
    ada, bo, *_ = await choosing_rewards(world)
    panel = await ada.tap("Choose my reward")
    answers = await world.together(
        ada.tapping("Take 5", panel), bo.tapping("Take 1", bo.dms[-1]), ada.tapping("Take 5", ada.dms[-1])
    )
    assert answers[1] and saved_moves(world) == 9
    [receipt] = [message.text for message in world.messages() if "Leg 1:" in message.text]
    assert "**Ada** 🪙 3 → **9**" in receipt and "**Bo** 🪙 3 → **9**" in receipt


async def test_two_people_cannot_both_open_a_lobby_or_both_take_its_last_seat(world):
    people = [world.person(f"P{number}") for number in range(9)]
    answers = await world.together(*(person.commanding("new") for person in people[:2]))
    assert sum("lobby is open" in answer.text for answer in answers) == 1
    answers = await world.together(*(person.tapping("Join") for person in people))
    assert (
        sum("full at" in str(answer) for answer in answers) == 1 and "The table is full" in world.board().text
    )


async def test_a_doubled_start_starts_one_race(world):
    ada, *_ = await world.lobby()
    first, _ = await world.together(ada.tapping("Start"), ada.tapping("Start"))
    assert first is None and world.board().mentions == {ada.id}
    assert sum("already started" in str(request.json) for request in world.requests) == 1
