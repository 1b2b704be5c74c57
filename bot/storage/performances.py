"""How well each person chose in their finished games."""

import json
from collections.abc import Sequence

from bot.storage.database import Database


async def get(db: Database, user: int, game: int) -> tuple[int, float, tuple[tuple[int, float], ...]] | None:
    """The turns, the coins lost and the costliest moves with their costs."""
    for turns, coins_lost, costliest in await db.rows(
        "SELECT turns, coins_lost, costliest FROM performances WHERE user = ? AND game = ?", user, game
    ):
        return turns, coins_lost, tuple((move, cost) for move, cost in json.loads(costliest))
    return None


async def add(
    db: Database, user: int, game: int, turns: int, coins_lost: float, costliest: Sequence[tuple[int, float]]
) -> None:
    """Store a performance, unless the person was forgotten or the game deleted in the meantime."""
    await db.write(
        "INSERT OR IGNORE INTO performances SELECT user, game, ?, ?, ? FROM appearances"
        " WHERE user = ? AND game = ?",
        turns,
        coins_lost,
        json.dumps(costliest),
        user,
        game,
    )
