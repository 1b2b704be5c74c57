"""Cups as rows: a snapshot, the few columns that they are looked up by, and who is in each."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.storage import servers
from bot.storage.database import Database, Transaction


class Row(NamedTuple):
    """What is written for a cup at each save."""

    phase: str
    due: float | None
    due_date: float | None
    saved_at: float
    version: int
    snapshot: str


def add(transaction: Transaction, server: int, channel: int) -> int | None:
    """Claim a channel and a cup's number, for `save` to fill the row. None if the channel is taken."""
    servers.remember(transaction, server)
    cursor = transaction.execute(
        "INSERT OR IGNORE INTO cups (server, channel, phase) VALUES (?, ?, 'open')", (server, channel)
    )
    return cursor.lastrowid if cursor.rowcount else None


def save(
    transaction: Transaction, cup: int, row: Row, before: Mapping[int, bool], won: Mapping[int, bool]
) -> None:
    """`won` has everyone in the cup. Only what differs from `before` is written, so `unrank` lasts."""
    transaction.execute(
        "UPDATE cups SET (phase, due, due_date, saved_at, version, snapshot) = (?, ?, ?, ?, ?, ?)"
        " WHERE id = ?",
        (*row, cup),
    )
    for user in before.keys() - won.keys():
        transaction.execute("DELETE FROM cup_appearances WHERE user = ? AND cup = ?", (user, cup))
    for user, champion in won.items() - before.items():
        transaction.execute("REPLACE INTO cup_appearances VALUES (?, ?, ?)", (user, cup, champion))


async def delete(db: Database, cup: int) -> None:
    await db.write("DELETE FROM cups WHERE id = ?", cup)


async def open_in(db: Database, channel: int) -> int | None:
    cup: int | None = await db.value("SELECT id FROM cups WHERE channel = ? AND phase = 'open'", channel)
    return cup


async def open_on(db: Database, server: int) -> list[int]:
    return await db.column("SELECT id FROM cups WHERE server = ? AND phase = 'open'", server)


async def last_in(db: Database, channel: int) -> int | None:
    cup: int | None = await db.value("SELECT max(id) FROM cups WHERE channel = ?", channel)
    return cup


async def unsettled(db: Database) -> list[int]:
    return await db.column("SELECT id FROM cups WHERE phase IN ('open', 'over')")


async def of_user(db: Database, user: int) -> list[int]:
    return await db.column("SELECT cup FROM cup_appearances WHERE user = ?", user)


_WON = "user = ? AND won AND (SELECT server FROM cups WHERE id = cup) = ?"


async def won(db: Database, server: int, user: int) -> int:
    return int(await db.value(f"SELECT count(*) FROM cup_appearances WHERE {_WON}", user, server))


def unrank(transaction: Transaction, server: int, user: int) -> bool:
    """Take away the cups that someone has won. False if there were none."""
    sql = f"UPDATE cup_appearances SET won = 0 WHERE {_WON}"
    return transaction.execute(sql, (user, server)).rowcount > 0
