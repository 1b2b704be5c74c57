"""Each server's Notify me list, and the invitations that ping it."""

import json
from collections.abc import Collection
from typing import NamedTuple

from bot.storage import servers
from bot.storage.database import Database, Transaction, update

_WANTS_PINGS = "NOT EXISTS (SELECT 1 FROM preferences WHERE user = subscribers.user AND NOT pings)"


class Invitation(NamedTuple):
    """A call for players, to either a `game` or a `cup`."""

    id: int
    server: int
    channel: int
    language: str
    game: int | None
    cup: int | None
    due: float | None
    sent_at: float | None
    tried_at: float | None


def subscribe(transaction: Transaction, user: int, server: int) -> None:
    servers.remember(transaction, server)
    transaction.execute(
        "INSERT INTO subscribers (user, server) VALUES (?, ?) ON CONFLICT DO UPDATE SET ignored = 0",
        (user, server),
    )


async def unsubscribe(db: Database, user: int, server: int) -> None:
    await db.write("DELETE FROM subscribers WHERE user = ? AND server = ?", user, server)


def get(transaction: Transaction, invitation: int) -> Invitation:
    return Invitation(
        *transaction.execute("SELECT * FROM invitations WHERE id = ?", (invitation,)).fetchone()
    )


def last_sent(transaction: Transaction, server: int, now: float) -> float:
    """When a server last had one. One that is still on its way counts as `now`."""
    query = "SELECT max(iif(due IS NULL, sent_at, ?)) FROM invitations WHERE server = ? AND sent_at NOT NULL"
    return transaction.execute(query, (now, server)).fetchone()[0] or 0


def drop_those_ignoring(transaction: Transaction, server: int, times: int, pinged_by: float) -> None:
    """Take off the list those who have ignored so many in a row. To join the last one clears the count."""
    transaction.execute(
        "UPDATE subscribers SET ignored = 0 FROM invitations AS last"
        " WHERE last.id = invitation AND subscribers.server = ?"
        " AND (EXISTS (SELECT 1 FROM appearances WHERE user = subscribers.user AND game = last.game)"
        " OR EXISTS (SELECT 1 FROM cup_appearances WHERE user = subscribers.user AND cup = last.cup))",
        (server,),
    )
    transaction.execute(
        "DELETE FROM subscribers WHERE server = ? AND ignored >= ? AND pinged_at <= ?",
        (server, times, pinged_by),
    )


def choose(
    transaction: Transaction,
    invitation: Invitation,
    now: float,
    *,
    most: int,
    pinged_by: float,
    without: Collection[int],
) -> bool:
    """Choose its people, of those whom no server has pinged since `pinged_by`. False if there are none."""
    chosen = transaction.execute(
        "UPDATE subscribers SET invitation = ?1, pinged_at = ?2 WHERE server = ?3 AND user IN ("
        f" SELECT user FROM subscribers WHERE server = ?3 AND {_WANTS_PINGS}"
        " AND user NOT IN (SELECT value FROM json_each(?4))"
        " AND (SELECT max(pinged_at) FROM subscribers AS anywhere WHERE user = subscribers.user) <= ?5"
        " ORDER BY pinged_at, user LIMIT ?6)",
        (invitation.id, now, invitation.server, json.dumps([*without]), pinged_by, most),
    )
    if chosen.rowcount:
        update(transaction, "invitations", invitation.id, sent_at=now)
    return chosen.rowcount > 0


def begin_posting(transaction: Transaction, invitation: Invitation, now: float) -> list[int]:
    """Note the try, and return those of its people who still want it."""
    update(transaction, "invitations", invitation.id, tried_at=invitation.tried_at or now)
    query = f"SELECT user FROM subscribers WHERE server = ? AND invitation = ? AND {_WANTS_PINGS}"
    return [user for (user,) in transaction.execute(query, (invitation.server, invitation.id))]


def mark_posted(transaction: Transaction, invitation: Invitation, now: float) -> None:
    update(transaction, "invitations", invitation.id, due=None, sent_at=now)
    transaction.execute(
        "UPDATE subscribers SET pinged_at = ?, ignored = ignored + 1 WHERE server = ? AND invitation = ?",
        (now, invitation.server, invitation.id),
    )
