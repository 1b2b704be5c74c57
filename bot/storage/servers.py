"""Each server's defaults, and deleting its data once the bot is removed."""

from collections.abc import Collection
from datetime import timedelta
from functools import partial
from typing import NamedTuple

from bot.storage.database import Database, Transaction, insert, tables_with

KEPT_AFTER_REMOVAL = timedelta(days=30)
_WAYS_TO_A_SERVER = {
    "server": "",
    "game": "JOIN games ON games.id = game",
    "cup": "JOIN cups ON cups.id = cup",
}


class Defaults(NamedTuple):
    """What a server's managers have set. `/camel new` can overrule the first four."""

    pace: str = "live"
    odds: bool | None = None
    threads: bool = False
    language: str | None = None
    timezone: str | None = None
    animation: bool = True


_COLUMNS = ", ".join(Defaults._fields)


async def defaults(db: Database, server: int) -> Defaults:
    rows = await db.rows(f"SELECT {_COLUMNS} FROM servers WHERE id = ?", server)
    for pace, odds, threads, language, timezone, animation in rows:
        return Defaults(
            pace, None if odds is None else bool(odds), bool(threads), language, timezone, bool(animation)
        )
    return Defaults()


async def set_defaults(db: Database, server: int, chosen: Defaults) -> None:
    await add(db, server)
    await db.update("servers", server, **chosen._asdict())


def remember(transaction: Transaction, server: int) -> bool:
    """Give a server its row, by which the purge finds its data. False if it was there already."""
    return bool(insert(transaction, "servers", id=server))


async def add(db: Database, server: int) -> bool:
    return await db.transact(partial(remember, server=server))


async def mark_removed(db: Database, server: int, now: float) -> None:
    await db.write("UPDATE servers SET removed_at = ? WHERE id = ? AND removed_at IS NULL", now, server)


async def mark_present(db: Database, server: int) -> None:
    await db.write("UPDATE servers SET removed_at = NULL WHERE id = ?", server)


async def purge(db: Database, present: Collection[int], now: float) -> bool:
    """Delete all about the servers that removed the bot long enough ago. False if there were none."""
    # First catch up with the removals and returns that happened while the bot was down.
    for server, removed_at in await db.rows("SELECT id, removed_at FROM servers"):
        if server in present and removed_at is not None:
            await mark_present(db, server)
        elif server not in present and removed_at is None:
            await mark_removed(db, server, now)
    cutoff = now - KEPT_AFTER_REMOVAL.total_seconds()
    gone = await db.column("SELECT id FROM servers WHERE removed_at <= ?", cutoff)
    for server in gone:
        last = not present and await db.value("SELECT count(*) FROM servers") == 1
        await db.transact(partial(_delete_preferences, server, last=last))
        # A few games at a time, so that no table waits long for its own transaction.
        while await db.value("SELECT 1 FROM games WHERE server = ? LIMIT 1", server):
            await db.write(
                "DELETE FROM games WHERE id IN (SELECT id FROM games WHERE server = ? LIMIT 20)", server
            )
        await db.transact(partial(_delete, server))
    return bool(gone)


def _delete_preferences(server: int, transaction: Transaction, *, last: bool) -> None:
    """Delete the preferences of people with no other server. `last` includes those with none at all."""
    ties = " UNION ALL ".join(
        f"SELECT server FROM {table} {join} WHERE user = preferences.user"
        for column, join in _WAYS_TO_A_SERVER.items()
        for table in {*tables_with(transaction, "user")} & {*tables_with(transaction, column)}
    )
    transaction.execute(
        f"DELETE FROM preferences WHERE (SELECT ifnull(min(server = ?), ?) FROM ({ties}))", (server, last)
    )


def _delete(server: int, transaction: Transaction) -> None:
    for table in tables_with(transaction, "server"):
        transaction.execute(f"DELETE FROM {table} WHERE server = ?", (server,))
    transaction.execute("DELETE FROM servers WHERE id = ?", (server,))
