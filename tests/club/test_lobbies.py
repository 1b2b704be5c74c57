"""Lobbies that start themselves, call their host, and say why they expired."""

import pytest

from bot.engine.limits import DAY, HOUR, MINUTE
from tests.cogs.playing import ON_THE_LINE, roll


def lines(world, words):
    return [message for message in world.messages() if words in message.text]


@pytest.mark.parametrize("pace", ["slow", "off"])
async def test_a_slow_lobby_starts_a_day_after_its_third_person_sat_down(world, pace):
    people = await world.lobby(2, ["easy"], pace=pace)
    assert "24 hours after the third person joins" in world.board().text
    await world.wait(30 * HOUR)
    people += [world.person("Cy"), world.person("Di")]
    await people[2].tap("Join")
    promise = f"starts by itself <t:{round(world.now + DAY)}:R>"
    await world.wait(14 * HOUR)
    await people[3].command("/camel-me settings", pings=False)
    await people[3].tap("Join")
    await world.wait(10 * HOUR - 5)
    assert promise in world.board().text
    await world.wait(5)
    [started] = lines(world, "started by itself")
    assert (await world.table()).running and started.pings == {person.id for person in people[:3]}


async def test_a_slow_lobby_starts_when_it_fills_and_a_fast_one_when_it_is_slowed(world):
    people = await world.lobby(8, pace="slow")
    assert world.said("started by itself").pings == {person.id for person in people}
    thread = await world.thread()
    ada, _ = await world.lobby(people[:2], ["easy"] * 6, thread)
    assert not (await world.table(thread)).game
    await ada.command("pace", pace="off")
    assert (await world.table(thread)).running


async def test_the_day_begins_anew_if_the_third_person_leaves_and_stands_still_in_downtime(world):
    *_, cy = await world.lobby(3, pace="slow")
    await world.wait(20 * HOUR)
    await cy.tap("Leave")
    await world.wait(10 * HOUR)
    await cy.tap("Join")
    await world.restart(down_for=2 * DAY)
    assert f"starts by itself <t:{round(world.now + DAY)}:R>" in world.board().text
    await world.wait(DAY)
    assert len(lines(world, "started by itself")) == 1


async def test_a_full_rematch_leaves_time_to_get_up(world):
    ada, bo, cy = await world.race(3, ["easy"] * 5, start=ON_THE_LINE)
    await ada.command("pace", pace="slow")
    await roll(world, [ada, bo, cy], "red 1")
    await ada.tap("Rematch", next(m for m in world.messages() if "Rematch" in m.labels))
    await world.wait(HOUR)
    await bo.tap("Leave")
    await world.wait(DAY)
    assert "third person joins" in world.board().text


async def test_an_idle_host_is_pinged_once_when_there_are_enough(world):
    ada, _ = await world.lobby(2)
    await world.wait(10 * MINUTE)
    await ada.tap("Add easy")
    await world.wait(3 * MINUTE - 1)
    assert not lines(world, "enough players")
    await world.wait(1)
    assert world.said("enough players").pings == {ada.id}
    await world.restart()
    await world.person("Cy").tap("Join")
    await world.wait(HOUR - 1)
    assert [pinged for pinged in world.pinged.values() if pinged] == [{ada.id}]
    await world.wait(1)
    assert world.said("it had enough players, but nobody pressed Start")


async def test_nobody_waits_for_a_host_who_is_alone(world):
    await world.lobby(1, ["easy"] * 2)
    await world.wait(30 * MINUTE)
    assert len(world.messages()) == 1


async def test_a_lobby_that_never_filled_says_so(world):
    await world.lobby(2, pace="slow")
    await world.wait(2 * DAY)
    assert world.said("too few players joined")


async def test_a_lobby_that_was_locked_out_says_so_once_it_can(world):
    [ada] = await world.lobby(1)
    await world.deny("send_messages")
    await ada.command("computer")
    await world.wait(14 * DAY)
    await world.deny()
    assert world.said("couldn’t post here for 14 days")
