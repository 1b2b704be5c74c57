"""What a change to a table leaves to be shown."""

from dataclasses import replace
from functools import partial

from bot.engine.table import lobby
from bot.engine.table.notices import Alert, GameOver, Notice, Receipt, RewardPrompt, SeatRequest, Subject
from bot.engine.table.seat import Presence
from bot.engine.table.state import Table


def after_change(before: Table, table: Table, by: int | None) -> Table:
    """Drop the notices that no longer hold, and redraw the board if it would look different."""
    if not before.is_open:
        return table
    pending = table.pending.keeping(partial(_still_holds, table))
    if by is not None and table.seat_of(by) is not None:
        pending = replace(pending, deletions=0)
    a_person_moved = any(played.by_owner and table.seats[played.move.seat].user for played in table.unsaved)
    if a_person_moved or (table.phase, table.host) != (before.phase, before.host):
        pending = replace(pending, spent=before.pending.notices_queued)
    if _appearance(table) != _appearance(before):
        pending = pending.redrawn()
    return replace(table, pending=pending)


def repost(table: Table) -> Table:
    table.require_open()
    return table.redrawn(anew=True)


def _appearance(table: Table) -> object:
    """All that a board shows."""
    seats = [(seat.name, seat.user, seat.level, seat.presence, seat.misses) for seat in table.seats]
    state = table.phase, table.paused, table.out_of_time, table.options, table.host, table.end_votes
    return table.game, seats, state, table.log, table.latecomers, table.timers.deadline, table.timers.reminded


def _still_holds(table: Table, notice: Notice) -> bool:
    match notice:
        case RewardPrompt(seat):
            return seat in table.awaited and bool(table.view().copying)
        case Alert(Subject.READY):
            return lobby.waits_for_host(table)
        case Alert(Subject.AWAY, [person]):
            return any(seat.user == person.user and seat.presence is Presence.AWAY for seat in table.seats)
        case Alert(Subject.FINISHED):
            return True
        case SeatRequest(user):
            return any(seat.user == user for seat in table.latecomers)
    return table.is_open or isinstance(notice, Receipt | GameOver)
