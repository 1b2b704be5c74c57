"""Ratings per server, and the leaderboard."""

from collections.abc import Mapping
from typing import NamedTuple

from openskill.models import PlackettLuce

from bot.storage.database import Database, Transaction

_MODEL = PlackettLuce()


class Standing(NamedTuple):
    place: int
    """Equal points share a place."""
    user: int
    name: str
    points: int
    games: int


def rate(transaction: Transaction, server: int, coins: Mapping[int, int]) -> None:
    """Rate one game among these people. Equal coins are a tie."""
    teams = []
    for user in coins:
        known = transaction.execute(
            "SELECT mu, sigma FROM ratings WHERE user = ? AND server = ?", (user, server)
        ).fetchone()
        teams.append([_MODEL.rating(*known or ())])
    ranks = [float(sum(other > mine for other in coins.values())) for mine in coins.values()]
    transaction.executemany(
        "INSERT INTO ratings VALUES (?, ?, ?, ?, ?, 1) ON CONFLICT (user, server) DO UPDATE"
        " SET mu = excluded.mu, sigma = excluded.sigma, points = excluded.points, games = games + 1",
        [
            # The ordinal is a cautious estimate that starts at 0, so everyone starts on 1,000 points.
            (user, server, rating.mu, rating.sigma, round(1000 + 40 * rating.ordinal()))
            for user, [rating] in zip(coins, _MODEL.rate(teams, ranks=ranks), strict=True)
        ],
    )


async def count(db: Database, server: int) -> int:
    return int(await db.value("SELECT count(*) FROM ratings WHERE server = ?", server))


async def page(db: Database, server: int, skip: int, size: int) -> list[Standing]:
    return await _standings(db, "server = ? ORDER BY points DESC, user LIMIT ? OFFSET ?", server, size, skip)


async def standing(db: Database, server: int, user: int) -> Standing | None:
    return next(iter(await _standings(db, "server = ? AND user = ?", server, user)), None)


async def _standings(db: Database, which: str, *values: int) -> list[Standing]:
    rows = await db.rows(
        "SELECT 1 + (SELECT count(*) FROM ratings WHERE server = r.server AND points > r.points),"
        " user, name, r.points, ratings.games"
        f" FROM (SELECT user, server, points FROM ratings WHERE {which}) AS r"
        " JOIN ratings USING (user, server) JOIN careers USING (user, server) ORDER BY r.points DESC, user",
        *values,
    )
    return [Standing(*row) for row in rows]
