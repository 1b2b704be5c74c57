"""The open database: one connection that writes, and one that reads only what is committed."""

import asyncio
import sqlite3
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import aiosqlite

from bot.storage.errors import ErrorKind, StorageError, storage_errors
from bot.storage.files import SIZE_QUERY
from bot.storage.migrate import migrate

T = TypeVar("T")

Transaction = sqlite3.Connection
_Waiting = tuple[Callable[[Transaction], Any], Future[Any]]

LOCK_WAIT = 1.0
"""Seconds to wait for another program's lock. Every table queues behind it, so it is short."""
SCRUB_WAIT = 0.05
"""Seconds that `empty_log` waits for readers: enough for a query, and no stall during a backup."""
QUICK_VACUUM = 16_000_000
"""Bytes that can be rewritten while moves wait. A bigger file is rewritten at the next start."""


class Database:
    """Runs queries through aiosqlite, and each transaction whole on a thread of its own.

    Through aiosqlite, each of its statements would wait its turn on a busy event loop, and every other
    table's move would wait behind them all.
    """

    _reader: aiosqlite.Connection
    _writer: sqlite3.Connection
    _thread: ThreadPoolExecutor

    def __init__(self, path: Path) -> None:
        self.path = path
        self.write_error: ErrorKind | None = None
        """Why the latest write failed. None once something has been saved again."""
        self.damage_seen = asyncio.Event()
        """Set when a read or a write meets a damaged page."""
        self._open = False
        self._waiting = deque[_Waiting]()

    async def open(self) -> None:
        self._thread = ThreadPoolExecutor(1, "database")
        self._writer = await self._on_thread(self._connect_writer)
        self._reader = await aiosqlite.connect(self.path, timeout=LOCK_WAIT)
        self._open = True
        with suppress(StorageError):  # Games can go on without it, and the next start tries again.
            if await self.note("vacuum"):
                await self.transact(_vacuum)
                await self.empty_log()

    async def close(self) -> None:
        if self._open:
            self._open = False
            await self._reader.close()
            await self._on_thread(self._writer.close)
            self._thread.shutdown()

    async def transact(self, work: Callable[[Transaction], T]) -> T:
        """Commit all of `work` or none of it. It runs on the writer's thread."""
        with self._in_use():
            return await self._on_thread(lambda: self._commit(work))

    async def transact_in_group(self, work: Callable[[Transaction], T]) -> T:
        """As `transact`, in one commit with all that wait. It runs again if another of them fails."""
        with self._in_use():
            self._waiting.append((work, done := Future[T]()))
            self._thread.submit(self._commit_waiting)
            return await asyncio.wrap_future(done)

    async def write(self, sql: str, *values: object) -> None:
        # Fetched, as a statement with a row left in it would block every later commit.
        await self.transact(lambda transaction: transaction.execute(sql, values).fetchall())

    async def update(self, table: str, row: int, /, **columns: object) -> None:
        await self.transact(lambda transaction: update(transaction, table, row, **columns))

    async def rows(self, sql: str, *values: object) -> list[sqlite3.Row]:
        with self._in_use(), storage_errors():
            return list(await self._reader.execute_fetchall(sql, values))

    async def column(self, sql: str, *values: object) -> list[Any]:
        """The first column of every row."""
        return [row[0] for row in await self.rows(sql, *values)]

    async def value(self, sql: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        rows = await self.rows(sql, *values)
        return rows[0][0] if rows else None

    async def number(self, sql: str, *values: object) -> int:
        """A count or an id, or 0 if there is none."""
        return int(await self.value(sql, *values) or 0)

    async def note(self, key: str) -> str | None:
        """One of the few facts that the bot keeps about itself."""
        note: str | None = await self.value("SELECT value FROM notes WHERE key = ?", key)
        return note

    async def set_note(self, key: str, value: str) -> None:
        await self.write("REPLACE INTO notes VALUES (?, ?)", key, value)

    async def vacuum(self) -> None:
        """Rewrite the file. Rows that SQLite has moved leave traces, which deleting them does not reach."""
        await self.set_note("vacuum", "due")
        if await self.value(SIZE_QUERY) <= QUICK_VACUUM:
            await self.transact(_vacuum)

    async def empty_log(self) -> bool:
        """Empty the write-ahead log, where deleted rows would linger. False if that can't be done yet."""

        def checkpoint(writer: Transaction) -> bool:
            writer.execute(f"PRAGMA busy_timeout = {SCRUB_WAIT * 1000:.0f}")
            try:
                [(busy, _, _)] = writer.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
            finally:
                writer.execute(f"PRAGMA busy_timeout = {LOCK_WAIT * 1000:.0f}")
            return not busy

        with suppress(StorageError):
            return await self.transact(checkpoint)
        return False

    def _connect_writer(self) -> sqlite3.Connection:
        migrate(self.path)
        writer = sqlite3.connect(self.path, timeout=LOCK_WAIT, isolation_level="IMMEDIATE")
        writer.executescript(
            """
            PRAGMA synchronous = FULL;  -- A move that was shown survives a power cut.
            PRAGMA fullfsync = ON;      -- On macOS too, where a plain sync stops at the drive's cache.
            PRAGMA secure_delete = ON;  -- What is deleted is overwritten.
            PRAGMA foreign_keys = ON;
            PRAGMA journal_size_limit = 16000000;  -- The log grows during a backup, and then shrinks.
            """
        )
        return writer

    def _commit_waiting(self) -> None:
        waiting = (self._waiting.popleft() for _ in range(len(self._waiting)))
        if group := [(work, done) for work, done in waiting if done.set_running_or_notify_cancel()]:
            self._commit_group(group)

    def _commit_group(self, group: Sequence[_Waiting]) -> None:
        try:
            results = self._commit(lambda transaction: [work(transaction) for work, _ in group])
        except Exception as error:
            if len(group) == 1:
                group[0][1].set_exception(error)
            else:
                for each in group:
                    self._commit_group([each])
        else:
            for (_, done), result in zip(group, results, strict=True):
                done.set_result(result)

    def _commit(self, work: Callable[[Transaction], T]) -> T:
        changes = self._writer.total_changes
        try:
            with storage_errors(), self._writer:
                result = work(self._writer)
        except StorageError as error:
            self.write_error = error.kind
            raise
        if self._writer.total_changes > changes:  # One that changes nothing succeeds on a full disk too.
            self.write_error = None
        return result

    async def _on_thread(self, job: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self._thread.submit(job))

    @contextmanager
    def _in_use(self) -> Iterator[None]:
        if not self._open:
            raise StorageError(ErrorKind.CLOSED)
        try:
            yield
        except StorageError as error:
            if error.kind is ErrorKind.DAMAGED:
                self.damage_seen.set()
            raise


def insert(transaction: Transaction, table: str, **columns: object) -> int | None:
    """Add a row, and return its id, or None if another row is in its way."""
    sql = f"INSERT OR IGNORE INTO {table} ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
    cursor = transaction.execute(sql, [*columns.values()])
    return cursor.lastrowid if cursor.rowcount else None


def update(transaction: Transaction, table: str, row: int, /, **columns: object) -> None:
    changes = ", ".join(f"{column} = ?" for column in columns)
    transaction.execute(f"UPDATE {table} SET {changes} WHERE id = ?", (*columns.values(), row))


def tables_with(transaction: Transaction, column: str) -> list[str]:
    """The tables that have this column. Deleting from these can't overlook a new table."""
    rows = transaction.execute(
        "SELECT t.name FROM sqlite_master AS t, pragma_table_info(t.name) AS c"
        " WHERE t.type = 'table' AND c.name = ?",
        (column,),
    )
    return [name for (name,) in rows]


def _vacuum(writer: Transaction) -> None:
    writer.executescript("VACUUM; DELETE FROM notes WHERE key = 'vacuum'")
