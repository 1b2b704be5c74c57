"""What is remembered about a person across servers."""

from dataclasses import astuple, dataclass
from typing import NamedTuple

from bot.storage import servers
from bot.storage.database import Database, Transaction, tables_with


@dataclass(frozen=True, slots=True)
class Preferences:
    """What a person has chosen for all of their games."""

    always_best: bool = False
    """A partner's best reward is taken without asking."""
    words: bool = False
    """They get the position in words after each of their moves, and a longer clock."""
    pings: bool = True
    dms: bool = True
    language: str | None = None
    """A locale code, or None to follow their Discord."""


class Profile(NamedTuple):
    """What is known about a person before they sit down."""

    novice: bool
    """No game has counted for them yet."""
    name: str | None
    """As this server's stats have it."""
    preferences: Preferences


async def profile(db: Database, user: int, server: int | None) -> Profile:
    [(veteran, name, language, *switches)] = await db.rows(
        "SELECT EXISTS (SELECT 1 FROM careers WHERE user = asked),"
        " (SELECT name FROM careers WHERE user = asked AND server = ?),"
        " language, always_best, words, pings, dms"
        " FROM (SELECT ? AS asked) LEFT JOIN preferences ON user = asked",
        server,
        user,
    )
    if switches[0] is None:
        return Profile(not veteran, name, Preferences())
    always_best, words, pings, dms = map(bool, switches)
    return Profile(not veteran, name, Preferences(always_best, words, pings, dms, language))


async def set_preferences(db: Database, user: int, chosen: Preferences, server: int | None) -> None:
    """Save a person's preferences. `server` is where they were chosen, if not in a DM."""

    def save(transaction: Transaction) -> None:
        transaction.execute(
            "INSERT INTO preferences VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (user)"
            " DO UPDATE SET (always_best, words, pings, dms, language) = (?, ?, ?, ?, ?)",
            (user, *astuple(chosen), *astuple(chosen)),
        )
        if server:
            servers.remember(transaction, server)
            transaction.execute("INSERT OR IGNORE INTO preference_servers VALUES (?, ?)", (user, server))

    if chosen == Preferences():
        await db.write("DELETE FROM preferences WHERE user = ?", user)
    else:
        await db.transact(save)


async def forget(db: Database, user: int) -> None:
    """Delete every row with them as its `user`. The engine must have taken them out of snapshots first."""

    def delete(transaction: Transaction) -> None:
        # A snapshot that can't be read can't be rewritten either.
        transaction.execute(
            "DELETE FROM games WHERE phase = 'unreadable'"
            " AND id IN (SELECT game FROM appearances WHERE user = ?)",
            (user,),
        )
        for table in tables_with(transaction, "user"):
            transaction.execute(f"DELETE FROM {table} WHERE user = ?", (user,))

    await db.transact(delete)
