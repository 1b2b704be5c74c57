"""Pure changes to a table's delivery."""

from dataclasses import replace

from bot.engine.delivery.state import Posted, SavedTable
from bot.engine.limits import BOARD_DELETIONS, HOUR, MINUTE, PAUSED_LIFE
from bot.engine.obstacles import Cause, Failures, Undelivered
from bot.engine.table.notices import stands
from bot.runtime.retry import Backoff

OUTAGE_RETRIES, BLOCKED_RETRIES = Backoff(10.0, 15 * MINUTE), Backoff(MINUTE, HOUR)
"""The waits grow, as refused requests count towards a ban."""
_ENDS_UNANNOUNCED = (Cause.OUTAGE, Cause.BUG, Cause.TIMED_OUT, Cause.NOT_IN_THREAD, Cause.REFUSED)
"""Only trying again finds that these are over. The others wait for an event or a press."""


def follow(before: SavedTable, table: SavedTable, by: int | None) -> SavedTable:
    """Drop the posted alerts that a change has spent, and redraw a board that looks different."""
    if by is not None and table.seat_of(by) is not None:
        table = replace(table, deletions=0)
    a_person_moved = any(played.by_owner and table.seats[played.move.seat].user for played in table.unsaved)
    if a_person_moved or (table.phase, table.host) != (before.phase, before.host):
        table = table.without_notices(lambda n, notice: n in before.posted.notices and not stands(notice))
    return table if table.appearance == before.appearance else table.redrawn()


def refresh(table: SavedTable, unless_active_since: float) -> SavedTable:
    """Have the board shown again, which corrects its deadline, or finds that it is lost."""
    return table.redrawn() if table.is_open and table.timers.active_at <= unless_active_since else table


def lose_message(table: SavedTable, message: int, now: float) -> SavedTable:
    """Have the board put back, if it was the board that was deleted."""
    if table.posted.board != message or not table.is_open:
        return table
    table = replace(table.redrawn(), posted=replace(table.posted, board=None), deletions=table.deletions + 1)
    return (
        hold_up(table, Undelivered(Cause.BOARD_DELETED), now) if table.deletions > BOARD_DELETIONS else table
    )


def hold_up(table: SavedTable, error: Undelivered, now: float) -> SavedTable:
    """Stop the clock until the board gets through."""
    last, obstacle = table.failures, error.obstacle
    since, count = (
        (last.since, last.count) if last and last.obstacle.lasting == obstacle.lasting else (now, 0)
    )
    if not table.is_open and now - since > PAUSED_LIFE:
        return give_up(table)
    wait = (BLOCKED_RETRIES if obstacle.lasting else OUTAGE_RETRIES).wait(count, asked=error.retry_after)
    retry_at = now + wait if obstacle.cause in _ENDS_UNANNOUNCED else None
    table = replace(table, failures=Failures(obstacle, since, count + 1, retry_at))
    if not table.is_open:
        return table
    # Being blocked is a pause, after which whoever is to move is called again.
    serial = table.timers.turn_serial + obstacle.lasting
    table = replace(table, timers=replace(table.timers, turn_serial=serial, deadline=None, reminded=False))
    return table if table.board_due else table.redrawn()


def give_up(table: SavedTable) -> SavedTable:
    """Drop all that a closed table had left to say."""
    result = table.result and replace(table.result, recap_tries=0)
    return replace(table, notices={}, failures=None, posted=Posted(table.revision), result=result)
