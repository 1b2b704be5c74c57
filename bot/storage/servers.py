"""Each server's defaults, and its data's end once the bot is removed."""

from collections.abc import Collection
from datetime import timedelta
from functools import partial
from typing import NamedTuple

from bot.storage.database import Database, Transaction
from bot.storage.schema import tables_with

KEPT_AFTER_REMOVAL = timedelta(days=30)


class Defaults(NamedTuple):
    """What `/camel new` does unless it is told otherwise."""

    pace: str = "live"
    odds: bool | None = None
    threads: bool = False
    language: str | None = None


async def defaults(db: Database, server: int) -> Defaults:
    rows = await db.rows("SELECT pace, odds, threads, language FROM servers WHERE id = ?", server)
    for pace, odds, threads, language in rows:
        return Defaults(pace, None if odds is None else bool(odds), bool(threads), language)
    return Defaults()


async def set_defaults(db: Database, server: int, chosen: Defaults) -> None:
    await db.write(
        "INSERT INTO servers (pace, odds, threads, language, id) VALUES (?, ?, ?, ?, ?)"
        " ON CONFLICT (id) DO UPDATE SET (pace, odds, threads, language) ="
        " (excluded.pace, excluded.odds, excluded.threads, excluded.language)",
        *chosen,
        server,
    )


async def add(db: Database, server: int) -> bool:
    """False if it was there already."""
    insert = "INSERT OR IGNORE INTO servers (id) VALUES (?)"
    return await db.transact(lambda transaction: transaction.execute(insert, (server,)).rowcount == 1)


async def mark_removed(db: Database, server: int, now: float) -> None:
    await db.write("UPDATE servers SET removed_at = ? WHERE id = ? AND removed_at IS NULL", now, server)


async def mark_present(db: Database, server: int) -> None:
    await db.write("UPDATE servers SET removed_at = NULL WHERE id = ?", server)


async def _reconcile(db: Database, present: Collection[int], now: float) -> None:
    """Catch up with the removals and returns that happened while the bot was down."""
    for server, removed_at in await db.rows("SELECT id, removed_at FROM servers"):
        if server in present and removed_at is not None:
            await mark_present(db, server)
        elif server not in present and removed_at is None:
            await mark_removed(db, server, now)


async def purge(db: Database, present: Collection[int], now: float) -> bool:
    """Delete all about the servers that removed the bot long enough ago. False if there were none."""
    await _reconcile(db, present, now)
    cutoff = now - KEPT_AFTER_REMOVAL.total_seconds()
    gone = [server for (server,) in await db.rows("SELECT id FROM servers WHERE removed_at <= ?", cutoff)]
    for server in gone:
        await db.write(
            "DELETE FROM preferences WHERE user IN (SELECT user FROM preferences"
            " JOIN appearances USING (user) JOIN games ON id = game"
            " GROUP BY user HAVING min(server) = ? AND max(server) = ?)",
            server,
            server,
        )
        # A few games at a time, so that no table waits long for its own transaction.
        while await db.value("SELECT 1 FROM games WHERE server = ? LIMIT 1", server):
            await db.write(
                "DELETE FROM games WHERE id IN (SELECT id FROM games WHERE server = ? LIMIT 20)", server
            )
        await db.transact(partial(_delete, server))
    return bool(gone)


def _delete(server: int, transaction: Transaction) -> None:
    for table in tables_with(transaction, "server"):
        transaction.execute(f"DELETE FROM {table} WHERE server = ?", (server,))
    transaction.execute("DELETE FROM servers WHERE id = ?", (server,))
