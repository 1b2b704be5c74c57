"""What the engine needs from whatever shows its tables to people."""

from typing import Protocol

from bot.engine.table import Notice, Table
from bot.game.record import Record
from bot.players.review import Review


class Unreachable(Exception):
    """Nothing got through, and later it may. The text is a cause that fits after "because"."""


class ShutOut(Unreachable):
    """Nothing will get through until somebody changes something."""


class ChannelGone(Unreachable):
    pass


class Audience(Protocol):
    async def tell(self, table: Table, notice: Notice) -> None: ...

    async def show(self, table: Table) -> int:
        """Edit or post the board, as `table.redraw` asks, and return its id."""

    async def take_away(self, table: Table, board: int) -> None:
        """Remove a board that has been replaced. Never fails."""

    async def raise_alarm(self, table: Table) -> None:
        """Let someone know, by another way, that the table is shut out. Never fails."""

    async def has_left(self, table: Table, user: int) -> bool:
        """Whether a person is known to have left the server. Never fails."""

    async def recap(self, table: Table, record: Record, review: Review) -> None: ...
