"""What the engine needs from whatever shows its tables to people."""

from dataclasses import dataclass, field, replace
from typing import Protocol

from bot.engine.delivery.state import SavedTable, TableView
from bot.scheduling.clock import Clock, noticeably_apart


@dataclass
class Batch:
    """One try at showing a table, which may change meanwhile. The presenter notes here what gets through."""

    table: TableView
    """With a copy of its `posted`, which the presenter keeps up to date."""
    clock: Clock
    allowed: float | None
    """How long the table waits once all is delivered."""
    seen: float
    """Any moves after so many have only just been made, so their rolls are worth animating."""
    may_call: bool
    told: set[int] = field(default_factory=set)
    """The notices that were sent, and left no message to delete later."""
    pause: float = 0
    """Seconds for which an animation plays, and the rest has to wait."""

    @property
    def deadline(self) -> float | None:
        """The deadline to show, in Unix time. A prompt call repeats the board's."""
        if self.table.timers.deadline is not None:
            return self.clock.to_unix(self.table.timers.deadline)
        if self.allowed is None:
            return None
        deadline, shown = self.clock.unix_time() + self.allowed, self.table.posted.deadline
        return deadline if self.table.board_due or noticeably_apart(deadline, shown) else shown

    def note_progress(self, table: SavedTable) -> SavedTable:
        return replace(table, posted=self.table.posted).without_notices(lambda n, notice: n in self.told)

    def note_success(self, table: SavedTable) -> SavedTable:
        """Start the clock, if the call is out too: the time that posting takes is not the player's."""
        table, timers, now = self.note_progress(table), table.timers, self.clock.now()
        if table.failures:
            table = replace(table, failures=None, timers=replace(timers, active_at=now))
        same_wait = (timers.turn, table.timing) == (self.table.timers.turn, self.table.timing)
        if (
            self.pause
            or table.call_due
            or not same_wait
            or timers.deadline is not None
            or self.allowed is None
        ):
            return table
        table = replace(table, timers=replace(table.timers, deadline=now + self.allowed))
        called_late = table.called and noticeably_apart(self.deadline, table.posted.deadline)
        return table.redrawn() if called_late else table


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
