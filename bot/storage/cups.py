"""Cups as rows: a snapshot, the few columns that they are looked up by, and who is in each."""

from collections.abc import Mapping

from bot.storage.database import Database, Transaction


def set_appearances(
    transaction: Transaction, cup: int, before: Mapping[int, bool], won: Mapping[int, bool]
) -> None:
    """Note who is in a cup and who `won`. Only what differs from `before` is written, so `unrank` lasts."""
    for user in before.keys() - won.keys():
        transaction.execute("DELETE FROM cup_appearances WHERE user = ? AND cup = ?", (user, cup))
    for user, champion in won.items() - before.items():
        transaction.execute("REPLACE INTO cup_appearances VALUES (?, ?, ?)", (user, cup, champion))


async def delete(db: Database, cup: int) -> None:
    await db.write("DELETE FROM cups WHERE id = ?", cup)


async def open_in(db: Database, channel: int) -> int:
    return await db.number("SELECT id FROM cups WHERE channel = ? AND phase = 'open'", channel)


async def open_on(db: Database, server: int) -> list[int]:
    return await db.column("SELECT id FROM cups WHERE server = ? AND phase = 'open'", server)


async def last_in(db: Database, channel: int) -> int:
    return await db.number("SELECT max(id) FROM cups WHERE channel = ?", channel)


async def unsettled(db: Database) -> list[int]:
    return await db.column("SELECT id FROM cups WHERE phase IN ('open', 'over')")


async def of_user(db: Database, user: int) -> list[int]:
    return await db.column("SELECT cup FROM cup_appearances WHERE user = ?", user)


_WON = "user = ? AND won AND (SELECT server FROM cups WHERE id = cup) = ?"


async def won(db: Database, server: int, user: int) -> int:
    return await db.number(f"SELECT count(*) FROM cup_appearances WHERE {_WON}", user, server)


def unrank(transaction: Transaction, server: int, user: int) -> bool:
    """Take away the cups that someone has won. False if there were none."""
    sql = f"UPDATE cup_appearances SET won = 0 WHERE {_WON}"
    return transaction.execute(sql, (user, server)).rowcount > 0
