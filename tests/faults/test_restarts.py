"""The bot stops and starts again. Games carry on where they were, and the gap costs nobody clock time."""

import asyncio

import pytest

from bot.engine.limits import DAY, HOUR
from tests.cogs.playing import SPREAD, about_to_finish
from tests.faults.watching import (
    ACKNOWLEDGE,
    EDIT,
    SEND,
    choosing_rewards,
    rows,
    saved_moves,
    time_left,
    watching,
)
from tests.sim import simulate


async def close(world):
    await world.restart(down_for=20 * DAY)


async def crash(world):
    await world.crash()
    await world.start_again(down_for=20 * DAY)


async def disconnect(world):
    async with world.disconnected():
        await world.wait(20 * DAY)


each_stop = pytest.mark.parametrize("stop", [close, crash, disconnect])


@each_stop
async def test_in_the_lobby(world, stop):
    ada, _ = await world.lobby(2)
    lobby = world.board()
    await stop(world)
    await world.person("Cy").tap("Join", lobby)
    await ada.tap("Start", lobby)
    assert world.board().mentions == {ada.id} and "Cy" in world.board().text


@pytest.mark.parametrize(("stop", "left"), [(close, 80), (disconnect, 80), (crash, 180)])
async def test_mid_turn_the_clock_has_stood_still(world, stop, left):
    """After a crash it goes back to the last save."""
    ada, bo, _ = await world.race()
    await ada.tap("Red")
    await world.wait(100)
    await stop(world)
    assert world.board().mentions == {bo.id} and time_left(world) == left
    await world.wait(left - 1)
    assert saved_moves(world) == 1
    await world.wait(1)
    assert "Bo (by stand-in)" in world.board().text


async def test_a_start_leaves_idle_tables_alone(world):
    ada, bo, _ = await world.race(pace="slow")
    await world.wait(2 * 3600)
    with watching(world, r"\w+ /channels/.*") as requests:
        await world.restart(down_for=600)
    assert not requests
    assert await ada.tap("Roll") is None and world.board().mentions == {bo.id}


async def test_a_brief_disconnection_costs_no_requests(world):
    await world.race()
    with watching(world) as requests:
        async with world.disconnected():
            await world.wait(5)
        await world.wait(149)
    assert not requests


@each_stop
async def test_with_a_panel_open(world, stop):
    ada, bo, _ = await world.race()
    panel = await ada.tap("Finish bet")
    await stop(world)
    check = await ada.tap("Red wins", panel)
    await stop(world)
    assert await ada.tap("Confirm", check) is None and world.board().mentions == {bo.id}


@each_stop
async def test_during_a_partnership_prompt(world, stop):
    ada, bo, *_ = await choosing_rewards(world)
    await stop(world)
    assert time_left(world) == 30 and len(ada.dms) == 1
    await ada.tap("Take nothing", ada.dms[-1])
    assert world.board().mentions == {bo.id}
    await world.wait(30)
    receipt = world.said("Leg 1:").text
    assert "copied from Ada +1" in receipt and "copied from Bo" not in receipt


@each_stop
async def test_during_a_break(world, stop):
    ada, *_ = await world.race()
    await ada.command("pause")
    await stop(world)
    await ada.tap("Resume")
    assert time_left(world) == 180


@each_stop
async def test_during_the_computers_moves(tmp_path, stop):
    async with simulate(tmp_path / "camelup.db", computer_delay=20) as world:
        [ada] = await world.race(1, ["easy"] * 3, start=SPREAD)
        await ada.tap("Red")
        await stop(world)
        assert saved_moves(world) == 1
        await world.wait(60)
        assert saved_moves(world) == 4 and world.board().mentions == {ada.id}


def assert_ended_once(world):
    assert [message.text.split()[1] for message in world.messages()] == ["Leg", "🏆"]
    assert rows(world.path, "SELECT games FROM ratings") == [(1,)] * 3
    assert rows(world.path, "SELECT games, games_judged FROM careers") == [(1, 1)] * 3


@pytest.mark.parametrize("unsent", [EDIT, SEND], ids=["receipt", "result"])
async def test_a_crash_at_the_finish_posts_the_rest_and_rates_the_game_once(world, unsent):
    ada = await about_to_finish(world)
    world.dice.load("red 1")
    async with world.holding(unsent) as held:
        ada.tapping("Roll")
        await world.until(lambda: held)
        await world.crash()
    await world.start_again()
    await world.restart()
    assert_ended_once(world)


async def close_during(world, pattern, press):
    """Close the bot while a request of this press is on its way. Returns the answer, as closing left it."""
    async with world.holding(pattern) as held:
        person, record = press()
        await world.until(lambda: held)
        closing = world.begin(world.bot.close())
        await asyncio.sleep(0.05)
        assert not closing.done()
    await closing
    return person._answer(record)


@pytest.mark.parametrize("slow", [ACKNOWLEDGE, SEND, "DELETE .*", "PATCH .*"])
async def test_closing_finishes_a_move_in_flight_and_answers_it(world, slow):
    ada, bo, _ = await world.race()
    answer = await close_during(world, slow, lambda: ada.commanding("roll"))
    assert "Ada rolled" in answer.text and saved_moves(world) == 1 and world.board().mentions == {bo.id}
    with watching(world, SEND) as posts:
        await world.start_again()
    assert not posts


async def test_closing_finishes_a_result_that_has_begun_and_does_not_repeat_it(world):
    ada = await about_to_finish(world)
    world.dice.load("red 1")
    await close_during(world, SEND, lambda: ada.tapping("Roll"))
    await world.start_again()
    assert_ended_once(world)


async def test_a_press_that_comes_too_late_is_told_that_the_bot_is_restarting(world):
    ada, *_ = await world.race()
    await world.inside(world.bot.on_shard_disconnect(0))
    await world.inside(world.services.tasks.close())
    for answer in (await ada.tap("Roll"), await ada.command("stats")):
        assert "restarting" in answer.text
    await world.happens("delete_message", world.channel.id, world.board().id)
    await world.restart(down_for=HOUR)
    assert saved_moves(world) == 0 and world.board().mentions == {ada.id}
