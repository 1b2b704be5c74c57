"""What keeps a message from getting through."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from pydantic import Field


class Cause(StrEnum):
    """Why a message can't be posted, or a cup can't start."""

    OUTAGE = "outage"
    BUG = "bug"
    PERMISSIONS = "permissions"
    NOT_IN_SERVER = "not in server"
    NOT_IN_THREAD = "not in thread"
    THREAD_LOCKED = "thread locked"
    TIMED_OUT = "timed out"
    REFUSED = "refused"
    BOARD_DELETED = "board deleted"
    TOO_MANY_THREADS = "too many threads"
    THREAD_NAME = "thread name"
    FEW_ENTRANTS = "entrants"
    NO_ROOM = "room"


@dataclass(frozen=True, slots=True)
class Obstacle:
    """A cause, with its details."""

    cause: Cause
    missing: tuple[str, ...] = ()
    """The permissions, if they are the cause."""

    @property
    def lasting(self) -> bool:
        """Whether it is likely to stay until somebody changes something."""
        return self.cause not in (Cause.OUTAGE, Cause.BUG)


@dataclass(frozen=True, slots=True)
class Failures:
    """A run of failures to post."""

    obstacle: Obstacle
    since: float
    count: Annotated[int, Field(alias="failures")]
    retry_at: float | None


class Undelivered(Exception):
    """A message did not get through, and later it may."""

    def __init__(self, cause: Cause, missing: tuple[str, ...] = (), retry_after: float | None = None) -> None:
        super().__init__(" ".join((cause, *missing)))
        self.obstacle, self.retry_after = Obstacle(cause, missing), retry_after


class ChannelGone(Exception):
    """There is nowhere left to post."""
