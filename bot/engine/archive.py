"""Tables in and out of the database, which holds the only copy: memory can never disagree with the disk."""

import logging
from dataclasses import replace
from typing import NamedTuple

from pydantic import TypeAdapter

from bot.engine.clock import Clock
from bot.engine.deadlines import next_due
from bot.engine.errors import NoGame
from bot.engine.outings import outings
from bot.engine.table import Options, Phase, Seat, Table
from bot.game.record import Record
from bot.storage import careers, games, ratings
from bot.storage.database import Database, Transaction

log = logging.getLogger(__name__)

VERSION = 1
"""Of the snapshot, which is `Table` as JSON. A new field with a default needs no new version."""

_SNAPSHOT = TypeAdapter(Table)


class History(NamedTuple):
    record: Record
    stood_in: frozenset[int]
    """The numbers of the moves that were made for a person, and not by them."""


class Archive:
    def __init__(self, db: Database, clock: Clock) -> None:
        self._db, self._clock = db, clock

    async def load(self, game: int) -> Table:
        stored = await games.snapshot(self._db, game)
        if not stored:
            raise NoGame("That game is no longer available. `/camel new` opens another.")
        version, snapshot = stored
        try:
            if version != VERSION:
                raise ValueError
            return _SNAPSHOT.validate_json(snapshot)
        except ValueError:
            # No detail, as it would quote the snapshot with its face-down cards.
            log.error("game %d: its snapshot can't be read, so it is set aside", game)
            await games.set_aside(self._db, game)
            raise NoGame("That game's saved data is damaged, sorry. `/camel new` opens another.") from None

    async def add(
        self, server: int, channel: int, options: Options, seats: tuple[Seat, ...], host: int
    ) -> Table:
        now = self._clock.now()

        def write(transaction: Transaction) -> Table:
            game = games.add(transaction, server, channel)
            table = Table(game, server, channel, options, seats, host, since=now, active_at=now)
            games.save(transaction, game, _row(table, now), ())
            games.set_appearances(transaction, game, table.users)
            return table

        return await self._db.transact(write)

    async def save(self, before: Table, table: Table) -> Table:
        """One transaction for the snapshot, its moves and what they count towards, so each counts once."""
        row = _row(table, self._clock.now())

        def write(transaction: Transaction) -> None:
            games.save(transaction, table.id, row, table.unsaved)
            if table.users != before.users:
                games.set_appearances(transaction, table.id, table.users)
            if table.phase is Phase.FINISHED:
                _count(transaction, before, table)

        await self._db.transact(write)
        return replace(table, unsaved=())

    async def history(self, table: Table) -> History:
        """Only of a finished game, as it shows every card."""
        assert table.phase is Phase.FINISHED and table.start and table.game
        moves = await games.moves(self._db, table.id)
        record = Record(table.names, table.start, tuple(played.move for played in moves), table.game.coins)
        stood_in = frozenset(
            played.number
            for played in moves
            if not played.by_owner and not table.seats[played.move.seat].level
        )
        return History(record, stood_in)


def _row(table: Table, now: float) -> games.Row:
    due = next_due(table)
    waiting: games.Waiting | None = "access" if table.trouble else "player" if table.awaited else None
    snapshot = _SNAPSHOT.dump_json(table).decode()
    return games.Row(table.phase, table.board, waiting, due.at if due else None, now, VERSION, snapshot)


def _count(transaction: Transaction, before: Table, table: Table) -> None:
    seats = table.contenders
    if before.phase is not Phase.FINISHED:
        careers.add(transaction, table.server, outings(table))
        if table.rated:
            users, coins = [table.seats[seat].user for seat in table.rivals], table.view().coins
            ratings.rate(transaction, table.server, users, [coins[seat] for seat in table.rivals])
    if table.luck and not before.luck:
        careers.add_luck(transaction, table.server, {user: table.luck[seat] for user, seat in seats.items()})
