"""What the engine needs from whatever shows its tables to people."""

from typing import Protocol

from bot.engine.delivery.batch import Batch
from bot.engine.delivery.state import TableView


class Presenter(Protocol):
    """Shows tables. Each coroutine may raise `Undelivered` or `ChannelGone`, and is then safe to repeat."""

    async def show(self, batch: Batch) -> None:
        """Send what is pending, in the order in which people should see it."""

    def should_repost(self, table: TableView) -> bool:
        """Whether the board is buried, or too old to edit."""

    async def wait_to_call(self, table: TableView) -> None:
        """Wait until the last call is gone, and this task's next one would hold up no other's board."""

    async def has_left(self, table: TableView, user: int) -> bool:
        """Whether a person is known to have left the server."""

    def warn_host(self, table: TableView) -> None:
        """Let the host know, by another way, that the table is blocked."""
