"""What follows from any change to a table, whoever made it."""

import math
from dataclasses import replace
from functools import reduce

from bot.engine.limits import Pace
from bot.engine.table import hosting, lobby, seats, turns
from bot.engine.table.log import SeatEvent
from bot.engine.table.notices import Alert, GameOver, Notice, Receipt, RewardPrompt, SeatRequest, Subject
from bot.engine.table.seat import Presence
from bot.engine.table.state import Ending, Pause, Phase, Table


def after_change(before: Table, table: Table, now: float, by: int | None) -> Table:
    """Add the consequences of a change to an open table, which was asked for `by` a person or by nobody."""
    if table.is_open and table.options.hosted:
        table = _keep_hosted(table, by)
    if table.is_open:
        table = hosting.count_votes(table)
    if table.running:
        table = _ask_for_rewards(before, table)
    if not table.is_open:
        table = _clear_up(table)
    if by is not None and table.seat_of(by) is not None:
        table = replace(table, timers=replace(table.timers, active_at=now))
    if table.host in (by, None) or table.host != before.host:
        table = replace(table, timers=replace(table.timers, host_active_at=now))
    table = table.without_notices(lambda n, notice: not _still_holds(table, notice))
    return _reset_timers(before, table, now)


def _keep_hosted(table: Table, by: int | None) -> Table:
    """Pass the host on to someone who is playing. With nobody, close a lobby or pause a race."""
    if table.deserted:
        table = replace(seats.turn_down_all(table), host=None)
        if table.phase is Phase.LOBBY:
            return hosting.close(table, Ending.EMPTY)
        return replace(table, paused=table.paused or Pause.DESERTED)
    if table.paused is Pause.DESERTED:
        table = replace(table, paused=None)
    first = (table.host and table.seat_of(table.host)) or 0
    round_the_table = (*range(first, len(table.seats)), *range(first))
    number = next(number for number in round_the_table if table.seats[number].playing)
    host = table.seats[number]
    if host.user == table.host:
        return table
    table = replace(table, host=host.user)
    if host.user != by or not table.solo:
        table = seats.logged(table, number, SeatEvent.BECAME_HOST)
    if host.user != by:
        table = table.with_notice(Alert(Subject.NEW_HOST, (host,)))
    return reduce(seats.ask_host, table.latecomers, table)


def _ask_for_rewards(before: Table, table: Table) -> Table:
    """Take the best reward for everyone who isn't there to choose, or doesn't want to be asked."""
    already_asked = before.running and before.view().copying
    for number in table.view().copying:
        if number not in table.awaited or table.seats[number].preferences.always_best:
            table = turns.copy_best(table, number)
        elif not already_asked:
            table = table.with_notice(RewardPrompt(number))
    return table


def _clear_up(table: Table) -> Table:
    table = replace(table, paused=None, log=(), latecomers=(), end_votes=())
    # A game that is played over days ends while most of its players are elsewhere.
    if table.result and table.options.pace in (Pace.SLOW, Pace.OFF) and not table.solo:
        there = (seat for seat in table.seats if seat.presence in (Presence.HERE, Presence.AWAY))
        if told := tuple(seat for seat in there if seat.user and seat.preferences.pings):
            table = table.with_notice(Alert(Subject.FINISHED, told))
    return table.with_notice(GameOver()) if table.place.starter else table


def _still_holds(table: Table, notice: Notice) -> bool:
    match notice:
        case RewardPrompt(seat):
            return seat in table.awaited and bool(table.view().copying)
        case Alert(Subject.READY):
            return lobby.waits_for_host(table)
        case Alert(Subject.AWAY, [person]) if table.is_open:
            return any(seat.user == person.user and seat.presence is Presence.AWAY for seat in table.seats)
        case SeatRequest(user):
            return any(seat.user == user for seat in table.latecomers)
        case Receipt() | GameOver() | Alert(Subject.FINISHED):
            return True
    return table.is_open


def _reset_timers(before: Table, table: Table, now: float) -> Table:
    timers = table.timers
    if (table.phase, table.paused) != (before.phase, before.paused):
        timers = replace(timers, since=now)
    # A shorter clock is a new wait, so that whoever is on it is called again.
    hurried = (table.timing.turn or math.inf) < (before.timing.turn or math.inf)
    if _waiting_for(table) != _waiting_for(before) or hurried:
        timers = replace(timers, turn_serial=timers.turn_serial + 1, deadline=None, reminded=False)
    elif table.timing != before.timing:
        timers = replace(timers, deadline=None, reminded=False)
    elif timers.deadline and table.turn_time and before.turn_time and table.turn_time != before.turn_time:
        deadline = max(now, timers.deadline + table.turn_time - before.turn_time)
        timers = replace(timers, deadline=deadline, reminded=timers.reminded and deadline < timers.deadline)
    if _filled(table) and not _filled(before):
        timers = replace(timers, deadline=now)
    return replace(table, timers=timers)


def _filled(table: Table) -> bool:
    """A rematch opens full, and so waits its day: its players have yet to agree to it."""
    return lobby.starts_itself(table) and lobby.is_full(table)


def _waiting_for(table: Table) -> object:
    game = table.game
    step = game and (game.leg, game.turn, bool(game.copying))
    return table.running, step, bool(table.awaited), bool(table.called), lobby.starts_itself(table)
