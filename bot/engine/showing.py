"""Catching the channel up with a table that is already saved."""

import logging
from dataclasses import replace

from bot.engine.audience import Audience, ChannelGone, ShutOut, Unreachable
from bot.engine.clock import Clock
from bot.engine.deadlines import start_clock
from bot.engine.limits import MINUTE, PAUSED_LIFE
from bot.engine.table import Ending, Phase, Redraw, Table, Trouble

log = logging.getLogger(__name__)

FIRST_RETRY, SLOWEST_RETRY = 10.0, 15 * MINUTE


async def catch_up(table: Table, audience: Audience, clock: Clock, computer_delay: float) -> Table:
    """Tell the notices, then show the board. Returns the table with whatever got through ticked off."""
    try:
        while table.notices:
            await audience.tell(table, table.notices[0])
            table = replace(table, notices=table.notices[1:])
        if table.redraw:
            board = await audience.show(
                start_clock(replace(table, trouble=None), clock.now(), computer_delay)
            )
            table = replace(table, board=board, redraw=Redraw.NONE)
    except ChannelGone:
        log.info("game %d: its channel is gone", table.id)
        return abandon(table)
    except Unreachable as error:
        log.warning("game %d: not shown, because %s", table.id, error)
        return held_up(table, error, clock.now())
    except Exception:
        log.exception("game %d: not shown", table.id)
        return held_up(table, Unreachable("of a fault in the bot"), clock.now())
    if table.trouble:
        table = replace(table, trouble=None, active_at=clock.now())
    # Started afresh, so that the time that posting took is not the player's.
    return start_clock(table, clock.now(), computer_delay)


def held_up(table: Table, error: Unreachable, now: float) -> Table:
    """Stop the clock until a board gets through, and try again ever more rarely."""
    since, failures = (table.trouble.since, table.trouble.failures) if table.trouble else (now, 0)
    hopeless = isinstance(error, ShutOut) or now - since > PAUSED_LIFE
    retry_at = None if hopeless else now + min(FIRST_RETRY * 2 ** min(failures, 10), SLOWEST_RETRY)
    trouble = Trouble(str(error), since, failures + 1, retry_at)
    redraw = Redraw.POST if table.is_open else table.redraw
    return replace(table, trouble=trouble, redraw=redraw, deadline=None, reminded=False)


def abandon(table: Table) -> Table:
    """There is nowhere left to show it."""
    if table.is_open:
        table = replace(table, phase=Phase.ENDED, ending=Ending.CHANNEL_GONE, paused=None)
    return replace(table, notices=(), redraw=Redraw.NONE, trouble=None, recap_tries=0)
