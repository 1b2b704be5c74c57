"""Why a cup says no. The words for each reason are in `cogs/cups/refusals.py`."""

from enum import Enum, auto


class CupReason(Enum):
    """What stood in the way."""

    NO_CUP = auto()
    GONE = auto()
    OVER = auto()
    CUP_HERE = auto()

    FULL = auto()
    ALREADY_IN = auto()
    NOT_IN = auto()
    REMOVED = auto()
    LAST_ROUND = auto()

    NOT_ORGANISER = auto()
    ALREADY_STARTED = auto()
    TOO_FEW = auto()
    NO_ROOM = auto()
    NOT_AN_ENTRANT = auto()


class CupRefused(Exception):
    """A request that changed nothing."""

    def __init__(self, reason: CupReason) -> None:
        super().__init__(reason.name)
        self.reason = reason
