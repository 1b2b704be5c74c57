"""Loading, changing and saving whatever is stored whole as a snapshot: a table, or a cup."""

import logging
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable, Iterable, MutableMapping
from contextlib import suppress
from functools import partial
from typing import ClassVar, Generic, Protocol, TypeVar

from bot.engine.refusals import NoGame, Reason, Refused
from bot.engine.snapshots import Unreadable
from bot.runtime.locks import Locks
from bot.runtime.memory import expiring
from bot.runtime.tasks import Tasks
from bot.scheduling.clock import Clock
from bot.scheduling.scheduler import AT_ONCE, Schedule
from bot.storage import snapshots
from bot.storage.database import Database, Transaction
from bot.storage.snapshots import Stored

log = logging.getLogger(__name__)

CACHE = 120.0, 2000
"""For how many seconds each is kept after a save, and how many are, to spare the next change a read."""


class Numbered(Protocol):
    """Anything that knows its row."""

    @property
    def id(self) -> int: ...


T = TypeVar("T", bound=Numbered)


class Store(ABC, Generic[T]):
    """Loads and saves one kind of snapshot. The database has them all, so an idle one takes no memory."""

    kind: ClassVar[str]
    """Such as "game", whose rows are in `games`."""
    gone: ClassVar[Reason]
    damaged: ClassVar[Reason]
    cleared: ClassVar[tuple[str, ...]]
    """The columns that would still draw attention to a row that is set aside."""

    def __init__(self, db: Database, clock: Clock) -> None:
        self._db, self.clock, self._table = db, clock, f"{self.kind}s"
        self._just_saved: MutableMapping[int, T] = expiring(*CACHE)
        """Only saves fill it, under the row's lock, so it is never behind the database."""

    async def load(self, row: int) -> T:
        if item := self._just_saved.get(row):
            return item
        stored = await snapshots.read(self._db, self._table, row)
        if not stored or stored.set_aside:
            raise NoGame(self.damaged if stored else self.gone)
        try:
            return await self._read(row, stored)
        except Unreadable:
            log.error(
                "%s %d: its snapshot can't be read, so it is set aside until the next start", self.kind, row
            )
            await snapshots.set_aside(self._db, self._table, row, self.cleared)
            raise NoGame(self.damaged) from None

    async def load_each(self, rows: Iterable[int]) -> AsyncIterator[T]:
        """Load several, passing over any that is gone or can't be read."""
        for row in rows:
            with suppress(NoGame):
                yield await self.load(row)

    async def save(self, before: T, item: T) -> T:
        """Write it in one transaction, stamped with the clock."""
        if self._can_wait(before, item):
            self._just_saved[item.id] = item
            return item
        self._just_saved.pop(item.id, None)
        write = partial(self._write, before, item, self.clock.now(), self.clock.unix_time())
        saved = self._just_saved[item.id] = await self._db.transact_in_group(write)
        return saved

    async def recover(self) -> None:
        """Take the clock on to the last save, and try again what was set aside, as it may be repaired."""
        self.clock.stop(at=max(self.clock.now(), await snapshots.last_saved(self._db, self._table)))
        for row in await snapshots.those_set_aside(self._db, self._table):
            stored = await snapshots.read(self._db, self._table, row)
            assert stored
            with suppress(Unreadable):
                item = await self._read(row, stored)
                await self.save(item, await self._restored(item))
                log.info("%s %d: it can be read again", self.kind, row)

    async def stored_due(self, row: int) -> float | None:
        return await snapshots.due(self._db, self._table, row)

    def _can_wait(self, before: T, item: T) -> bool:
        """Whether a change is harmless to lose, and so is written only with the next."""
        return False

    @abstractmethod
    def next_due(self, item: T) -> float | None:
        """When the scheduler must next attend to it."""

    @abstractmethod
    async def _read(self, row: int, stored: Stored) -> T:
        """Decode a snapshot of any version, or raise `Unreadable`."""

    @abstractmethod
    def _write(self, before: T, item: T, now: float, date: float, transaction: Transaction) -> T:
        """Write its row and whatever follows from the change, and return it. `date` is in Unix time."""

    @abstractmethod
    async def _restored(self, item: T) -> T:
        """Fit one that was set aside back in. Its channel may have been taken meanwhile."""


class Updater(Generic[T]):
    """Loads, changes and saves a snapshot under its lock. Nothing in here waits for Discord."""

    def __init__(self, store: Store[T], schedule: Schedule, tasks: Tasks) -> None:
        self._store, self._schedule, self._clock, self._tasks = store, schedule, store.clock, tasks
        self._locks = Locks()
        self.listeners: list[Callable[[T, T], None]] = []
        """Each is given what was there before a change, and what was saved. A crash can come in between."""

    def admit(self) -> None:
        """Let the current task finish even if the bot is stopped meanwhile, or refuse if it already is."""
        if not self._tasks.protect_current():
            raise Refused(Reason.RESTARTING)

    async def update(self, row: int, change: Callable[[T], T]) -> T:
        self.admit()
        async with self._locks[row]:
            before = await self._store.load(row)
            if (item := change(before)) == before:
                return before
            item = await self._save(before, item)
        for listener in self.listeners:
            listener(before, item)
        return item

    async def correct_row(self, row: int) -> None:
        """Save a row again if its deadline is not its snapshot's, as when an earlier release wrote it."""
        self.admit()
        async with self._locks[row]:
            item = await self._store.load(row)
            if await self._store.stored_due(row) != self._store.next_due(item):
                await self._save(item, item)

    async def _save(self, before: T, item: T) -> T:
        with self._clock.saving():
            item = await self._store.save(before, item)
        if (due := self._store.next_due(item)) is not None and due != AT_ONCE:
            self._schedule.check_by(due)
        return item
