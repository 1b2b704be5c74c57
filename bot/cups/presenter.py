"""What cups need from whatever shows them to people."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import NamedTuple, Protocol

from bot.cups.state import Cup, CupAnnouncement, Note
from bot.engine.obstacles import Obstacle
from bot.engine.table.seat import Person
from bot.engine.table.state import Place

Invite = Callable[[Place, int, str], Awaitable[None]]
"""Has people invited to a cup, given its place, id and language. It is safe to repeat."""


class Progress(NamedTuple):
    """What a cup's post shows that is not in its snapshot."""

    legs: Mapping[int, int]
    """The leg that each table still playing is in."""
    due: float | None
    """`Cup.due`, in Unix time, unless it stands still."""


class CupPresenter(Protocol):
    """Shows cups. Each coroutine may raise `Undelivered` or `ChannelGone`, and is then safe to repeat."""

    def obstacle(self, cup: Cup) -> Obstacle | None:
        """What would keep tables from opening, as far as can be told without a request."""

    async def make_thread(self, cup: Cup, heat: int) -> int:
        """A thread for this table that is newer than any that the cup has for it."""

    async def call_to_table(self, cup: Cup, heat: int, players: Sequence[Person]) -> None: ...

    async def show(self, cup: Cup, progress: Progress) -> int | None:
        """Bring the post up to date. Returns its id if it had to be posted anew."""

    async def tell_table(self, cup: Cup, heat: int, progress: Progress) -> Note:
        """Bring a thread's note up to date, and return it as it then is."""

    async def announce(self, cup: Cup, announcement: CupAnnouncement, progress: Progress) -> None: ...

    async def delete(self, cup: Cup, message: int) -> None: ...

    def forget_shown(self, cup: int) -> None:
        """Forget how its messages were last shown, as they may have changed or are no longer needed."""
