"""Each server's defaults, and its data's end once the bot is removed."""

from collections.abc import Collection
from datetime import timedelta
from functools import partial
from typing import NamedTuple

from bot.storage.database import Database, Transaction

KEPT_AFTER_REMOVAL = timedelta(days=30)


class Defaults(NamedTuple):
    pace: str = "live"
    odds: bool | None = None
    threads: bool = False


async def defaults(db: Database, server: int) -> Defaults:
    for pace, odds, threads in await db.rows("SELECT pace, odds, threads FROM servers WHERE id = ?", server):
        return Defaults(pace, None if odds is None else bool(odds), bool(threads))
    return Defaults()


async def set_defaults(db: Database, server: int, chosen: Defaults) -> None:
    await db.write("REPLACE INTO servers VALUES (?, ?, ?, ?, NULL)", server, *chosen)


async def mark_removed(db: Database, server: int, now: float) -> None:
    await db.write("UPDATE servers SET removed_at = ? WHERE id = ? AND removed_at IS NULL", now, server)


async def mark_present(db: Database, server: int) -> None:
    await db.write("UPDATE servers SET removed_at = NULL WHERE id = ?", server)


async def _take_roll(db: Database, present: Collection[int], now: float) -> None:
    """Catch up with the removals and returns that happened while the bot was down."""
    for server, removed_at in await db.rows("SELECT id, removed_at FROM servers"):
        if server in present and removed_at is not None:
            await mark_present(db, server)
        elif server not in present and removed_at is None:
            await mark_removed(db, server, now)


async def purge(db: Database, present: Collection[int], now: float) -> None:
    """Delete all about the servers that removed the bot long enough ago."""
    await _take_roll(db, present, now)
    cutoff = now - KEPT_AFTER_REMOVAL.total_seconds()
    gone = [server for (server,) in await db.rows("SELECT id FROM servers WHERE removed_at <= ?", cutoff)]
    for server in gone:
        # A few games at a time, so that no table waits long for its own transaction.
        while await db.value("SELECT 1 FROM games WHERE server = ? LIMIT 1", server):
            await db.write(
                "DELETE FROM games WHERE id IN (SELECT id FROM games WHERE server = ? LIMIT 20)", server
            )
        await db.transact(partial(_delete, server))
    if gone:
        await db.scrub()


def _delete(server: int, transaction: Transaction) -> None:
    transaction.execute("DELETE FROM careers WHERE server = ?", (server,))
    transaction.execute("DELETE FROM ratings WHERE server = ?", (server,))
    transaction.execute("DELETE FROM servers WHERE id = ?", (server,))
    transaction.execute(
        "DELETE FROM always_best WHERE NOT EXISTS (SELECT 1 FROM appearances WHERE user = always_best.user)"
    )
