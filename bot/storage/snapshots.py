"""Rows that hold a snapshot, in any table with `phase`, `due`, `saved_at`, `version` and `snapshot`."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.storage import servers
from bot.storage.database import Database, Transaction, insert


class Stored(NamedTuple):
    """A snapshot as it is read back."""

    version: int
    snapshot: bytes
    set_aside: bool


def add(transaction: Transaction, table: str, server: int, channel: int, phase: str) -> int | None:
    """Claim a channel and an id, for the same transaction to fill the row. None if the channel is taken."""
    servers.remember(transaction, server)
    return insert(
        transaction, table, server=server, channel=channel, phase=phase, saved_at=0, version=0, snapshot=""
    )


async def read(db: Database, table: str, row: int) -> Stored | None:
    rows = await db.rows(
        f"SELECT version, CAST(snapshot AS BLOB), phase = 'unreadable' FROM {table} WHERE id = ?", row
    )
    return Stored(*rows[0]) if rows else None


async def set_aside(db: Database, table: str, row: int, cleared: Iterable[str]) -> None:
    """Free the channel of a row that can't be read, and keep its data for repair."""
    await db.update(table, row, phase="unreadable", **dict.fromkeys(cleared))


async def those_set_aside(db: Database, table: str) -> list[int]:
    return await db.column(f"SELECT id FROM {table} WHERE phase = 'unreadable'")


async def due(db: Database, table: str, row: int) -> float | None:
    moment: float | None = await db.value(f"SELECT due FROM {table} WHERE id = ?", row)
    return moment


async def last_saved(db: Database, table: str) -> float:
    return float(await db.value(f"SELECT max(saved_at) FROM {table}") or 0)
