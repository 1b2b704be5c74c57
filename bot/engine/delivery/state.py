"""What a table's channel is yet to be shown, and what it has been shown."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Annotated

from pydantic import Field

from bot.engine.table.notices import Notice


@dataclass(frozen=True, slots=True)
class Pending:
    """What is to be shown. Changes add to it, and it is saved with them."""

    revision: int = 1
    """Goes up whenever the board would look different."""
    repost: int = 0
    """The latest revision that has to be a new message."""
    notices: Mapping[int, Notice] = field(default_factory=dict)
    """In order, each under a number that is never used again."""
    notices_queued: int = 0
    spent: int = 0
    """Alerts up to this number have served: since then a person has moved, or the phase or host changed."""
    deletions: int = 0
    """How often the board was deleted since a player last acted."""

    def redrawn(self, *, anew: bool = False) -> "Pending":
        revision = self.revision + 1
        return replace(self, revision=revision, repost=revision if anew else self.repost)

    def adding(self, notice: Notice) -> "Pending":
        number = self.notices_queued + 1
        return replace(self, notices={**self.notices, number: notice}, notices_queued=number)

    def keeping(self, wanted: Callable[[Notice], bool]) -> "Pending":
        return replace(self, notices={n: notice for n, notice in self.notices.items() if wanted(notice)})


@dataclass(frozen=True, slots=True)
class TurnCall:
    """The line under the board that pinged whoever is to move."""

    turn_serial: Annotated[int, Field(alias="wait")]
    reminder: bool
    seats: tuple[int, ...] = ()
    deadline: float | None = None
    """As it shows it, in Unix time."""
    message: int | None = None
    withdrawn: bool = False
    """Its deletion has begun. It is remembered until the next call, which must not be posted beside it."""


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


IN_ONE_THREAD = (Cause.THREAD_LOCKED, Cause.NOT_IN_THREAD, Cause.BOARD_DELETED)
"""The causes that leave the other threads of a channel free."""


@dataclass(frozen=True, slots=True)
class Obstacle:
    """A cause, with its details."""

    cause: Cause
    missing: tuple[str, ...] = ()
    """The permissions, if they are the cause."""

    @property
    def lasting(self) -> bool:
        """It is likely to stay until somebody changes something."""
        return self.cause not in (Cause.OUTAGE, Cause.BUG)


@dataclass(frozen=True, slots=True)
class Failures:
    """A run of failures to post."""

    obstacle: Obstacle
    since: float
    count: Annotated[int, Field(alias="failures")]
    retry_at: float | None


@dataclass(frozen=True, slots=True)
class Posted:
    """The table's messages. Only the outbox changes this."""

    revision: int = 0
    board: int | None = None
    deadline: float | None = None
    """As the board shows it, in Unix time."""
    call: TurnCall | None = None
    receipts: tuple[int, ...] = ()
    last_receipt: int | None = None
    """The message above the finale that is kept for the last leg's receipt."""
    standing: Annotated[Mapping[int, int], Field(alias="requests")] = field(default_factory=dict)
    """By their numbers, the notices that stay while they hold: a request for a seat, or being away."""
    alerts: Mapping[int, int] = field(default_factory=dict)
    """By their numbers, the notices that go once they are spent."""
    failures: Annotated[Failures | None, Field(alias="trouble")] = None
