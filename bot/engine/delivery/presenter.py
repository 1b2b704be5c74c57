"""What the engine needs from whatever shows its tables to people. Deadlines here are in Unix time."""

import asyncio
from typing import NamedTuple, Protocol

from bot.engine.delivery.state import Obstacle
from bot.engine.table.notices import Announcement, Receipt
from bot.engine.table.state import TableView


class Undelivered(Exception):
    """A message did not get through, and later it may."""

    def __init__(self, obstacle: Obstacle, retry_after: float | None = None) -> None:
        super().__init__(" ".join((obstacle.cause, *obstacle.missing)))
        self.obstacle, self.retry_after = obstacle, retry_after


class ChannelGone(Exception):
    """There is nowhere left to post."""


class Shown(NamedTuple):
    """A message, and for how many seconds its picture plays."""

    message: int
    seconds: float = 0


Removal = asyncio.Task[Undelivered | None]
"""A deletion under way. Its result is its failure."""


class Presenter(Protocol):
    """Shows tables. Each coroutine may raise `Undelivered` or `ChannelGone`, and is then safe to repeat."""

    async def show_receipt(self, table: TableView, notice: Receipt, *, live: bool) -> Shown:
        """Turn the board into the receipt or, failing that, post it. If `live`, its roll may be animated."""

    async def show_board(self, table: TableView, deadline: float | None, *, anew: bool, live: bool) -> Shown:
        """Edit the board, or post it anew if that is asked for or the edit is refused."""

    async def show_finale(self, table: TableView) -> tuple[int, Shown] | None:
        """Blank the board, and play the finish under it. Returns both, or None if it is not animated."""

    def should_repost(self, table: TableView) -> bool:
        """Whether the board is buried, or too old to edit."""

    async def call(self, table: TableView, deadline: float | None) -> int:
        """Ping whoever is to move. Returns the message's id."""

    @property
    def may_call(self) -> bool:
        """Whether a call could go now, without holding up another table's board."""

    async def wait_to_call(self) -> None:
        """Wait until this task may call."""

    async def correct_call(self, table: TableView, message: int, deadline: float | None) -> None:
        """Edit a call, if Discord allows it."""

    async def announce(self, table: TableView, name: str, notice: Announcement) -> int | None:
        """Tell people something, once under this name. Returns the id, if it is in the table's channel."""

    async def has_left(self, table: TableView, user: int) -> bool:
        """Whether a person is known to have left the server."""

    def remove(self, table: TableView, message: int) -> None:
        """Delete a message, in the background."""

    def remove_call(self, table: TableView, message: int) -> Removal:
        """Start one try at deleting a message, or return the try that has already started."""

    def warn_host(self, table: TableView) -> None:
        """Let the host know, by another way, that the table is blocked."""
