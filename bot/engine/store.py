"""Loading, changing and saving whatever is stored whole as a snapshot: a table, or a cup."""

import logging
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable, Iterable, MutableMapping
from contextlib import suppress
from functools import partial
from typing import ClassVar, Generic, Protocol, TypeVar

from bot.engine.refusals import NoGame, Reason, Refused
from bot.engine.table.state import Place
from bot.runtime.locks import Locks
from bot.runtime.memory import expiring
from bot.scheduling.scheduler import AT_ONCE, Scheduler
from bot.storage import snapshots
from bot.storage.database import Transaction
from bot.storage.snapshots import Stored

log = logging.getLogger(__name__)

_UNREADABLE = ValueError, LookupError, TypeError, AttributeError
"""What decoding a damaged snapshot raises."""
CACHE = 120.0, 2000
"""For how many seconds each is kept after a save, and how many are, to spare the next change a read."""


class Numbered(Protocol):
    """Anything that knows its row."""

    @property
    def id(self) -> int: ...


T = TypeVar("T", bound=Numbered)


class Store(ABC, Generic[T]):
    """Keeps one kind of snapshot. An idle one takes no memory, and nothing in here waits for Discord."""

    kind: ClassVar[str]
    """Such as "game", whose rows are in `games`."""
    first_phase: ClassVar[str]
    deadlines: ClassVar[tuple[str, ...]]
    """The columns that draw attention to a row."""
    taken: ClassVar[Reason]
    gone: ClassVar[Reason]
    damaged: ClassVar[Reason]

    def __init__(self, scheduler: Scheduler) -> None:
        self._db, self.clock, self.tasks = scheduler.db, scheduler.clock, scheduler.tasks
        self.schedule = scheduler.add(self.kind, dated="due_date" in self.deadlines)
        self._table, self._locks = f"{self.kind}s", Locks()
        self._just_saved: MutableMapping[int, T] = expiring(*CACHE)
        """Only saves fill it, under the row's lock, so it is never behind the database."""
        self.listeners: list[Callable[[T, T], None]] = []
        """Each is given what was there before a change, and what was saved. A crash can come in between."""

    def admit(self) -> None:
        """Let the current task finish even if the bot is stopped meanwhile, or refuse if it already is."""
        if not self.tasks.protect_current():
            raise Refused(Reason.RESTARTING)

    async def add(self, place: Place, make: Callable[[int], T]) -> T:
        """Claim a channel for a new one. `make` is given its id."""
        return await self._db.transact(
            partial(self._add, place, make, self.clock.now(), self.clock.unix_time())
        )

    async def load(self, row: int) -> T:
        if item := self._just_saved.get(row):
            return item
        stored = await snapshots.read(self._db, self._table, row)
        if not stored or stored.set_aside:
            raise NoGame(self.damaged if stored else self.gone)
        try:
            return await self._read(row, stored)
        except _UNREADABLE:  # Its text is left out, as it would quote the face-down cards.
            log.error(
                "%s %d: its snapshot can't be read, so it is set aside until the next start", self.kind, row
            )
            await snapshots.set_aside(self._db, self._table, row, self.deadlines)
            raise NoGame(self.damaged) from None

    async def load_each(self, rows: Iterable[int]) -> AsyncIterator[T]:
        """Load several, passing over any that is gone or can't be read."""
        for row in rows:
            with suppress(NoGame):
                yield await self.load(row)

    async def update(self, row: int, change: Callable[[T], T]) -> T:
        self.admit()
        async with self._locks[row]:
            before = await self.load(row)
            if (item := change(before)) == before:
                return before
            item = await self.save(before, item)
        for listener in self.listeners:
            listener(before, item)
        return item

    async def correct_row(self, row: int) -> None:
        """Save a row again if its deadline is not its snapshot's, as when an earlier release wrote it."""
        self.admit()
        async with self._locks[row]:
            item = await self.load(row)
            if await snapshots.due(self._db, self._table, row) != self.next_due(item):
                await self.save(item, item)

    async def save(self, before: T, item: T) -> T:
        """Write it in one transaction, stamped with the clock."""
        if not self._can_wait(before, item):
            self._just_saved.pop(item.id, None)
            write = partial(self._write, before, item, self.clock.now(), self.clock.unix_time())
            with self.clock.saving():
                item = await self._db.transact_in_group(write)
        self._just_saved[item.id] = item
        if (due := self.next_due(item)) is not None and due != AT_ONCE:
            self.schedule.check_by(due)
        return item

    async def recover(self) -> None:
        """Take the clock on to the last save, and try again what was set aside, as it may be repaired."""
        self.clock.stop(at=max(self.clock.now(), await snapshots.last_saved(self._db, self._table)))
        for row in await snapshots.those_set_aside(self._db, self._table):
            stored = await snapshots.read(self._db, self._table, row)
            assert stored
            with suppress(*_UNREADABLE):
                item = await self._read(row, stored)
                await self.save(item, await self._restored(item))
                log.info("%s %d: it can be read again", self.kind, row)

    def _add(
        self, place: Place, make: Callable[[int], T], now: float, date: float, transaction: Transaction
    ) -> T:
        if not (
            row := snapshots.add(transaction, self._table, place.server, place.channel, self.first_phase)
        ):
            raise Refused(self.taken)
        return self._write(None, make(row), now, date, transaction)

    def _can_wait(self, before: T, item: T) -> bool:
        """Whether a change is harmless to lose, and so is written only with the next."""
        return False

    @abstractmethod
    def next_due(self, item: T) -> float | None:
        """When the scheduler must next attend to it."""

    @abstractmethod
    async def _read(self, row: int, stored: Stored) -> T:
        """Decode a snapshot of any version."""

    @abstractmethod
    def _write(self, before: T | None, item: T, now: float, date: float, transaction: Transaction) -> T:
        """Write its row and whatever follows from the change, and return it. `date` is in Unix time."""

    @abstractmethod
    async def _restored(self, item: T) -> T:
        """Fit one that was set aside back in. Its channel may have been taken meanwhile."""
