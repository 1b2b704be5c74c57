"""Whose turn it is, how long they have, and what a move leaves behind, as pure changes to a table."""

from dataclasses import replace

import pytest

from bot.engine.limits import DAY, Pace
from bot.engine.refusals import Reason
from bot.engine.table import hosting, seats, turns
from bot.engine.table.notices import Receipt, RewardPrompt
from bot.engine.table.state import Phase
from bot.game.moves import Partner
from bot.storage.people import Preferences
from tests.cogs.playing import ON_THE_LINE, QUIET_LEG
from tests.engine.tables import (
    ADA,
    BO,
    CY,
    STRANGER,
    after,
    choosing_rewards,
    does,
    in_lobby,
    in_second_leg,
    move,
    notices,
    person,
    racing,
    refusal,
    rolled,
    ticket,
)


def with_deadline(table, deadline):
    return replace(table, timers=replace(table.timers, deadline=deadline))


def test_a_turn_is_for_one_person_and_a_button_for_one_turn():
    table = ticket(racing(), "red")
    assert turns.on_turn(table, BO) == turns.on_turn(table, BO, 1) == 1
    assert refusal(turns.on_turn, table, BO, 0) is Reason.TURN_OVER
    assert refusal(turns.on_turn, table, CY) is Reason.NOT_YOUR_TURN
    assert refusal(turns.on_turn, table, STRANGER) is Reason.NOT_SEATED
    assert refusal(turns.on_turn, in_lobby(), ADA) is Reason.NOT_STARTED
    assert refusal(turns.on_turn, hosting.call_time(table), BO) is Reason.OUT_OF_TIME


@pytest.mark.parametrize(
    ("pace", "usual", "first"),
    [(Pace.QUICK, 20, 40), (Pace.LIVE, 90, 180), (Pace.SLOW, DAY, DAY), (Pace.OFF, None, None)],
)
def test_the_time_for_a_turn_and_for_a_reward(pace, usual, first):
    table = racing(pace=pace)
    novice = table.with_seat(0, replace(table.seats[0], novice=True))
    by_words = seats.show_up(table, person(ADA, preferences=Preferences(words=True)))
    assert (table.turn_time, novice.turn_time, by_words.turn_time) == (usual, first, usual and 2 * usual)
    assert choosing_rewards(pace=pace).turn_time == 30
    assert racing(1, 2, pace=pace).turn_time is None


def test_someone_alone_is_called_only_if_they_play_from_the_words():
    table = racing(1, 2)
    assert table.awaited == (0,) and not table.called
    assert seats.show_up(table, person(ADA, preferences=Preferences(words=True))).called == (0,)


def test_a_look_keeps_the_deadline_and_a_move_or_a_new_pace_clears_it():
    table = with_deadline(racing(), 90)
    assert after(table, seats.show_up, person(ADA), by=ADA, now=50).timers.deadline == 90
    changes = [ticket(table, "red"), *(does(table, ADA, hosting.set_pace, p) for p in (Pace.QUICK, Pace.OFF))]
    assert not any(changed.timers.deadline for changed in changes)
    called_again = [changed.timers.turn_serial > table.timers.turn_serial for changed in changes]
    assert called_again == [True, True, False]


def test_partners_choose_their_rewards_before_anyone_moves():
    table = choosing_rewards()
    assert notices(table, RewardPrompt) == [RewardPrompt(0), RewardPrompt(1)] and not notices(table, Receipt)
    assert turns.copying(table, BO, 1) == 1
    assert refusal(turns.copying, table, BO, 2) is Reason.LEG_SETTLED
    assert refusal(turns.copying, table, CY, 1) is Reason.NO_REWARD
    assert refusal(turns.on_turn, table, BO) is Reason.REWARDS_FIRST


def test_the_best_reward_is_taken_for_someone_who_always_wants_it():
    table = seats.show_up(racing(6), person(ADA, preferences=Preferences(always_best=True)))
    table = rolled(ticket(move(table, Partner(0, 1)), "red"), *QUIET_LEG)
    assert notices(table, RewardPrompt) == [RewardPrompt(1)] and table.unsaved[-1].move.reward == 5


def test_a_legs_end_gives_a_receipt_and_counts_the_tickets_that_paid():
    table = rolled(ticket(ticket(racing(), "red"), "purple"), *QUIET_LEG)
    assert len(notices(table, Receipt)) == 1 and table.race.last_paid == (7, 0, 2)
    assert [(seat.tickets, seat.tickets_paid) for seat in table.seats] == [(1, 1), (1, 0), (0, 0)]


def test_a_game_counts_for_those_who_moved_themselves_and_is_rated_from_two_without_odds():
    table = ticket(ticket(racing(), "red"), "red", by_owner=False)
    assert table.counted == [0] and not table.rated and [turn.stand_in for turn in table.turns] == [0, 1]
    assert ticket(table, "red").rated and not in_second_leg(odds=True).rated


def test_the_finish_closes_the_table_to_every_change():
    table = rolled(racing(start=ON_THE_LINE), "red 1")
    assert table.phase is Phase.FINISHED and table.result and not table.awaited
    for change in turns.on_turn, hosting.pause, seats.leave:
        assert refusal(change, table, BO) is Reason.GAME_OVER
    assert refusal(seats.join, table, person(STRANGER)) is Reason.GAME_OVER
