"""The open database: one connection that writes, and one that reads only what is committed."""

import asyncio
import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import aiosqlite

from bot.storage.errors import StorageError, plainly
from bot.storage.migrate import migrate

T = TypeVar("T")

Transaction = sqlite3.Connection

LOCK_WAIT = 1.0
"""Seconds to wait for another program's lock. Every table queues behind it, so it is short."""


class Database:
    _writer: aiosqlite.Connection
    _reader: aiosqlite.Connection

    def __init__(self, path: Path) -> None:
        self.path = path
        self._open = False

    async def open(self) -> None:
        await asyncio.to_thread(migrate, self.path)
        self._writer = await aiosqlite.connect(self.path, timeout=LOCK_WAIT, isolation_level="IMMEDIATE")
        self._reader = await aiosqlite.connect(self.path, timeout=LOCK_WAIT)
        self._open = True
        # FULL: a move that was shown survives a power cut. secure_delete: the forgotten are overwritten.
        await self._writer.executescript(
            "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
        )

    async def close(self) -> None:
        if self._open:
            self._open = False
            await self._reader.close()
            await self._writer.close()

    async def transact(self, work: Callable[[Transaction], T]) -> T:
        """All of `work` or none of it, in one trip to the writer's thread.

        aiosqlite's public calls take a trip each, and all tables would wait on a busy event loop for them.
        """
        self._require_open()
        connection = self._writer._conn

        def whole() -> T:
            with plainly(), connection:
                return work(connection)

        result: T = await self._writer._execute(whole)  # type: ignore[no-untyped-call]
        return result

    async def write(self, sql: str, *values: object) -> None:
        # Fetched, as a statement with a row left in it would block every later commit.
        await self.transact(lambda transaction: transaction.execute(sql, values).fetchall())

    async def rows(self, sql: str, *values: object) -> list[sqlite3.Row]:
        self._require_open()
        with plainly():
            return list(await self._reader.execute_fetchall(sql, values))

    async def value(self, sql: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        rows = await self.rows(sql, *values)
        return rows[0][0] if rows else None

    async def note(self, key: str) -> str | None:
        """One of the few facts that the bot keeps about itself."""
        note: str | None = await self.value("SELECT value FROM notes WHERE key = ?", key)
        return note

    async def set_note(self, key: str, value: str) -> None:
        await self.write("REPLACE INTO notes VALUES (?, ?)", key, value)

    async def scrub(self) -> bool:
        """Empty the write-ahead log, where deleted rows would linger. False if a reader still needs it."""
        checkpoint = "PRAGMA wal_checkpoint(TRUNCATE)"
        [(busy, _, _)] = await self.transact(lambda transaction: transaction.execute(checkpoint).fetchall())
        return not busy

    def _require_open(self) -> None:
        if not self._open:
            raise StorageError("the bot is restarting")
