"""Who may pause, remove, end or replace, as pure changes to a table."""

import pytest

from bot.engine.limits import DAY, HOUR, Pace
from bot.engine.refusals import Reason
from bot.engine.table import hosting, seats, turns
from bot.engine.table.state import Ending
from tests.cogs.playing import QUIET_LEG
from tests.engine.tables import (
    ADA,
    BO,
    CY,
    DI,
    STRANGER,
    does,
    in_lobby,
    in_second_leg,
    racing,
    refusal,
    rolled,
)


def voted(table, *users):
    for user in users:
        table = does(table, user, hosting.end, moderator=False)
    return table


def test_the_host_pauses_and_any_player_resumes():
    assert refusal(hosting.pause, in_lobby(), ADA) is Reason.NOT_STARTED
    assert refusal(hosting.pause, racing(), BO) is Reason.NOT_HOST
    table = does(racing(), ADA, hosting.pause)
    assert not table.awaited and refusal(turns.on_turn, table, ADA) is Reason.PAUSED
    assert refusal(hosting.pause, table, ADA) is Reason.ALREADY_PAUSED
    assert refusal(hosting.resume, table, STRANGER) is Reason.NOT_SEATED
    assert does(table, BO, hosting.resume).awaited == (0,)


@pytest.mark.parametrize(
    ("user", "moderator", "seat", "reason"),
    [
        (BO, False, 0, Reason.NOT_HOST_OR_MODERATOR),
        (BO, True, 1, Reason.REMOVING_SELF),
        (ADA, False, 0, Reason.REMOVING_SELF),
        (ADA, False, 2, Reason.REMOVING_COMPUTER),
    ],
)
def test_who_may_not_remove_whom(user, moderator, seat, reason):
    assert refusal(hosting.kick, racing(2, 1), user, seat, moderator=moderator) is reason


@pytest.mark.parametrize(("user", "counts"), [(ADA, False), (STRANGER, True)])
def test_a_game_counts_for_someone_removed_unless_a_player_did_it(user, counts):
    table = does(rolled(racing(), *QUIET_LEG[:3]), user, hosting.kick, 1, moderator=True)
    assert table.seats[1].counts == counts
    assert refusal(hosting.kick, table, user, 1, moderator=True) is Reason.ALREADY_REMOVED


def test_after_a_rated_first_leg_only_a_moderator_with_no_seat_removes_someone_playing():
    table = does(in_second_leg(4), DI, seats.leave)
    assert refusal(hosting.kick, table, BO, 2, moderator=True) is Reason.STILL_PLAYING
    assert hosting.removable_by(table, ADA, moderator=False) == [3]
    assert hosting.removable_by(table, STRANGER, moderator=True) == [0, 1, 2, 3]
    assert hosting.removable_by(in_second_leg(odds=True), ADA, moderator=False) == [1, 2]


def test_the_host_alone_ends_a_race_in_its_first_leg_or_one_that_is_not_rated():
    for table in racing(), in_second_leg(odds=True):
        may = [hosting.may_end(table, user, moderator=False) for user in (ADA, BO, STRANGER)]
        assert may == [True, False, False] and voted(table, ADA).ending is Ending.ASKED


def test_later_it_takes_most_of_those_playing_or_a_moderator_with_no_seat():
    table = voted(in_second_leg(4), ADA, BO)
    assert table.is_open and hosting.votes_missing(table) == 1
    assert refusal(hosting.end, table, BO, moderator=True) is Reason.ALREADY_VOTED
    assert voted(table, CY).ending is Ending.VOTED
    assert does(table, STRANGER, hosting.end, moderator=True).ending is Ending.ASKED


def test_the_votes_are_counted_again_when_someone_leaves_and_lapse_with_the_leg():
    table = voted(in_second_leg(4), ADA, BO)
    assert does(table, CY, seats.leave).ending is Ending.VOTED
    without_bo = does(table, BO, seats.leave)
    assert hosting.votes(without_bo) == 1
    assert refusal(hosting.end, without_bo, BO, moderator=False) is Reason.VOTE_NOT_PLAYING
    assert not rolled(table, *QUIET_LEG).end_votes


def test_with_nobody_playing_anyone_may_end_or_replace_the_game():
    table = in_second_leg()
    for user in ADA, BO, CY:
        table = does(table, user, seats.leave)
    assert voted(table, STRANGER).ending is Ending.ASKED
    assert hosting.make_way(table, 0).ending is Ending.REPLACED


@pytest.mark.parametrize(
    ("pace", "wait"), [(Pace.QUICK, HOUR), (Pace.LIVE, HOUR), (Pace.SLOW, 2 * DAY), (Pace.OFF, 2 * DAY)]
)
def test_anyone_may_replace_a_game_that_has_long_been_paused(pace, wait):
    assert refusal(hosting.make_way, in_lobby(pace=pace), 9 * DAY) is Reason.LOBBY_HERE
    assert refusal(hosting.make_way, racing(pace=pace), 9 * DAY) is Reason.RACE_HERE
    table = does(racing(pace=pace), ADA, hosting.pause, now=100)
    assert refusal(hosting.make_way, table, 100 + wait - 1) is Reason.PAUSED_RACE_HERE
    assert hosting.make_way(table, 100 + wait).ending is Ending.REPLACED


def test_a_table_with_no_host_takes_orders_only_from_a_moderator_with_no_seat_and_never_pauses():
    table = racing(hosted=False)
    assert refusal(hosting.pause, table, ADA) is Reason.NO_HOST
    assert refusal(hosting.end, table, ADA, moderator=True) is Reason.NO_HOST
    assert refusal(hosting.kick, table, ADA, 1, moderator=True) is Reason.NO_HOST
    assert hosting.may_end(table, STRANGER, moderator=True)
    for user in ADA, BO, CY:
        table = does(table, user, seats.leave)
    assert table.running and not hosting.may_end(table, STRANGER, moderator=False)
