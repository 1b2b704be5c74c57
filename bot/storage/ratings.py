"""Ratings per server, and their leaderboard."""

from collections.abc import Iterator, Sequence
from math import lcm
from statistics import mean
from typing import NamedTuple

from openskill.models import PlackettLuce, PlackettLuceRating

from bot.storage.database import Database, Transaction

_MODEL = PlackettLuce()


class Standing(NamedTuple):
    """A line of a leaderboard."""

    place: int
    """Those who are level share a place."""
    user: int
    name: str
    points: int
    games: int


def rate(
    transaction: Transaction, server: int, users: Sequence[int | None], coins: Sequence[int]
) -> dict[int, tuple[int, int]]:
    """Rate one game, and return each person's points before and after.

    None is someone forgotten, who counts as a newcomer.
    """
    query = "SELECT mu, sigma FROM ratings WHERE user = ? AND server = ?"
    teams = [[_MODEL.rating(*transaction.execute(query, (user, server)).fetchone() or ())] for user in users]
    outcomes = [_MODEL.rate(teams, ranks=ranks) for ranks in _tie_breaks(coins)]
    changes = {}
    for user, [before], *tries in zip(users, teams, *outcomes, strict=True):
        if user is not None:
            rating = _MODEL.rating(mean(r.mu for [r] in tries), mean(r.sigma for [r] in tries))
            transaction.execute(
                "INSERT INTO ratings VALUES (?, ?, ?, ?, ?, 1) ON CONFLICT (user, server) DO UPDATE"
                " SET mu = excluded.mu, sigma = excluded.sigma, points = excluded.points, games = games + 1",
                (user, server, rating.mu, rating.sigma, _points(rating)),
            )
            changes[user] = _points(before), _points(rating)
    return changes


def _points(rating: PlackettLuceRating) -> int:
    """A rating as people see it. The ordinal is a cautious estimate from 0, so all start on 1,000."""
    return round(1000 + 40 * rating.ordinal())


def _tie_breaks(coins: Sequence[int]) -> Iterator[list[float]]:
    """Rankings in which tied players take turns at each of their places.

    Told of a tie, the model can rate two winners below the player whom they beat.
    """
    for turn in range(lcm(*map(coins.count, coins))):
        yield [
            sum(other > mine for other in coins) + (coins[:seat].count(mine) + turn) % coins.count(mine)
            for seat, mine in enumerate(coins)
        ]


def delete(transaction: Transaction, server: int, user: int) -> bool:
    sql = "DELETE FROM ratings WHERE user = ? AND server = ?"
    return transaction.execute(sql, (user, server)).rowcount > 0


async def count(db: Database, server: int) -> int:
    return await db.number("SELECT count(*) FROM ratings WHERE server = ?", server)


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
