"""Spectators' picks."""

import sqlite3
import threading
from contextlib import closing
from types import SimpleNamespace

import pytest

from cogs.ui.throttle import SPECTATORS_AT_ONCE
from tests.cogs.playing import ON_THE_LINE, QUIET_LEG, SPREAD, roll


def spectators(world, count, name="Fan{}"):
    return [world.person(f"fan{number}", nick=name.format(number)) for number in range(count)]


def crowd_line(world, message):
    [line] = [line for line in world.said(message).text.splitlines() if "🔮" in line]
    return line


async def test_a_pick_is_private_and_leaves_the_table_as_it_was(world):
    await world.race(start=SPREAD)
    table, messages = await world.table(), repr(world.messages())
    answer = await world.person("Zed").tap("Red")
    assert answer.private and "Red to win leg 1" in answer.text and "**5 points**" in answer.text
    assert await world.table() == table and repr(world.messages()) == messages


async def test_one_pick_a_leg_also_when_two_taps_arrive_together(world):
    people = await world.race(start=SPREAD)
    zed = world.person("Zed")
    await world.together(zed.tapping("Red"), zed.tapping("Blue"))
    assert "already picked 🟥 Red" in (await zed.command("ticket", camel="green")).text
    await roll(world, people, *QUIET_LEG)
    assert crowd_line(world, "Leg 1:") == "🔮 Right in the crowd (1 of 1): **Zed** +5"
    assert "Blue to win leg 2" in (await zed.command("ticket", camel="blue")).text


@pytest.mark.parametrize("rolls", range(5))
async def test_an_old_board_of_the_leg_is_worth_only_the_rolls_still_to_come(world, rolls):
    people = await world.race(start=SPREAD)
    old = world.board()
    await roll(world, people, *QUIET_LEG[:rolls])
    assert f"**{5 - rolls} point" in (await world.person("Zed").tap("Red", old)).text


async def test_a_board_of_an_earlier_leg_takes_no_pick_and_spends_none(world):
    people = await world.race(start=SPREAD)
    await roll(world, people, *QUIET_LEG[:4])
    old, zed = world.board(), world.person("Zed")
    await roll(world, people, QUIET_LEG[4])
    assert "🔮" not in world.said("Leg 1:").text
    assert "That leg is over" in (await zed.tap("Red", old)).text
    assert "You picked" in (await zed.tap("Red")).text


async def test_no_pick_while_partners_choose_their_rewards(world):
    people = await world.race(6, start=SPREAD)
    await people[0].command("ticket", camel="red")
    await people[1].command("partner", player="Ada")
    old = world.board()
    await roll(world, people, *QUIET_LEG)
    assert (await world.table()).game.copying
    assert "That leg is over" in (await world.person("Zed").tap("Red", old)).text


async def test_a_colour_whose_tickets_are_gone_is_picked_but_not_taken(world):
    people = await world.race()
    for turn in range(4):
        await people[turn % 3].tap("Red")
    assert "You picked 🟥 Red" in (await world.person("Zed").tap("Red · gone")).text
    assert "Red" in (await people[1].tap("Red · gone")).text
    assert (await world.table()).game.moves_played == 4


async def test_players_and_the_removed_make_no_pick(world):
    ada, bo, *_, di = await world.lobby(4)
    check = await ada.command("kick", player="Di")
    if check.labels:
        await ada.tap(check.labels[0], check)
    await ada.command("start")
    assert "isn’t your turn" in (await bo.tap("Red")).text
    assert "removed" in (await di.tap("Red")).text
    assert not await world.services.db.value("SELECT count(*) FROM picks")


async def test_the_receipt_names_the_five_boldest_and_counts_the_rest(world):
    people = await world.race(start=SPREAD)
    fans = spectators(world, 9)
    await fans[8].tap("Red")
    await roll(world, people, QUIET_LEG[0])
    for fan in fans[:8]:
        await fan.tap("Blue" if fan is fans[1] else "Red")
    await world.restart()
    await roll(world, people, *QUIET_LEG[1:])
    assert crowd_line(world, "Leg 1:") == (
        "🔮 Right in the crowd (8 of 9): **Fan8** +5, **Fan0** +4, **Fan2** +4, **Fan3** +4, **Fan4** +4"
        " and 3 others"
    )


async def test_the_result_names_the_best_tipster_of_all_legs(world):
    people = await world.race(start=ON_THE_LINE.replace("16:red", "13:red").replace("13:black", "11:black"))
    steady, early, wrong = spectators(world, 3)
    await world.together(early.tapping("Red"), wrong.tapping("Blue"))
    await roll(world, people, *QUIET_LEG[:2])
    await steady.tap("Red")
    await roll(world, people, *QUIET_LEG[2:])
    await world.together(steady.tapping("Red"), early.tapping("Green"), wrong.tapping("Blue"))
    old = world.board()
    await roll(world, people, "red 1")
    assert crowd_line(world, "Final coins") == "🔮 Best tipster: **Fan0**, with 8 points."
    assert "has ended" in (await world.person("Zed").tap("Red", old)).text


async def test_a_crowd_that_is_all_wrong_is_told_so(world):
    people = await world.race(start=ON_THE_LINE)
    await world.together(*(fan.tapping("Purple") for fan in spectators(world, 2)))
    await roll(world, people, "red 1")
    assert crowd_line(world, "Leg 1:") == crowd_line(world, "Final coins")
    assert "2 picks, and all were wrong" in crowd_line(world, "Leg 1:")


async def test_long_namesakes_fit_are_told_apart_and_ping_nobody(world):
    players = [world.person(f"p{number}", nick=f"{number}{'*_' * 15}") for number in range(8)]
    people = await world.race(players, start=ON_THE_LINE)
    fans = spectators(world, 7, "@everyone **x**")
    await world.together(*(fan.tapping("Red") for fan in fans))
    await roll(world, people, "red 1")
    for message in ("Leg 1:", "Final coins"):
        assert not world.said(message).pings and "@everyone" not in crowd_line(world, message)
        assert all(str(fan.id)[-4:] in crowd_line(world, message) for fan in fans[:5])
    assert "and 2 others, with 5 points each" in crowd_line(world, "Final coins")


async def test_each_pick_that_races_the_last_roll_is_refused_or_on_the_receipt(world):
    people = await world.race(start=SPREAD)
    await roll(world, people, *QUIET_LEG[:4])
    world.dice.load(QUIET_LEG[4])
    board, fans = world.board(), spectators(world, 40)
    taps = [fan.tapping("Red", board) for fan in fans[:20]]
    taps += [people[1].tapping("Roll"), *(fan.tapping("Red", board) for fan in fans[20:])]
    answers = [answer.text for answer in await world.together(*taps) if answer]
    taken = sum("You picked" in answer for answer in answers)
    assert taken + sum("leg is over" in answer for answer in answers) == 40
    assert f"({taken} of {taken})" in world.said("Leg 1:").text or not taken


async def test_a_pick_that_a_legs_last_roll_overtakes_is_refused(world, monkeypatch):
    people = await world.race(start=SPREAD)
    await roll(world, people, *QUIET_LEG[:4])
    before, board, engine = await world.table(), world.board(), world.services.engine
    await roll(world, people, QUIET_LEG[4])
    tables = [await engine.table(before.id), before.seen_by()]

    async def first_as_it_was(game):
        return tables.pop()

    monkeypatch.setattr(world.services.crowd, "_engine", SimpleNamespace(table=first_as_it_was))
    assert "leg is over" in (await world.person("Zed").tap("Red", board)).text
    assert not tables and not await world.services.db.rows("SELECT * FROM picks")


@pytest.mark.database_threads
async def test_picks_that_wait_together_take_one_transaction_and_200_at_once_all_count(world, monkeypatch):
    people = await world.race(start=SPREAD)
    fans, board, commit, commits = spectators(world, 200), world.board(), world.services.db._commit, []
    monkeypatch.setattr(world.services.db, "_commit", lambda work: commits.append(work) or commit(work))
    disk = threading.Event()
    world.services.db._thread.submit(disk.wait, 60)  # As if it were slow.
    taps = [fan.tapping("Red", board) for fan in fans[:SPECTATORS_AT_ONCE]]
    await world.until(lambda: len(world.services.db._waiting) == len(taps))
    disk.set()
    assert all("You picked" in answer.text for answer in await world.together(*taps))
    assert len(commits) == 1
    answers = await world.together(*(fan.tapping("Red", board) for fan in fans[SPECTATORS_AT_ONCE:]))
    assert all("You picked" in answer.text for answer in answers)
    await roll(world, people, *QUIET_LEG)
    assert "and 195 others" in crowd_line(world, "Leg 1:")


@pytest.mark.parametrize("odds", [True, False])
async def test_spectators_see_the_odds_only_where_the_players_do(world, odds):
    await world.race(odds=odds)
    zed = world.person("Zed")
    for command in ("odds", "hint"):
        assert ("%" in (await zed.command(command)).text) == odds


async def test_forgetting_deletes_a_spectators_picks(world):
    people = await world.race(start=SPREAD)
    zed = world.person("Zedekiah")
    await zed.tap("Red")
    check = await zed.command("forget")
    await zed.tap(check.labels[0], check)
    await roll(world, people, *QUIET_LEG)
    assert "🔮" not in world.said("Leg 1:").text
    with closing(sqlite3.connect(world.path)) as file:
        assert "Zedekiah" not in "".join(file.iterdump())
