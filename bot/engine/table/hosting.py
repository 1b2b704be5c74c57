"""Running a table: its pace, breaks, removing a player, and ending it early."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.engine.limits import Pace
from bot.engine.refusals import Reason, Refused
from bot.engine.table import seats
from bot.engine.table.log import PaceLine
from bot.engine.table.notices import Alert, Subject
from bot.engine.table.seat import Presence
from bot.engine.table.state import Ending, Pause, Phase, Table


def set_pace(table: Table, user: int, pace: Pace) -> Table:
    table.require_host(user)
    if pace is table.options.pace:
        return table
    return replace(table, options=replace(table.options, pace=pace)).with_log_line(PaceLine(pace))


def pause(table: Table, user: int) -> Table:
    table.require_race()
    table.require_host(user)
    if table.paused:
        raise Refused(Reason.ALREADY_PAUSED)
    return replace(table, paused=Pause.BREAK)


def resume(table: Table, user: int) -> Table:
    table.require_race()
    table.require_seat(user)
    table.require_access()
    return replace(table, paused=None)


def call_time(table: Table) -> Table:
    """Have stand-ins finish the race at once."""
    table.require_race()
    return replace(table, out_of_time=True)


def protected(table: Table) -> bool:
    """Whether no one player may end it or remove another: true after a rated race's first leg."""
    return table.rated and table.game is not None and table.game.leg > 1


def kick(table: Table, user: int, number: int, *, moderator: bool) -> Table:
    target, impartial = table.seats[number], moderator and table.seat_of(user) is None
    table.require_host(user, moderator=moderator)
    if target.presence is Presence.REMOVED:
        raise Refused(Reason.ALREADY_REMOVED)
    if target.user == user:
        raise Refused(Reason.REMOVING_SELF)
    if table.game and target.user is None:
        raise Refused(Reason.REMOVING_COMPUTER)
    if target.playing and protected(table) and not impartial:
        raise Refused(Reason.STILL_PLAYING)
    if target.user is not None:
        table = table.with_notice(Alert(Subject.REMOVED, (target,)))
    return seats.remove(table, number, by_player=table.seat_of(user) is not None)


def end(table: Table, user: int, *, moderator: bool) -> Table:
    """End the game, or vote to where it is protected."""
    table.require_open()
    if (moderator and table.seat_of(user) is None) or table.abandoned:
        return close(table, Ending.ASKED)
    table.require_hosted(Reason.NO_HOST)
    if not protected(table):
        table.require_host(user, moderator=moderator)
        return close(table, Ending.ASKED)
    if not table.seats[table.require_seat(user)].playing:
        raise Refused(Reason.VOTE_NOT_PLAYING)
    if user in table.end_votes:
        raise Refused(Reason.ALREADY_VOTED, missing=votes_missing(table))
    return count_votes(replace(table, end_votes=(*table.end_votes, user)))


def votes(table: Table) -> int:
    return sum(seat.playing and seat.user in table.end_votes for seat in table.seats)


def votes_missing(table: Table) -> int:
    return max(0, sum(seat.playing for seat in table.seats) // 2 + 1 - votes(table))


def count_votes(table: Table) -> Table:
    return table if votes_missing(table) else close(table, Ending.VOTED)


def may_end(table: Table, user: int, *, moderator: bool) -> bool:
    return _allowed(partial(end, table, user, moderator=moderator))


def removable_by(table: Table, user: int, *, moderator: bool) -> list[int]:
    numbers = range(len(table.seats))
    return [n for n in numbers if _allowed(partial(kick, table, user, n, moderator=moderator))]


def make_way(table: Table, now: float) -> Table:
    """Close a deserted or long-paused game for a new one, so that no channel stays locked."""
    if not table.is_open:
        return table
    if table.phase is Phase.LOBBY:
        raise Refused(Reason.LOBBY_HERE)
    if not table.abandoned:
        if table.halted_since is None:
            raise Refused(Reason.RACE_HERE)
        if (wait := table.halted_since + table.timing.replace_paused - now) > 0:
            raise Refused(Reason.PAUSED_RACE_HERE, wait=wait)
    return close(table, Ending.REPLACED)


def lose_channel(table: Table) -> Table:
    return close(table, Ending.CHANNEL_GONE) if table.is_open else table


def close(table: Table, ending: Ending) -> Table:
    table.require_open()
    return replace(table, phase=Phase.ENDED, ending=ending)


def _allowed(attempt: Callable[[], Table]) -> bool:
    """Trying it keeps what is offered the same as what is accepted."""
    try:
        attempt()
    except Refused:
        return False
    return True


def mark_shared(table: Table, picture: str, *, shared: bool = True) -> Table:
    """Note that a finished race's picture is posted in the channel, which each may be once."""
    assert table.result
    if shared and picture in table.result.shared:
        raise Refused(Reason.ALREADY_SHARED)
    others = tuple(each for each in table.result.shared if each != picture)
    return replace(table, result=replace(table.result, shared=(*others, picture) if shared else others))
