"""The turn clock, and the stand-in who moves when it runs out."""

import pytest

from bot.engine.limits import DAY, HOUR
from bot.game.moves import Bet
from bot.storage import games
from tests.cogs.playing import ON_THE_LINE, SPREAD, finished_race
from tests.faults.watching import SEND, choosing_rewards, saved_moves, time_left, watching


@pytest.mark.parametrize(("options", "turn", "warning"), [({}, 180, 30), ({"pace": "slow"}, DAY, 4 * HOUR)])
async def test_one_reminder_comes_and_then_a_stand_in_moves(world, options, turn, warning):
    ada, bo, _ = await world.race(**options)
    assert time_left(world) == turn
    with watching(world, SEND) as posts:
        await world.wait(turn - warning - 1)
        assert not posts
        await world.wait(1)
        assert "Still your turn" in world.board().text and world.board().mentions == {ada.id}
        assert time_left(world) == warning
        posts.clear()
        await world.wait(warning - 1)
        assert not posts
        assert [call.pings for call in world.calls()] == [{ada.id}] and saved_moves(world) == 0
    await world.wait(1)
    assert saved_moves(world) == 1 and "Ada (by stand-in)" in world.board().text
    assert world.board().mentions == {bo.id} and time_left(world) == turn


async def test_only_a_first_game_has_twice_the_time(world):
    ada, bo, _ = await finished_race(world)
    await world.race([ada, "New", bo])
    assert time_left(world) == 90
    await ada.tap("Red")
    assert time_left(world) == 180


async def test_with_the_clock_off_nobody_is_hurried(world):
    await world.race(pace="off")
    board = world.board()
    assert time_left(world) is None
    await world.wait(3 * DAY - 1)
    assert world.board().id == board.id and saved_moves(world) == 0


async def test_the_host_changes_the_pace_mid_turn(world):
    ada, bo, _ = await world.race()
    await world.wait(170)
    assert "Only the host" in (await bo.command("pace", pace="off")).text
    await ada.command("pace", pace="slow")
    assert time_left(world) == DAY and "Still" not in world.board().text
    await ada.command("pace", pace="off")
    await world.wait(2 * DAY)
    assert time_left(world) is None and saved_moves(world) == 0
    await ada.command("pace", pace="live")
    assert time_left(world) == 180
    await world.wait(180)
    assert saved_moves(world) == 1


@pytest.mark.parametrize("command", ["board", "hand", "roll"])
async def test_looking_at_the_game_buys_no_time(world, command):
    _, bo, _ = await world.race()
    await world.wait(100)
    await bo.command(command)
    assert time_left(world) == 80
    await world.wait(80)
    assert saved_moves(world) == 1


async def test_a_stand_in_keeps_the_finish_cards_that_a_computer_would_play(world):
    ada, bo = await world.race(2, ["medium"], start=ON_THE_LINE)
    await world.wait(180)
    await bo.command("ticket", camel="blue")
    stand_in, _, computer = await games.moves(world.services.db, 1)
    assert isinstance(computer.move, Bet) and not isinstance(stand_in.move, Bet)
    assert "Red, Blue, Green, Yellow, Purple" in (await ada.command("hand")).text


async def away_ada(world):
    """Ada has missed two turns running, and it is Bo's turn."""
    ada, bo, cy = await world.race(start=SPREAD)
    await world.wait(180)
    assert "Ada 💤" not in world.board().text
    await bo.tap("Purple")
    await cy.tap("Purple")
    await world.wait(180)
    assert "Ada 💤 away" in world.board().text
    return ada, bo, cy


async def test_after_two_misses_nobody_waits_and_the_host_passes_on(world):
    _, bo, cy = await away_ada(world)
    assert "**Bo** (host)" in world.board().text
    await bo.tap("Yellow")
    await cy.tap("Yellow")
    assert world.board().mentions == {bo.id} and saved_moves(world) == 7


@pytest.mark.parametrize("press", ["My hand", "Help", "More", "Roll", "/join", "/board"])
async def test_any_press_takes_the_seat_back(world, press):
    ada, bo, cy = await away_ada(world)
    await (ada.command(press[1:]) if press.startswith("/") else ada.tap(press))
    assert "💤" not in world.board().text
    await bo.tap("Yellow")
    await cy.tap("Yellow")
    assert world.board().mentions == {ada.id} and time_left(world) == 180


@pytest.mark.parametrize("pace", ["live", "slow", "off"])
async def test_at_any_pace_a_reward_waits_30_seconds_and_is_no_miss(world, pace):
    await choosing_rewards(world, pace=pace)
    assert time_left(world) == 30
    await world.wait(30)
    assert "copied from Bo +5" in world.said("Leg 1:").text
    assert not any(seat.misses for seat in (await world.table()).seats)


async def test_a_quick_turn_has_no_reminder(world):
    _, bo, _ = people = await finished_race(world)
    await world.race(people, pace="quick")
    with watching(world, SEND) as posts:
        await world.wait(19)
    assert not posts and time_left(world) == 1
    await world.wait(1)
    assert "Ada (by stand-in)" in world.board().text and world.calls()[0].pings == {bo.id}


async def test_a_shorter_clock_calls_the_player_again_and_a_longer_one_corrects_the_call(world):
    ada, bo, _ = await world.race(pace="slow")
    await ada.tap("Red")
    [first] = world.calls()
    await ada.command("pace", pace="live")
    [second] = world.calls()
    assert second.id > first.id and second.pings == {bo.id} and f"<t:{round(world.now) + 180}:" in second.text
    await ada.command("pace", pace="slow")
    [third] = world.calls()
    assert third.id == second.id and f"<t:{round(world.now + DAY)}:" in third.text


async def test_the_only_person_with_a_seat_has_no_clock_and_is_never_called(world):
    [ada] = await world.race(1, ["easy", "easy"], start=SPREAD)
    await world.wait(14 * 60)
    assert saved_moves(world) == 0 and time_left(world) is None
    await ada.tap("Red")
    assert world.board().mentions == {ada.id} and not any(world.pinged.values())
