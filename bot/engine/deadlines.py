"""What a table is waiting for, and until when. The earliest of these is stored in its row."""

from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from bot.engine.limits import COPY_TIME, PAUSED_LIFE
from bot.engine.table import Phase, Table

AT_ONCE = -1.0
"""Before the clock's first reading: when something saved is due to be shown."""


class Chore(Enum):
    SHOW = auto()
    EXPIRE = auto()
    PAUSE = auto()
    REMIND = auto()
    MOVE = auto()
    RECAP = auto()


class Due(NamedTuple):
    at: float
    chore: Chore


def start_clock(table: Table, now: float, computer_delay: float) -> Table:
    if not table.running or table.deadline is not None:
        return table
    assert table.game
    allowed: float | None
    if not table.awaited:
        allowed = computer_delay
    elif table.game.copying:
        allowed = COPY_TIME
    else:
        allowed = table.timing.first_game_turn if table.seats[table.game.turn].novice else table.timing.turn
    return table if allowed is None else replace(table, deadline=now + allowed)


def next_due(table: Table) -> Due | None:
    if table.trouble and table.trouble.retry_at is not None:
        return Due(table.trouble.retry_at, Chore.SHOW)
    if table.unshown and not table.trouble:
        return Due(AT_ONCE, Chore.SHOW)
    if not table.is_open:
        return Due(table.since, Chore.RECAP) if table.recap_tries and not table.trouble else None
    if table.halted_since is not None:
        return Due(table.halted_since + PAUSED_LIFE, Chore.EXPIRE)
    if table.phase is Phase.LOBBY:
        return Due(table.active_at + table.timing.idle_lobby, Chore.EXPIRE)
    idle = Due(max(table.active_at, table.since) + table.timing.idle_game, Chore.PAUSE)
    if table.deadline is None:
        return idle
    assert table.game
    if table.awaited and not table.game.copying and not table.reminded:
        turn = Due(table.deadline - table.timing.reminder, Chore.REMIND)
    else:
        turn = Due(table.deadline, Chore.MOVE)
    return turn if turn.at < idle.at else idle
