"""The daily puzzles, and people's answers to them. Actions are stored by their codes."""

from collections import Counter
from datetime import date

from bot.storage.database import Database, Transaction


async def get(db: Database, day: date) -> tuple[str, str] | None:
    """The record and the best action."""
    rows = await db.rows("SELECT record, best FROM puzzles WHERE day = ?", day.isoformat())
    return (rows[0][0], rows[0][1]) if rows else None


async def add(db: Database, day: date, record: str, best: str) -> None:
    await db.write("INSERT INTO puzzles VALUES (?, ?, ?)", day.isoformat(), record, best)


async def answer_of(db: Database, user: int, day: date) -> tuple[str, bool] | None:
    """The action, and whether the result was shared."""
    rows = await db.rows(
        "SELECT choice, shared FROM puzzle_answers WHERE user = ? AND day = ?", user, day.isoformat()
    )
    return (rows[0][0], bool(rows[0][1])) if rows else None


async def add_answer(db: Database, user: int, day: date, server: int | None, choice: str) -> None:
    """Only a person's first answer is kept."""

    def add(transaction: Transaction) -> None:
        if server:  # So that the answer goes when the bot is removed, even if no game was played there.
            transaction.execute("INSERT OR IGNORE INTO servers (id) VALUES (?)", (server,))
        transaction.execute(
            "INSERT OR IGNORE INTO puzzle_answers (user, day, server, choice) VALUES (?, ?, ?, ?)",
            (user, day.isoformat(), server, choice),
        )

    await db.transact(add)


async def set_shared(db: Database, user: int, day: date, shared: bool) -> bool:
    """False if it already was so."""
    change = "UPDATE puzzle_answers SET shared = ? WHERE user = ? AND day = ? AND shared != ?"
    values = (shared, user, day.isoformat(), shared)
    return await db.transact(lambda transaction: transaction.execute(change, values).rowcount > 0)


async def days_solved(db: Database, user: int) -> list[date]:
    """Earliest first."""
    rows = await db.rows(
        "SELECT day FROM puzzle_answers JOIN puzzles USING (day)"
        " WHERE user = ? AND choice = best ORDER BY day",
        user,
    )
    return [date.fromisoformat(day) for (day,) in rows]


async def answers_on(db: Database, server: int, day: date) -> Counter[str]:
    rows = await db.rows(
        "SELECT choice, count(*) FROM puzzle_answers WHERE server = ? AND day = ? GROUP BY choice",
        server,
        day.isoformat(),
    )
    return Counter({row[0]: row[1] for row in rows})
