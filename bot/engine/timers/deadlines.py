"""What a table is waiting for, and until when. The earliest of these is stored in its row."""

from enum import Enum, auto
from typing import NamedTuple

from bot.engine.delivery.state import SavedTable
from bot.engine.limits import HOST_REMINDER, PAUSED_LIFE
from bot.engine.table import lobby
from bot.engine.table.state import Phase, Table
from bot.scheduling.scheduler import AT_ONCE


class Timeout(Enum):
    """What happens when a deadline comes."""

    START = auto()
    REMIND_HOST = auto()
    EXPIRE = auto()
    PAUSE = auto()
    REMIND = auto()
    MOVE = auto()
    RECAP = auto()


class Deadline(NamedTuple):
    """A timeout, and its moment on the engine's clock."""

    at: float
    timeout: Timeout


def time_allowed(table: Table, computer_delay: float) -> float | None:
    """How long the table waits once its board and its call are delivered. None: as long as it takes."""
    if lobby.starts_itself(table):
        return table.timing.self_start
    if not table.running or (table.awaited and not table.called):
        return None
    if not table.awaited:
        return computer_delay
    return table.timing.reminder if table.timers.reminded else table.turn_time


def next_deadline(table: Table) -> Deadline | None:
    timers, timing = table.timers, table.timing
    if not table.is_open:
        recap_due = table.result and table.result.recap_tries and not table.failures
        return Deadline(timers.since, Timeout.RECAP) if recap_due else None
    if table.out_of_time:  # Nobody has to see a board any more, so not even a blocked table waits.
        return Deadline(timers.since, Timeout.MOVE)
    if table.halted_since is not None:
        return Deadline(table.halted_since + PAUSED_LIFE, Timeout.EXPIRE)
    if table.failures:
        return None
    if lobby.starts_itself(table) and timers.deadline is not None:
        return Deadline(timers.deadline, Timeout.START)
    if lobby.waits_for_host(table) and not timers.host_reminded:
        return Deadline(timers.host_active_at + HOST_REMINDER, Timeout.REMIND_HOST)
    if table.phase is Phase.LOBBY:
        return Deadline(timers.active_at + timing.idle_lobby, Timeout.EXPIRE)
    deadlines = []
    if table.host:
        deadlines.append(Deadline(max(timers.active_at, timers.since) + timing.idle_game, Timeout.PAUSE))
    if timers.deadline is not None:
        assert table.game
        if table.awaited and timing.reminder and not table.game.copying and not timers.reminded:
            deadlines.append(Deadline(timers.deadline - timing.reminder, Timeout.REMIND))
        else:
            deadlines.append(Deadline(timers.deadline, Timeout.MOVE))
    return min(deadlines, key=lambda deadline: deadline.at, default=None)


def next_delivery(table: SavedTable) -> float | None:
    if table.failures:
        return table.failures.retry_at
    return AT_ONCE if table.unsent else None


def next_due(table: SavedTable) -> float | None:
    """When the scheduler must next attend to the table."""
    deadline = next_deadline(table)
    moments = (next_delivery(table), deadline.at if deadline else None)
    return min((moment for moment in moments if moment is not None), default=None)
