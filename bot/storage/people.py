"""What is remembered about a person across servers."""

from typing import NamedTuple

from bot.storage.database import Database, Transaction


class Profile(NamedTuple):
    novice: bool
    """They have never finished a game."""
    always_best: bool


async def profile(db: Database, user: int) -> Profile:
    [(veteran, always_best)] = await db.rows(
        "SELECT EXISTS (SELECT 1 FROM careers WHERE user = ?),"
        " EXISTS (SELECT 1 FROM always_best WHERE user = ?)",
        user,
        user,
    )
    return Profile(not veteran, bool(always_best))


async def set_always_best(db: Database, user: int, on: bool) -> None:
    await db.write(
        "REPLACE INTO always_best VALUES (?)" if on else "DELETE FROM always_best WHERE user = ?", user
    )


async def forget(db: Database, user: int) -> None:
    """Delete their rows. Their name is in snapshots too, which the engine must have rewritten first."""

    def delete(transaction: Transaction) -> None:
        # A snapshot that can't be read can't be rewritten either.
        transaction.execute(
            "DELETE FROM games WHERE phase = 'unreadable'"
            " AND id IN (SELECT game FROM appearances WHERE user = ?)",
            (user,),
        )
        for table in ("careers", "ratings", "always_best"):
            transaction.execute(f"DELETE FROM {table} WHERE user = ?", (user,))

    await db.transact(delete)
