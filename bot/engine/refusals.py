"""Why the engine says no. The words for each reason are in `cogs/ui/refusals.py`."""

from enum import Enum, auto
from typing import Any


class Reason(Enum):
    """What stood in the way. A move that breaks a rule of the game raises `IllegalMove` instead."""

    RESTARTING = auto()
    NO_GAME_HERE = auto()
    GAME_GONE = auto()
    GAME_DAMAGED = auto()
    GAME_OVER = auto()
    NO_FINISHED_GAME = auto()

    SERVER_FULL = auto()
    LOBBY_HERE = auto()
    RACE_HERE = auto()
    PAUSED_RACE_HERE = auto()

    NOT_STARTED = auto()
    ALREADY_STARTED = auto()
    TOO_FEW = auto()
    TABLE_FULL = auto()
    NO_COMPUTER = auto()
    ALREADY_INVITED = auto()
    INVITED_LATELY = auto()
    NOBODY_TO_INVITE = auto()

    NOT_SEATED = auto()
    ALREADY_SEATED = auto()
    ALREADY_LEFT = auto()
    REMOVED = auto()
    NO_SEAT_TO_TAKE = auto()
    NOBODY_TO_ASK = auto()
    TOO_MANY_WAITING = auto()
    REQUEST_CLOSED = auto()
    SEAT_TAKEN = auto()

    NOT_HOST = auto()
    HOST_STARTS = auto()
    NOT_HOST_OR_MODERATOR = auto()
    NO_HOST = auto()
    REMOVING_SELF = auto()
    REMOVING_COMPUTER = auto()
    ALREADY_REMOVED = auto()
    STILL_PLAYING = auto()
    VOTE_NOT_PLAYING = auto()
    ALREADY_VOTED = auto()
    NO_REMATCH = auto()

    BLOCKED = auto()
    PAUSED = auto()
    ALREADY_PAUSED = auto()
    OUT_OF_TIME = auto()
    TURN_OVER = auto()
    NOT_YOUR_TURN = auto()
    REWARDS_FIRST = auto()
    LEG_SETTLED = auto()
    NO_REWARD = auto()
    NOTHING_TO_COPY = auto()
    ODDS_OFF = auto()
    ALREADY_SHARED = auto()

    TOO_LATE_TO_PICK = auto()
    NO_CUP = auto()
    CUP_GONE = auto()
    CUP_DAMAGED = auto()
    CUP_OVER = auto()
    CUP_HERE = auto()
    WEEKLY_CUP_HERE = auto()

    CUP_FULL = auto()
    ALREADY_IN_CUP = auto()
    NOT_IN_CUP = auto()
    REMOVED_FROM_CUP = auto()
    LAST_ROUND = auto()

    NOT_ORGANISER = auto()
    CUP_STARTED = auto()
    TOO_FEW_ENTRANTS = auto()
    NO_ROOM_FOR_CUP = auto()
    NOT_AN_ENTRANT = auto()


class Refused(Exception):
    """A request that changed nothing, with a `Reason` and its values, or a cog's own sentence."""

    def __init__(self, reason: Reason | str, **values: Any) -> None:
        super().__init__(reason.name if isinstance(reason, Reason) else reason)
        self.reason, self.values = reason, values


class NoGame(Refused):
    """There is no such game or cup, or it can't be read."""
