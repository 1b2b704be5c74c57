"""Each calendar month's leaderboard: a point for each person beaten in a rated game, then fewer games."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from bot.storage.database import Database, Transaction
from bot.storage.ratings import Standing

_AHEAD = (
    "FROM months WHERE server = m.server AND month = m.month AND points > m.points",
    "FROM months WHERE server = m.server AND month = m.month AND points = m.points AND games < m.games",
)
"""The rows that rank above the row `m`. As two queries, so that each is one range of the index."""


class Month(NamedTuple):
    """A calendar month in UTC."""

    year: int
    number: int

    @classmethod
    def at(cls, unix_time: float) -> "Month":
        day = datetime.fromtimestamp(unix_time, UTC)
        return cls(day.year, day.month)

    @property
    def previous(self) -> "Month":
        return Month(self.year, self.number - 1) if self.number > 1 else Month(self.year - 1, 12)

    @property
    def end(self) -> float:
        """When the next month starts, in Unix time."""
        return datetime(self.year + self.number // 12, self.number % 12 + 1, 1, tzinfo=UTC).timestamp()

    @property
    def key(self) -> str:
        return f"{self.year}-{self.number:02}"


def add(
    transaction: Transaction, server: int, month: Month, users: Sequence[int | None], coins: Sequence[int]
) -> None:
    """Count one rated game. None is someone forgotten, who can still be beaten."""
    transaction.executemany(
        "INSERT INTO months VALUES (?, ?, ?, ?, 1) ON CONFLICT (user, server, month) DO UPDATE"
        " SET points = points + excluded.points, games = games + 1",
        [
            (user, server, month.key, sum(mine > other for other in coins))
            for user, mine in zip(users, coins, strict=True)
            if user is not None
        ],
    )


def remove(transaction: Transaction, user: int, current: Month, server: int | None = None) -> bool:
    """Take a person off one server's boards, or all. Past scores stay unnamed, so no champion changes."""
    theirs, changes = "user = ? AND server = ifnull(?, server)", transaction.total_changes
    transaction.execute(
        f"UPDATE months SET user = NULL WHERE {theirs} AND month < ?", (user, server, current.key)
    )
    transaction.execute(f"DELETE FROM months WHERE {theirs}", (user, server))
    return transaction.total_changes > changes


async def count(db: Database, server: int, month: Month) -> int:
    return await db.number("SELECT count(*) FROM months WHERE server = ? AND month = ?", server, month.key)


async def page(db: Database, server: int, month: Month, skip: int, size: int) -> list[Standing]:
    return await _standings(
        db, server, month, "ORDER BY points DESC, games, user LIMIT ? OFFSET ?", size, skip
    )


async def standing(db: Database, server: int, month: Month, user: int) -> Standing | None:
    return next(iter(await _standings(db, server, month, "AND user = ?", user)), None)


async def champions(db: Database, server: int, month: Month) -> list[Standing]:
    """All who share first place, if that took a point."""
    best = (
        "SELECT points, games FROM months WHERE server = ? AND month = ? ORDER BY points DESC, games LIMIT 1"
    )
    return await _standings(
        db, server, month, f"AND +points > 0 AND (points, games) = ({best})", server, month.key
    )


async def won(db: Database, server: int, user: int, before: Month) -> int:
    # The plus keeps SQLite to this person's own rows.
    unbeaten = " AND ".join(f"NOT EXISTS (SELECT 1 {ahead})" for ahead in _AHEAD)
    return await db.number(
        "SELECT count(*) FROM months AS m"
        f" WHERE user = ? AND +server = ? AND month < ? AND points > 0 AND {unbeaten}",
        user,
        server,
        before.key,
    )


async def _standings(db: Database, server: int, month: Month, which: str, *values: object) -> list[Standing]:
    ahead = " + ".join(f"(SELECT count(*) {ahead})" for ahead in _AHEAD)
    rows = await db.rows(
        f"SELECT 1 + {ahead}, user, name, m.points, m.games"
        f" FROM (SELECT * FROM months WHERE server = ? AND month = ? {which}) AS m"
        " CROSS JOIN careers USING (user, server) ORDER BY m.points DESC, m.games, user",
        server,
        month.key,
        *values,
    )
    return [Standing(*row) for row in rows]
