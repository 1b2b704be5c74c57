"""What the engine needs from whatever shows its tables to people. Deadlines here are in Unix time."""

from typing import NamedTuple, Protocol

from bot.engine.table.channel import Obstacle
from bot.engine.table.notices import Announcement, Recap, Receipt, Replay
from bot.engine.table.state import TableView
from bot.game.record import Record


class Undelivered(Exception):
    """A message did not get through, and later it may."""

    def __init__(self, obstacle: Obstacle, retry_after: float | None = None) -> None:
        super().__init__(" ".join((obstacle.cause, *obstacle.missing)))
        self.obstacle, self.retry_after = obstacle, retry_after


class ChannelGone(Exception):
    """There is nowhere left to post."""


class Sent(NamedTuple):
    """A new message, and the one that it is shown as a reply to."""

    message: int
    reply_to: int | None = None


class Presenter(Protocol):
    """Shows tables. Each coroutine may raise `Undelivered` or `ChannelGone`, and is then safe to repeat."""

    async def show_receipt(self, table: TableView, notice: Receipt) -> int:
        """Turn the board into the receipt or, failing that, post it. Returns its id."""

    async def show_board(self, table: TableView, deadline: float | None, *, anew: bool) -> int:
        """Edit the board, or post it anew if that is asked for or needed. Returns its id."""

    async def call(self, table: TableView, deadline: float | None) -> Sent:
        """Ping whoever is to move."""

    async def correct_call(self, table: TableView, message: int, deadline: float | None) -> bool:
        """False if it can't be edited."""

    async def announce(self, table: TableView, number: int, notice: Announcement) -> int | None:
        """Returns the id of the message, if it is in the table's channel."""

    async def recap(self, table: TableView, notice: Recap | Replay, record: Record) -> None: ...

    async def has_left(self, table: TableView, user: int) -> bool:
        """Whether a person is known to have left the server."""

    async def remove_strays(self, table: TableView) -> None:
        """Delete what was posted just before a crash, and would now be doubled. It never raises."""

    def remove(self, table: TableView, message: int) -> None:
        """Delete a message, in the background."""

    def warn_host(self, table: TableView) -> None:
        """Let the host know, by another way, that the table is blocked."""
