"""Finding the rows that are due, in any table with a deadline column."""

import json

from bot.storage.database import Database


async def due(db: Database, table: str, column: str, now: float) -> tuple[list[int], float | None]:
    """The ids of the rows that are due, and the next deadline after them."""
    # In one row, as each row has to win the interpreter's lock back from a busy event loop.
    [(ids, later)] = await db.rows(
        f"SELECT json_group_array(id), (SELECT min({column}) FROM {table} WHERE {column} > ?)"
        f" FROM {table} WHERE {column} <= ?",
        now,
        now,
    )
    return json.loads(ids), later
