"""Cups in and out of the database."""

import logging
from collections.abc import Callable

from pydantic import TypeAdapter

from bot.cups.refusals import CupReason, CupRefused
from bot.cups.standings import champions
from bot.cups.state import Cup, CupChange
from bot.engine.table.state import Place
from bot.runtime.locks import Locks
from bot.storage.database import Database, Transaction

log = logging.getLogger(__name__)

_CUP = TypeAdapter(Cup)


class CupRepository:
    """Loads cups, and changes each under its lock. Nothing in here waits for Discord."""

    def __init__(self, db: Database) -> None:
        self._db, self._locks = db, Locks()

    async def add(self, place: Place, make: Callable[[int], Cup]) -> Cup:
        """`make` is given the new cup's id."""

        def write(transaction: Transaction) -> Cup:
            if transaction.execute(
                "SELECT 1 FROM cups WHERE channel = ? AND open", (place.channel,)
            ).fetchall():
                raise CupRefused(CupReason.CUP_HERE)
            transaction.execute("INSERT OR IGNORE INTO servers (id) VALUES (?)", (place.server,))
            row = transaction.execute(
                "INSERT INTO cups VALUES (NULL, ?, ?, 1, 0, '')", (place.server, place.channel)
            )
            assert row.lastrowid
            cup = make(row.lastrowid)
            _save(transaction, cup, {})
            return cup

        return await self._db.transact(write)

    async def load(self, cup: int) -> Cup:
        snapshot = await self._db.value("SELECT CAST(snapshot AS BLOB) FROM cups WHERE id = ?", cup)
        if snapshot is None:
            raise CupRefused(CupReason.GONE)
        try:
            return _CUP.validate_json(snapshot)
        except ValueError:
            log.error("cup %d: its snapshot can't be read, so it is closed", cup)
            await self._db.write("UPDATE cups SET open = 0, settled = 1 WHERE id = ?", cup)
            raise CupRefused(CupReason.GONE) from None

    async def update(self, cup: int, change: CupChange) -> Cup:
        async with self._locks[cup]:
            before = await self.load(cup)
            after = change(before)
            if after != before:
                await self._db.transact(lambda transaction: _save(transaction, after, _appearances(before)))
        if (after.stage, len(after.rounds)) != (before.stage, len(before.rounds)):
            log.info("cup %d: %s (round %d)", cup, after.stage, len(after.rounds))
        return after

    async def delete(self, cup: int) -> None:
        await self._db.write("DELETE FROM cups WHERE id = ?", cup)

    async def open_in(self, channel: int) -> int | None:
        cup: int | None = await self._db.value("SELECT id FROM cups WHERE channel = ? AND open", channel)
        return cup

    async def last_in(self, channel: int) -> int | None:
        cup: int | None = await self._db.value("SELECT max(id) FROM cups WHERE channel = ?", channel)
        return cup

    async def unsettled(self) -> list[int]:
        return [cup for (cup,) in await self._db.rows("SELECT id FROM cups WHERE NOT settled")]

    async def of_user(self, user: int) -> list[int]:
        return [cup for (cup,) in await self._db.rows("SELECT cup FROM cup_appearances WHERE user = ?", user)]

    async def won_by(self, server: int, user: int) -> int:
        won: int = await self._db.value(
            "SELECT count(*) FROM cup_appearances JOIN cups ON id = cup"
            " WHERE user = ? AND won AND server = ?",
            user,
            server,
        )
        return won


def _save(transaction: Transaction, cup: Cup, appeared: dict[int, bool]) -> None:
    transaction.execute(
        "UPDATE cups SET open = ?, settled = ?, snapshot = ? WHERE id = ?",
        (cup.is_open, cup.settled, _CUP.dump_json(cup).decode(), cup.id),
    )
    if (appear := _appearances(cup)) != appeared:
        transaction.execute("DELETE FROM cup_appearances WHERE cup = ?", (cup.id,))
        rows = [(user, cup.id, won) for user, won in appear.items()]
        transaction.executemany("INSERT INTO cup_appearances VALUES (?, ?, ?)", rows)


def _appearances(cup: Cup) -> dict[int, bool]:
    """Each person in the snapshot, and whether they won."""
    winners = {cup.entrants[number].user for number in champions(cup)}
    return {user: user in winners for user in cup.users}
