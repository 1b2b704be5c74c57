"""Entries and rounds, as pure changes to a cup."""

from dataclasses import replace
from random import Random

import pytest

from bot.cups import entries, rounds
from bot.cups.limits import BREAK, GRACE, MOST_ENTRANTS, ROUND_TIME
from bot.cups.standings import champions, standings
from bot.cups.state import Cup, EntryStatus, News, Plan, RoundScore, Stage, Stop
from bot.engine.limits import DAY, HOUR, MINUTE, Pace
from bot.engine.obstacles import Cause, Obstacle
from bot.engine.refusals import Reason
from bot.engine.table import hosting, seats
from bot.engine.table.state import Ending
from tests.cogs.playing import ON_THE_LINE, QUIET_LEG
from tests.engine.tables import (
    ADA,
    BO,
    CY,
    DI,
    PLACE,
    STRANGER,
    after,
    person,
    racing,
    refusal,
    rolled,
    ticket,
)

ORGANISER = 50
ROUND = ROUND_TIME[Pace.LIVE]


def announced(people=3, *, length=2, starts=None):
    """An entrant's number is their user id."""
    cup = Cup(1, PLACE, Plan("Cup", length, Pace.LIVE, "en-US", starts), ORGANISER, 0, 0)
    for user in range(1, people + 1):
        cup = entries.join(cup, person(user))
    return cup


def started(people=3, **options):
    return rounds.start(announced(people, **options), ORGANISER, Random(0), 0, moderator=False)


def table_for(cup, heat=0, **options):
    """They sit in the order of joining."""
    return racing(sorted(cup.heats[heat].entrants), hosted=False, **options)


def seated(cup):
    return rounds.seat(cup, 0, table_for(cup), 0)


def raced(table, absent=()):
    """The first ends with 8 coins, the second and the last with 4, and any others with 2."""
    for number, camel in enumerate(["red", "blue", "green", "yellow", "purple"][: len(table.seats) - 1]):
        if number in absent:
            table = after(table, seats.miss, number)
        table = ticket(table, camel, by_owner=number not in absent)
    return rolled(table, "red 1")


def played(cup, absent=()):
    for heat in range(len(cup.heats)):
        cup = rounds.score(cup, heat, raced(table_for(cup, heat, start=ON_THE_LINE), absent))
    return rounds.end_round(cup, 0)


def next_round(cup):
    return rounds.next_round(cup, Random(0), 0)


def test_someone_joins_once_and_leaves_no_trace_before_the_start():
    cup = announced()
    assert refusal(entries.join, cup, person(ADA)) is Reason.ALREADY_IN_CUP
    assert refusal(entries.leave, cup, STRANGER) is Reason.NOT_IN_CUP
    assert entries.leave(cup, CY) == entries.forget(cup, CY) == announced(2)


def test_a_full_cup_has_room_once_someone_leaves():
    cup, late = announced(MOST_ENTRANTS), person(MOST_ENTRANTS + 1)
    assert refusal(entries.join, cup, late) is Reason.CUP_FULL
    assert len(entries.join(entries.leave(cup, ADA), late).still_in) == MOST_ENTRANTS


def test_someone_who_left_comes_back_with_their_points_until_the_last_round():
    cup = played(started(4))
    gone = entries.leave(cup, ADA)
    assert ADA not in gone.still_in and entries.join(gone, person(ADA)) == cup
    assert refusal(entries.join, next_round(gone), person(ADA)) is Reason.LAST_ROUND


def test_the_organiser_or_a_moderator_removes_an_entrant_for_good():
    cup = played(started())
    assert refusal(entries.remove, cup, BO, ADA, moderator=False) is Reason.NOT_ORGANISER
    cup = entries.remove(cup, STRANGER, ADA, moderator=True)
    assert [line.entrant for line in standings(cup)] == [BO, CY]
    assert refusal(entries.join, cup, person(ADA)) is Reason.REMOVED_FROM_CUP
    assert refusal(entries.remove, cup, ORGANISER, ADA, moderator=False) is Reason.NOT_AN_ENTRANT


def test_forgetting_takes_the_id_and_the_name_and_leaves_the_standings():
    cup = played(started())
    forgotten = entries.forget(entries.forget(cup, ADA), ORGANISER)
    assert forgotten.users == {BO, CY} and "Ada" not in repr(forgotten)
    assert standings(forgotten) == standings(cup)


def test_the_organiser_starts_a_cup_of_three_or_more_once():
    assert refusal(rounds.require_ready, announced(), ADA, moderator=False) is Reason.NOT_ORGANISER
    assert refusal(rounds.require_ready, announced(2), ADA, moderator=True) is Reason.TOO_FEW_ENTRANTS
    assert refusal(rounds.require_ready, started(), ORGANISER, moderator=False) is Reason.CUP_STARTED


@pytest.mark.parametrize(("starts", "reminder"), [(HOUR, 50 * MINUTE), (6 * MINUTE, 3 * MINUTE)])
def test_the_reminder_comes_ten_minutes_before_the_start_or_halfway(starts, reminder):
    cup = announced(starts=starts)
    assert (rounds.next_date(cup), rounds.next_date(rounds.remind(cup))) == (reminder, starts)
    assert rounds.next_date(announced()) == 30 * DAY and rounds.next_date(started()) is None


def test_a_cup_that_cannot_start_waits_a_while_and_is_called_off():
    obstacle = Obstacle(Cause.FEW_ENTRANTS)
    cup = rounds.hold_start(announced(2), obstacle, 0)
    assert rounds.hold_start(cup, obstacle, GRACE - 1) == cup
    assert rounds.hold_start(cup, obstacle, GRACE).stop is Stop.HELD_UP


def test_a_round_gets_back_the_time_in_which_no_move_could_be_made_or_saved():
    cup = started()
    assert rounds.keep_time(cup, 100, [(-50, 10), (60, 500)], halted=False).due == ROUND + 50
    halted = rounds.keep_time(cup, 100, [], halted=True)
    assert rounds.keep_time(halted, DAY, [], halted=True) == halted
    assert rounds.keep_time(halted, DAY, [], halted=False).due == ROUND + DAY - 100
    assert [rounds.keep_time(cup, now, [], halted=False).due for now in (ROUND - 1, ROUND)] == [ROUND, None]


def test_rounds_and_breaks_lead_to_a_champion():
    cup = seated(started())
    assert rounds.end_round(cup, 0) == cup, "its table is still playing"
    cup = played(cup)
    assert cup.heats[0].scores == {ADA: RoundScore(120, 8), BO: RoundScore(30, 4), CY: RoundScore(30, 4)}
    assert (cup.stage, cup.due, champions(cup)) == (Stage.BREAK, BREAK, [])
    cup = played(next_round(cup))
    assert (cup.stage, cup.stop, champions(cup)) == (Stage.FINISHED, None, [ADA])
    assert refusal(entries.leave, cup, ADA) is Reason.CUP_OVER


def test_the_last_round_seats_the_leaders_together():
    cup = played(started(12))
    places = {line.entrant: line.place for line in standings(cup)}
    top, rest = ([places[number] for number in heat.entrants] for heat in next_round(cup).heats)
    assert max(top) <= min(rest)


def test_someone_absent_for_a_whole_race_is_dropped_and_told():
    cup = played(started(4), absent=[1])
    assert cup.entrants[BO].status is EntryStatus.DROPPED and BO not in cup.heats[0].scores
    assert [(each.news, each.entrants) for each in cup.announcements] == [(News.DROPPED, (BO,))]
    assert sorted(next_round(cup).heats[0].entrants) == [ADA, CY, DI]


def test_someone_whose_stand_in_took_most_of_their_turns_earns_nothing_but_stays_in():
    cup = started()
    table = raced(table_for(cup, start=ON_THE_LINE))
    cup = rounds.score(cup, 0, table.with_seat(0, replace(table.seats[0], turns=3, stood_in=2)))
    assert list(cup.heats[0].scores) == [BO, CY] and ADA in cup.still_in


@pytest.mark.parametrize(("rolls", "scored"), [(4, []), (5, [ADA, BO, CY])])
def test_a_race_that_is_ended_counts_as_it_stood_only_after_its_first_leg(rolls, scored):
    cup = started(length=1)
    table = hosting.close(rolled(table_for(cup), *QUIET_LEG[:rolls]), Ending.ASKED)
    cup = rounds.end_round(rounds.score(cup, 0, table), 0)
    assert list(cup.heats[0].scores) == scored
    assert (cup.stage, cup.stop) == ((Stage.FINISHED, None) if scored else (Stage.CALLED_OFF, Stop.VOID))


def test_a_cup_with_too_few_left_finishes_as_it_stands():
    cup = next_round(entries.leave(played(started()), CY))
    assert (cup.stage, cup.stop, champions(cup)) == (Stage.FINISHED, Stop.TOO_FEW, [ADA])


def test_a_round_in_which_no_table_opened_does_not_count():
    cup = rounds.end_round(rounds.void(next_round(played(started())), 0), 0)
    assert (cup.stage, len(cup.rounds), champions(cup)) == (Stage.FINISHED, 1, [ADA])
    assert rounds.end_round(rounds.void(started(), 0), 0).stage is Stage.CALLED_OFF


def test_a_cup_that_is_ended_has_no_champion():
    cup = played(started())
    assert refusal(rounds.end, cup, ADA, moderator=False) is Reason.NOT_ORGANISER
    cup = rounds.end(cup, ORGANISER, moderator=False)
    assert (cup.stop, champions(cup)) == (Stop.ASKED, []) and rounds.lose_channel(cup) == cup
