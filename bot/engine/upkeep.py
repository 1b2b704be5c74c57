"""What follows from any change to a table, whoever made it."""

from dataclasses import replace

from bot.engine.hosting import close
from bot.engine.seats import pass_host
from bot.engine.table import Ending, Pause, Phase, Redraw, Table
from bot.game.events import LegSettled


def follow_up(before: Table, table: Table, now: float) -> Table:
    if not before.is_open or table.ending is Ending.CHANNEL_GONE:
        return table
    table = _keep_attended(table) if table.is_open else table
    if not table.is_open:
        notices = tuple(notice for notice in table.notices if isinstance(notice, LegSettled))
        table = replace(table, paused=None, log=(), latecomers=(), end_votes=(), notices=notices)
    if (table.phase, table.paused) != (before.phase, before.paused):
        table = replace(table, since=now)
    if _clock(table) != _clock(before):
        table = replace(table, deadline=None, reminded=False)
    return replace(table, redraw=max(table.redraw, _redraw(before, table)))


def _keep_attended(table: Table) -> Table:
    """There is a host while anyone is here, and a game never plays itself out."""
    if not any(seat.attended and seat.user == table.host for seat in table.seats):
        table = pass_host(table)
    if table.host is not None:
        return table
    if table.phase is Phase.LOBBY:
        return close(table, Ending.EMPTY)
    return replace(table, paused=table.paused or Pause.DESERTED)


def _call(table: Table) -> object:
    """What the board calls people to. An edit notifies nobody, so a new call needs a new message."""
    game = table.game
    return table.phase, table.paused is None, game and (game.leg, game.turn, bool(game.copying))


def _clock(table: Table) -> object:
    return _call(table), table.options.pace, bool(table.awaited)


def _redraw(before: Table, table: Table) -> Redraw:
    lobby_closed = before.phase is Phase.LOBBY and table.phase is Phase.ENDED
    if _call(table) != _call(before) and not lobby_closed:
        return Redraw.POST
    return Redraw.NONE if table == before else Redraw.EDIT
