"""Spectators' picks as rows."""

import json
from collections.abc import Mapping
from typing import NamedTuple

from bot.game.pieces import Camel
from bot.storage.database import Database, Transaction


class Pick(NamedTuple):
    """A spectator's choice of a leg's winner."""

    leg: int
    user: int
    name: str
    camel: Camel
    points: int
    """What it is worth if it is right."""


class Tipster(NamedTuple):
    """A spectator who was right, and what that earned."""

    user: int
    name: str
    points: int


def add(game: int, moves_played: int, pick: Pick, transaction: Transaction) -> Pick | None:
    """Save a pick and return it, or its spectator's earlier one in that leg. None if a move came first."""
    if transaction.execute(
        "SELECT 1 FROM moves WHERE game = ? AND number > ?", (game, moves_played)
    ).fetchall():
        return None
    earlier = "SELECT name, camel, points FROM picks WHERE game = ? AND leg = ? AND user = ?"
    for name, camel, points in transaction.execute(earlier, (game, pick.leg, pick.user)).fetchall():
        return Pick(pick.leg, pick.user, name, Camel(camel), points)
    transaction.execute("INSERT INTO picks VALUES (NULL, ?, ?, ?, ?, ?, ?)", (game, *pick))
    return pick


async def count(db: Database, game: int, leg: int | None = None) -> int:
    return await db.number("SELECT count(*) FROM picks WHERE game = ? AND leg = ifnull(?, leg)", game, leg)


async def tipsters(db: Database, game: int, winners: Mapping[int, Camel]) -> list[Tipster]:
    """Those who picked the winner of any of these legs: the most points first, and then the earliest."""
    # In one row, as each row has to win the interpreter's lock back from a busy event loop.
    found = await db.value(
        "SELECT json_group_array(json_array(points, latest, user, name)) FROM ("
        " SELECT sum(points) AS points, max(id) AS latest, user, name FROM picks"
        " WHERE game = ? AND camel = json_extract(?, '$.\"' || leg || '\"') GROUP BY user)",
        game,
        json.dumps(winners),
    )
    rows = sorted(json.loads(found), key=lambda row: (-row[0], row[1]))
    return [Tipster(user, name, points) for points, _, user, name in rows]
