"""What a table's channel has been shown, and what it is yet to be."""

from dataclasses import dataclass, field, replace
from typing import Annotated, NewType

from pydantic import Field

from bot.engine.table.state import Table
from bot.scheduling.clock import noticeably_apart


@dataclass(frozen=True, slots=True)
class TurnCall:
    """The line under the board that pinged whoever is to move."""

    turn_serial: Annotated[int, Field(alias="wait")]
    reminder: bool
    seats: tuple[int, ...] = ()
    deadline: float | None = None
    message: int | None = None

    def says(self, seats: tuple[int, ...], deadline: float | None) -> bool:
        return seats == self.seats and not noticeably_apart(deadline, self.deadline)


@dataclass(slots=True)
class Posted:
    """A table's messages, with their deadlines in Unix time. Each batch works on a copy."""

    revision: int = 0
    board: int | None = None
    deadline: float | None = None
    call: TurnCall | None = None
    last_call: int | None = None
    """One whose deletion has begun. The next must not be posted beside it."""
    receipts: tuple[int, ...] = ()
    last_receipt: int | None = None
    """The message above the finale that is kept for the last leg's receipt."""
    notices: dict[int, int] = field(default_factory=dict)
    """By the notices' numbers. Each message goes when its notice no longer holds."""


@dataclass(frozen=True, slots=True)
class SavedTable(Table):
    """A table together with its delivery, as its snapshot has it. The pure changes see only the table."""

    revision: int = 1
    """Goes up whenever the board would look different."""
    repost: int = 0
    """The latest revision that has to be a new message."""
    deletions: int = 0
    """How often the board was deleted since a player last acted."""
    posted: Posted = field(default_factory=Posted)

    @property
    def unsent(self) -> bool:
        return self.board_due or self.notices.keys() != self.posted.notices.keys() or self.call_due

    @property
    def board_due(self) -> bool:
        return self.revision > self.posted.revision

    @property
    def repost_due(self) -> bool:
        return self.repost > self.posted.revision

    @property
    def call_due(self) -> bool:
        return bool(self.called) and (not self.posted.call or self.call_spent)

    @property
    def call_spent(self) -> bool:
        """Whether the call's turn is over, or it has to make way for its reminder."""
        call = self.posted.call
        return call is not None and (call.turn_serial, call.reminder) < self.timers.turn

    @property
    def concluded(self) -> bool:
        """Whether it is over, and its channel has been told so, or can't be."""
        return not self.is_open and (not self.unsent or self.failures is not None)

    def redrawn(self, *, anew: bool = False) -> "SavedTable":
        return replace(self, revision=self.revision + 1, repost=self.revision + 1 if anew else self.repost)

    def seen_by(self, user: int | None = None) -> "TableView":
        """The table with no face-down card but this person's own."""
        seat = None if user is None else self.seat_of(user)
        race = self.race and replace(self.race, game=self.view(seat))
        return TableView(replace(self, race=race, unsaved=()))


TableView = NewType("TableView", SavedTable)
"""A table with its secrets taken out. The engine hands out nothing else, and messages take nothing else."""
