"""Each person's totals on a server."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import astuple, dataclass, fields
from typing import NamedTuple

from bot.storage.database import Database, Transaction


@dataclass(frozen=True, slots=True)
class Totals:
    """One game's worth, or a career's."""

    games: int
    wins: int
    coins: int
    tickets: int
    tickets_paid: int
    cards: int
    cards_right: int
    easy_met: int
    easy_beaten: int
    medium_met: int
    medium_beaten: int
    hard_met: int
    hard_beaten: int


class CountedGame(NamedTuple):
    """One person's finished game."""

    user: int
    name: str
    totals: Totals


class Career(NamedTuple):
    """All of a person's games on one server."""

    totals: Totals
    luck: float | None
    """Coins per game."""


_COLUMNS = [field.name for field in fields(Totals)]


def add(transaction: Transaction, server: int, scores: Iterable[CountedGame]) -> None:
    transaction.executemany(
        f"INSERT INTO careers (user, server, name, {', '.join(_COLUMNS)})"
        f" VALUES (?, ?, ?{', ?' * len(_COLUMNS)})"
        " ON CONFLICT (user, server) DO UPDATE SET name = excluded.name, "
        + ", ".join(f"{column} = {column} + excluded.{column}" for column in _COLUMNS),
        [(user, server, name, *astuple(totals)) for user, name, totals in scores],
    )


def add_luck(transaction: Transaction, server: int, luck: Mapping[int, float]) -> None:
    transaction.executemany(
        "UPDATE careers SET luck = luck + ?, games_judged = games_judged + 1 WHERE user = ? AND server = ?",
        [(coins, user, server) for user, coins in luck.items()],
    )


async def rename(db: Database, server: int, user: int, name: str) -> None:
    await db.write("UPDATE careers SET name = ? WHERE user = ? AND server = ?", name, user, server)


async def of(db: Database, server: int, user: int) -> Career | None:
    rows = await db.rows(
        f"SELECT luck / nullif(games_judged, 0), {', '.join(_COLUMNS)} FROM careers"
        " WHERE user = ? AND server = ?",
        user,
        server,
    )
    return Career(Totals(*rows[0][1:]), rows[0][0]) if rows else None


async def shared_names(db: Database, server: int, users: Iterable[int]) -> list[str]:
    """The names of those among these people who share theirs with someone else on the server."""
    return await db.column(
        "SELECT name FROM json_each(?) CROSS JOIN careers AS one ON user = value WHERE server = ?"
        " AND EXISTS (SELECT 1 FROM careers"
        " WHERE server = one.server AND name = one.name COLLATE NOCASE AND user != one.user)",
        json.dumps(list(users)),
        server,
    )
