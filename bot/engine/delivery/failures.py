"""What becomes of a table whose messages don't get through."""

from dataclasses import replace

from bot.engine.delivery.presenter import Undelivered
from bot.engine.delivery.state import Cause, Failures, Posted
from bot.engine.limits import HOUR, MINUTE, PAUSED_LIFE
from bot.engine.table import hosting
from bot.engine.table.state import Ending, Table
from bot.runtime.retry import Backoff

OUTAGE_RETRIES, BLOCKED_RETRIES = Backoff(10.0, 15 * MINUTE), Backoff(MINUTE, HOUR)
"""The waits grow, as refused requests count towards a ban."""

_ENDS_UNANNOUNCED = (Cause.OUTAGE, Cause.BUG, Cause.TIMED_OUT, Cause.NOT_IN_THREAD, Cause.REFUSED)
"""Only trying again finds that these are over. The others wait for an event or a press."""


def hold_up(table: Table, error: Undelivered, now: float) -> Table:
    """Stop the clock until the board gets through."""
    last, obstacle = table.posted.failures, error.obstacle
    ongoing = last and last.obstacle.lasting == obstacle.lasting
    since, failures = (last.since, last.count) if last and ongoing else (now, 0)
    if not table.is_open and now - since > PAUSED_LIFE:
        return give_up(table)
    wait = (BLOCKED_RETRIES if obstacle.lasting else OUTAGE_RETRIES).wait(failures, asked=error.retry_after)
    retry_at = now + wait if obstacle.cause in _ENDS_UNANNOUNCED else None
    table = replace(
        table, posted=replace(table.posted, failures=Failures(obstacle, since, failures + 1, retry_at))
    )
    if not table.is_open:
        return table
    # Being blocked is a pause, after which whoever is to move is called again.
    wait_number = table.timers.turn_serial + obstacle.lasting
    table = replace(
        table, timers=replace(table.timers, turn_serial=wait_number, deadline=None, reminded=False)
    )
    return table if table.board_due else table.redrawn()


def lose_channel(table: Table) -> Table:
    return hosting.close(table, Ending.CHANNEL_GONE) if table.is_open else table


def give_up(table: Table) -> Table:
    """Drop all that a closed table had left to say."""
    return replace(
        table,
        pending=replace(table.pending, notices={}),
        posted=Posted(table.pending.revision),
        result=table.result and replace(table.result, recap_tries=0),
    )
