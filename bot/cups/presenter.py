"""What cups need from whatever shows them to people."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

from bot.cups.state import Cup, CupAnnouncement
from bot.engine.table.channel import Obstacle
from bot.engine.table.seat import Person


class Progress(NamedTuple):
    """What a cup's post shows that is not in its snapshot."""

    legs: Mapping[int, int]
    """The leg that each table still playing is in."""
    due: float | None
    """`Cup.due`, in Unix time."""


class CupPresenter(Protocol):
    """Shows cups. Each coroutine may raise `Undelivered` or `ChannelGone`, and is then safe to repeat."""

    def obstacle(self, cup: Cup) -> Obstacle | None:
        """What would keep tables from opening, as far as can be told without a request."""

    async def make_thread(self, cup: Cup, heat: int) -> int:
        """A thread for this table that is newer than any that the cup has for it."""

    async def call_to_table(self, cup: Cup, heat: int, players: Sequence[Person]) -> None: ...

    async def show(self, cup: Cup, progress: Progress) -> int | None:
        """Bring the post up to date. Returns its id if it had to be posted anew."""

    async def announce(self, cup: Cup, announcement: CupAnnouncement, progress: Progress) -> None: ...

    async def delete(self, cup: Cup, message: int) -> None: ...

    def doubt(self, cup: int) -> None:
        """Forget how the post was last shown, as it may have changed or is no longer needed."""
