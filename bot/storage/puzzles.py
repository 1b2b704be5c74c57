"""The daily puzzles, and people's answers to them. Actions are stored by their codes."""

from collections import Counter
from datetime import date
from typing import NamedTuple

from bot.storage import servers
from bot.storage.database import Database, Transaction, insert


class Answer(NamedTuple):
    """A person's one answer to a puzzle."""

    choice: str
    right: bool
    shared: bool
    practice: bool


async def get(db: Database, day: date) -> tuple[str, str] | None:
    """The record and the best action."""
    rows = await db.rows("SELECT record, best FROM puzzles WHERE day = ?", day.isoformat())
    return (rows[0][0], rows[0][1]) if rows else None


async def add(db: Database, day: date, record: str, best: str) -> None:
    await db.write("INSERT INTO puzzles VALUES (?, ?, ?)", day.isoformat(), record, best)


async def answers_of(db: Database, user: int) -> dict[date, Answer]:
    rows = await db.rows(
        "SELECT day, choice, choice = best, shared, practice FROM puzzle_answers JOIN puzzles USING (day)"
        " WHERE user = ?",
        user,
    )
    return {date.fromisoformat(day): Answer(choice, *map(bool, flags)) for day, choice, *flags in rows}


async def add_answer(
    db: Database, user: int, day: date, server: int | None, choice: str, *, practice: bool
) -> None:
    """Save a person's answer, unless they have one for that day."""

    def add(transaction: Transaction) -> None:
        if server:  # So that the answer goes when the bot is removed, even if no game was played there.
            servers.remember(transaction, server)
        insert(
            transaction,
            "puzzle_answers",
            user=user,
            day=str(day),
            server=server,
            choice=choice,
            practice=practice,
        )

    await db.transact(add)


async def set_shared(db: Database, user: int, day: date, shared: bool) -> bool:
    """Mark an answer as shared or not. False if it already was so."""
    change = "UPDATE puzzle_answers SET shared = ? WHERE user = ? AND day = ? AND shared != ?"
    values = (shared, user, day.isoformat(), shared)
    return await db.transact(lambda transaction: transaction.execute(change, values).rowcount > 0)


async def add_day_online(db: Database, day: date) -> None:
    await db.write("INSERT OR IGNORE INTO days_online VALUES (?)", day.isoformat())


async def days_online(db: Database) -> set[date]:
    return {date.fromisoformat(day) for day in await db.column("SELECT day FROM days_online")}


async def answers_on(db: Database, server: int, day: date) -> Counter[str]:
    rows = await db.rows(
        "SELECT choice, count(*) FROM puzzle_answers WHERE server = ? AND day = ? AND NOT practice"
        " GROUP BY choice",
        server,
        day.isoformat(),
    )
    return Counter({row[0]: row[1] for row in rows})
