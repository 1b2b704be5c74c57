"""Each server's home channel, and what has been posted there. Days are as in 2027-01-05, in UTC."""

from datetime import date
from enum import StrEnum
from typing import NamedTuple

from bot.storage import servers
from bot.storage.database import Database, Transaction
from bot.storage.months import Month


class Loss(StrEnum):
    """Why a home channel turned itself off."""

    GONE = "gone"
    CLOSED = "closed"


class Home(NamedTuple):
    """A row of `homes`. It is on if it has a `channel` and no `loss`."""

    id: int
    server: int
    channel: int | None
    set_on: str
    posted_on: str | None
    month: str
    tried_at: float | None
    loss: str | None


async def find(db: Database, column: str, value: int) -> Home | None:
    rows = await db.rows(f"SELECT {', '.join(Home._fields)} FROM homes WHERE {column} = ?", value)
    return Home(*rows[0]) if rows else None


def set_channel(transaction: Transaction, server: int, channel: int | None, today: date, past: Month) -> None:
    """Make it due at once. A month that ended while there was no home is not announced."""
    servers.remember(transaction, server)
    transaction.execute(
        "INSERT INTO homes (server, channel, set_on, month, due) VALUES (?1, ?2, ?3, ?4, 0)"
        " ON CONFLICT DO UPDATE SET channel = ?2, set_on = ?3, loss = NULL, due = 0,"
        " month = iif(channel IS NULL OR loss NOT NULL, ?4, month)",
        (server, channel, today.isoformat(), past.key),
    )


async def lose(db: Database, channel: int, loss: Loss) -> None:
    if await find(db, "channel", channel):
        await db.write("UPDATE homes SET loss = ? WHERE channel = ?", loss, channel)


async def last_answered(db: Database, server: int) -> str | None:
    """The day of the latest puzzle that was answered on a server."""
    day: str | None = await db.value("SELECT max(day) FROM puzzle_answers WHERE server = ?", server)
    return day
