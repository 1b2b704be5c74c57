"""Every time and limit that players are told about."""

from enum import StrEnum
from typing import NamedTuple

MINUTE, HOUR, DAY = 60.0, 3600.0, 86400.0


class Pace(StrEnum):
    """How long a turn may take."""

    QUICK = "quick"
    LIVE = "live"
    SLOW = "slow"
    OFF = "off"


class Timing(NamedTuple):
    """What a pace means, in seconds."""

    turn: float | None
    first_game_turn: float | None
    reminder: float
    """How long before a turn runs out; 0 for no reminder."""
    usual_turn: float | None
    """A guess at what a person takes, from which the lobby tells the length of the race."""
    idle_lobby: float
    idle_game: float
    """With no person acting for this long, the game pauses."""
    replace_paused: float
    """Anyone may replace a game that has been paused for this long."""
    absent_host: float
    """Anyone in a lobby may start the race once its host has done nothing for this long."""
    self_start: float | None = None
    """A lobby starts itself this long after its third person sat down, or when it is full."""


_IN_ONE_SITTING = {
    "idle_lobby": HOUR,
    "idle_game": 15 * MINUTE,
    "replace_paused": HOUR,
    "absent_host": 10 * MINUTE,
}
_OVER_DAYS = {
    "idle_lobby": 2 * DAY,
    "idle_game": 3 * DAY,
    "replace_paused": 2 * DAY,
    "absent_host": DAY,
    "self_start": DAY,
}
TIMINGS = {
    Pace.QUICK: Timing(20, 40, reminder=0, usual_turn=8, **_IN_ONE_SITTING),
    Pace.LIVE: Timing(90, 180, reminder=30, usual_turn=20, **_IN_ONE_SITTING),
    Pace.SLOW: Timing(DAY, DAY, reminder=4 * HOUR, usual_turn=4 * HOUR, **_OVER_DAYS),
    Pace.OFF: Timing(None, None, reminder=0, usual_turn=None, **_OVER_DAYS),
}
HOST_REMINDER = 3 * MINUTE
"""A lobby that could start, and won't by itself, pings a host who has done nothing for this long."""
COPY_TIME = 30.0
WORDS_CLOCK = 2
"""How many times as long someone gets who plays from the words instead of the picture."""
PAUSED_LIFE = 14 * DAY
MISSES_TO_AWAY = 2

TABLES_PER_SERVER = 100
LATECOMERS_PER_TABLE = 8
OTHER_LOG_LINES = 24
BOARD_DELETIONS = 3
"""How often a deleted board is put back before somebody has to act again."""
