"""Who may sit, start, leave, come back or come late, as pure changes to a table."""

import pytest

from bot.engine.limits import LATECOMERS_PER_TABLE, MINUTE, Pace
from bot.engine.refusals import Reason
from bot.engine.table import hosting, lobby, seats
from bot.engine.table.notices import Receipt, SeatRequest, Subject
from bot.engine.table.seat import Person, Presence, told_apart
from bot.engine.table.state import Ending, Pause, Phase
from bot.players.levels import Level
from cogs.ui.refusals import refusal as wording
from tests.engine.tables import (
    ADA,
    BO,
    CY,
    STRANGER,
    after,
    alerted,
    choosing_rewards,
    does,
    in_lobby,
    notices,
    person,
    racing,
    refusal,
    ticket,
)
from tests.sim import Dice


def joined(table, *users):
    for user in users:
        table = after(table, seats.join, person(user), by=user)
    return table


def left(table, *users):
    for user in users:
        table = does(table, user, seats.leave)
    return table


def names(table):
    return [seat.name for seat in table.seats]


def test_a_lobby_seats_each_person_once_and_eight_at_most():
    table = joined(in_lobby(1, 6), BO)
    assert refusal(seats.join, table, person(BO)) is Reason.ALREADY_SEATED
    assert refusal(seats.join, table, person(CY)) is Reason.TABLE_FULL
    assert names(joined(does(table, BO, lobby.remove_computer), CY))[-2:] == ["Bo", "Cy"]


def test_anyone_seated_adds_computers_and_removes_the_newest():
    table = does(in_lobby(2, 1), BO, lobby.add_computer, Level.HARD)
    assert names(table) == ["Ada", "Bo", "Dune", "Mirage"]
    assert names(does(table, BO, lobby.remove_computer)) == ["Ada", "Bo", "Dune"]
    assert refusal(lobby.add_computer, table, STRANGER, Level.EASY) is Reason.NOT_SEATED
    assert refusal(lobby.remove_computer, in_lobby(), ADA) is Reason.NO_COMPUTER


def test_a_race_needs_three_and_can_be_filled_with_computers():
    assert refusal(lobby.start, in_lobby(2), ADA, Dice(), 0) is Reason.TOO_FEW
    table = lobby.start(in_lobby(1), ADA, Dice(), 0, Level.HARD)
    assert [seat.level for seat in table.seats] == [None, Level.HARD, Level.HARD]
    assert refusal(lobby.start, table, ADA, Dice(), 0) is Reason.ALREADY_STARTED


def test_anyone_seated_starts_the_race_once_the_host_has_been_idle():
    assert refusal(lobby.start, in_lobby(), BO, Dice(), 10 * MINUTE - 1) is Reason.HOST_STARTS
    table = lobby.start(in_lobby(), BO, Dice(), 10 * MINUTE)
    assert (table.phase, table.host) == (Phase.RACING, BO)


@pytest.mark.parametrize(
    ("people", "computers", "pace", "starts"),
    [(3, 0, Pace.SLOW, True), (2, 1, Pace.SLOW, False), (2, 6, Pace.OFF, True), (8, 0, Pace.LIVE, False)],
)
def test_only_a_slow_lobby_with_three_people_or_no_room_starts_itself(people, computers, pace, starts):
    assert lobby.starts_itself(in_lobby(people, computers, pace=pace)) == starts


def test_odds_are_on_for_someone_alone_unless_the_host_chooses():
    assert in_lobby(1, 2).odds and not in_lobby(2, 1).odds
    assert does(in_lobby(), ADA, lobby.set_odds, True).odds
    assert refusal(lobby.set_odds, in_lobby(), BO, True) is Reason.NOT_HOST
    assert refusal(lobby.set_odds, racing(), ADA, True) is Reason.ALREADY_STARTED


def test_a_lobby_passes_its_host_on_and_closes_when_only_computers_remain():
    table = left(in_lobby(2, 1), ADA)
    assert (names(table), table.host, alerted(table, Subject.NEW_HOST)) == (["Bo", "Dune"], BO, [BO])
    assert left(table, BO).ending is Ending.EMPTY


def test_a_leaver_keeps_their_seat_and_tickets_and_may_come_back():
    before = ticket(racing(), "red")
    table = left(before, ADA)
    assert (table.seats[0].presence, table.host, table.game) == (Presence.LEFT, BO, before.game)
    assert refusal(seats.leave, table, ADA) is Reason.ALREADY_LEFT
    assert seats.show_up(table, person(ADA)) == table, "someone who chose to leave may still watch"
    back = joined(table, ADA)
    assert (back.seats, back.host) == (before.seats, BO)


def test_a_race_that_everyone_leaves_pauses_until_someone_is_back():
    table = left(racing(2, 1), ADA, BO)
    assert (table.paused, table.host) == (Pause.DESERTED, None)
    table = joined(table, BO)
    assert (table.paused, table.host) == (None, BO)


def test_leaving_while_awaited_for_a_reward_holds_nobody_up():
    table = left(choosing_rewards(), ADA)
    assert table.awaited == (1,) and table.unsaved[-1].move.reward == 5
    assert notices(left(table, BO), Receipt)[0].leg.gains[0] == 5 + 1, "the copy, and her own roll"


def test_misses_count_only_in_a_row_and_any_press_ends_being_away():
    once = seats.miss(racing(), 0)
    assert once.seats[0].playing and seats.miss(seats.show_up(once, person(ADA)), 0).seats[0].playing
    away = after(once, seats.miss, 0)
    assert (away.seats[0].presence, away.host, away.awaited) == (Presence.AWAY, BO, ())
    assert seats.show_up(away, person(ADA)).awaited == (0,)


def test_a_press_brings_a_new_nickname_but_not_from_a_dm():
    assert names(seats.show_up(racing(), Person(ADA, "Countess", server=1)))[0] == "Countess"
    assert names(seats.show_up(racing(), Person(ADA, "ada1815")))[0] == "Ada"


@pytest.mark.parametrize("begun", [in_lobby, racing])
def test_someone_removed_has_no_way_back(begun):
    table = does(begun(), ADA, hosting.kick, 1, moderator=False)
    assert alerted(table, Subject.REMOVED) == [BO]
    assert refusal(seats.join, table, person(BO)) is Reason.REMOVED


def test_a_latecomer_takes_a_computers_seat_if_the_host_agrees_and_the_game_does_not_count():
    table = joined(ticket(racing(2, 1), "red"), CY, STRANGER)
    assert refusal(seats.answer_request, table, BO, CY, 2) is Reason.NOT_HOST
    assert refusal(seats.answer_request, table, ADA, CY, 1) is Reason.SEAT_TAKEN
    table = does(table, ADA, seats.answer_request, CY, 2)
    assert (alerted(table, Subject.ADMITTED), alerted(table, Subject.TURNED_DOWN)) == ([CY], [STRANGER])
    assert refusal(seats.answer_request, table, ADA, CY, 2) is Reason.REQUEST_CLOSED
    assert refusal(seats.join, table, person(STRANGER)) is Reason.NO_SEAT_TO_TAKE
    table = ticket(ticket(table, "red"), "red")
    assert table.counted == [0, 1] and [table.seats[2].owned_at(move) for move in (1, 3)] == [False, True]


def test_only_so_many_latecomers_can_ping_the_host():
    table = joined(racing(2, 1), *range(10, 10 + LATECOMERS_PER_TABLE))
    assert "already waiting" in wording(refusal(seats.join, table, person(STRANGER)))
    assert len(notices(joined(table, 10), SeatRequest)) == LATECOMERS_PER_TABLE


def test_a_repeated_request_pings_only_after_a_move_and_can_be_withdrawn():
    table = joined(racing(2, 1), CY)
    assert notices(joined(table, CY), SeatRequest) == [SeatRequest(CY, ping=False)]
    assert notices(joined(ticket(table, "red"), CY), SeatRequest) == [SeatRequest(CY, move=1, ping=True)]
    withdrawn = left(table, CY)
    assert not withdrawn.latecomers and not notices(withdrawn, SeatRequest)


def test_a_latecomer_is_turned_down_when_everyone_has_gone():
    table = left(joined(racing(2, 1), CY), ADA, BO)
    assert alerted(table, Subject.TURNED_DOWN) == [CY] and not table.latecomers
    assert refusal(seats.join, table, person(CY)) is Reason.NOBODY_TO_ASK


@pytest.mark.parametrize("begun", [in_lobby, racing])
@pytest.mark.parametrize("user", [ADA, BO, CY])
def test_forgetting_leaves_no_id_or_name_of_a_host_or_someone_removed_or_late(begun, user):
    table = does(joined(begun(2, 1), CY), ADA, hosting.kick, 1, moderator=False)
    assert user in table.users
    forgotten = after(table, seats.forget, user)
    assert user not in forgotten.users and forgotten.host != user and forgotten.game == table.game
    assert repr(person(user).name) not in repr(forgotten)


def test_namesakes_are_tagged_until_no_two_look_alike():
    assert told_apart(["Sam", "sam", "Sam #1", "Bo"]) == ["Sam #1", "sam #2", "Sam #1 #3", "Bo"]
