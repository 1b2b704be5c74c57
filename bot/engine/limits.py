"""Every time and limit that players are told about."""

from enum import StrEnum
from typing import NamedTuple

MINUTE, HOUR, DAY = 60.0, 3600.0, 86400.0


class Pace(StrEnum):
    LIVE = "live"
    SLOW = "slow"
    OFF = "off"


class Timing(NamedTuple):
    """In seconds."""

    turn: float | None
    first_game_turn: float | None
    reminder: float
    """How long before a turn runs out."""
    idle_lobby: float
    idle_game: float
    """With no person acting for this long, the game pauses."""
    replace_paused: float
    """Anyone may replace a game that has been paused for this long."""


TIMINGS = {
    Pace.LIVE: Timing(90, 180, 30, idle_lobby=HOUR, idle_game=15 * MINUTE, replace_paused=HOUR),
    Pace.SLOW: Timing(DAY, DAY, 4 * HOUR, idle_lobby=2 * DAY, idle_game=3 * DAY, replace_paused=2 * DAY),
    Pace.OFF: Timing(None, None, 0, idle_lobby=2 * DAY, idle_game=3 * DAY, replace_paused=2 * DAY),
}
COPY_TIME = 30.0
PAUSED_LIFE = 14 * DAY
MISSES_TO_AWAY = 2

TABLES_PER_SERVER = 100
KNOCKS_PER_TABLE = 8
BOARD_DELETIONS = 3
"""How often a deleted board is put back before somebody has to act again."""

PRESSES_IN_HAND = 60
"""Commands and taps that one person may make in a burst. One comes back each second, and all with a move."""
PRESSES_AT_ONCE = 4


def in_words(seconds: float) -> str:
    """A length of time, in the largest unit that it is at least two of, or exactly an hour."""
    if seconds == HOUR:
        return "1 hour"
    for size, unit in ((DAY, "days"), (HOUR, "hours"), (MINUTE, "minutes")):
        if seconds >= 2 * size:
            return f"{round(seconds / size)} {unit}"
    return f"{max(2, round(seconds))} seconds"
