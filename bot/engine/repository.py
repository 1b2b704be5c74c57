"""Tables in and out of the database."""

import logging
import time
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from cachetools import TTLCache

from bot.engine import snapshots, stats
from bot.engine.refusals import NoGame, Reason
from bot.engine.table import hosting
from bot.engine.table.log import TurnLine
from bot.engine.table.seat import Seat, told_apart
from bot.engine.table.state import Change, Ending, Options, Phase, Place, Table, Timers
from bot.engine.timers.deadlines import next_due
from bot.game.events import LegSettled, Turn
from bot.game.record import Record
from bot.scheduling.clock import Clock
from bot.storage import games
from bot.storage.database import Database, Transaction

log = logging.getLogger(__name__)

CACHE = 2000, 30.0
"""How many tables are kept after a save, and for how many seconds, to spare the next move a read."""


class History(NamedTuple):
    """A finished game in full."""

    record: Record
    stood_in: frozenset[int]
    """The numbers of the moves in a person's seat that a computer made."""


class Repository:
    """Loads and saves tables. The database has every table, so an idle one takes no memory."""

    def __init__(self, db: Database, clock: Clock) -> None:
        self._db, self._clock = db, clock
        self._just_saved: TTLCache[int, Table] = TTLCache(*CACHE, lambda: time.monotonic())
        """Only saves fill it, under the table's lock, so it can't fall behind the database."""

    async def load(self, game: int) -> Table:
        if table := self._just_saved.get(game):
            return table
        stored = await games.snapshot(self._db, game)
        if not stored or stored.set_aside:
            raise NoGame(Reason.GAME_DAMAGED if stored else Reason.GAME_GONE)
        try:
            return await self._read(game, stored)
        except snapshots.Unreadable:
            log.error("game %d: its snapshot can't be read, so it is set aside until the next start", game)
            await games.set_aside(self._db, game)
            raise NoGame(Reason.GAME_DAMAGED) from None

    async def load_each(self, ids: Iterable[int]) -> AsyncIterator[Table]:
        """Passing over any that is gone or can't be read."""
        for game in ids:
            with suppress(NoGame):
                yield await self.load(game)

    async def recover(self) -> None:
        """Try the games that were set aside again: this release, or a repair, may have made them readable."""
        for game in await games.those_set_aside(self._db):
            stored = await games.snapshot(self._db, game)
            assert stored
            with suppress(snapshots.Unreadable):
                table = await self._read(game, stored)
                if table.is_open and await games.open_in(self._db, table.place.channel):
                    table = hosting.close(table, Ending.REPLACED)
                await self.save(table, table.redrawn() if table.phase is not Phase.FINISHED else table)
                log.info("game %d: it can be read again", game)

    async def add(
        self, place: Place, options: Options, seats: Sequence[Seat], host: int | None, prepare: Change
    ) -> Table:
        now = self._clock.now()

        def write(transaction: Transaction) -> Table:
            game = games.add(transaction, place.server, place.channel)
            table = prepare(Table(game, place, options, tuple(seats), host, Timers(now, now, now)))
            games.save(transaction, game, _row(table, now), ())
            games.set_appearances(transaction, game, table.users)
            return table

        return await self._db.transact(write)

    async def save(self, before: Table, table: Table) -> Table:
        """One transaction for the snapshot, its moves and what they count towards, so each counts once."""
        now, unix_time, moves = self._clock.now(), self._clock.unix_time(), table.unsaved

        def write(transaction: Transaction) -> Table:
            saved = stats.count(transaction, before, replace(table, unsaved=()), unix_time)
            games.save(transaction, saved.id, _row(saved, now), moves)
            if (users := saved.users) != before.users:
                games.set_appearances(transaction, saved.id, users)
            return saved

        self._just_saved.pop(table.id, None)
        saved = self._just_saved[table.id] = await self._db.transact(write)
        return saved

    async def due(self, game: int) -> float | None:
        return await games.due(self._db, game)

    async def history(self, table: Table) -> History:
        """Only of a finished game, as it shows every card."""
        assert table.phase is Phase.FINISHED
        return await self._history(table)

    async def events(self, table: Table) -> list[TurnLine | LegSettled]:
        """All that everyone has seen happen in a race, from its start."""
        record, stood_in = await self._history(table)
        found: list[TurnLine | LegSettled] = []
        for step in record.steps():
            for event in step.events:
                if isinstance(event, LegSettled):
                    found.append(event)
                elif isinstance(event, Turn):
                    move, seat = step.after.moves_played, table.seats[event.seat]
                    stand_in = move in stood_in and seat.owned_at(move)
                    found.append(TurnLine.of(event, step.before, step.after, stand_in=stand_in))
        return found

    async def _history(self, table: Table) -> History:
        assert table.race
        game = table.race.game
        played = (await games.moves(self._db, table.id))[: game.moves_played]
        names = told_apart([seat.name for seat in table.seats])
        record = Record(tuple(names), table.race.start, tuple(p.move for p in played), game.coins)
        stood_in = (p.number for p in played if not p.by_owner and not table.seats[p.move.seat].level)
        return History(record, frozenset(stood_in))

    async def _read(self, game: int, stored: games.Stored) -> Table:
        if stored.version == snapshots.VERSION:
            return snapshots.load(stored.snapshot)
        try:
            moves = await games.moves(self._db, game)
        except ValueError:
            raise snapshots.Unreadable from None
        return snapshots.upgrade(stored.version, stored.snapshot, moves)


def _row(table: Table, now: float) -> games.Row:
    waiting: games.Waiting | None = "access" if table.posted.trouble else "player" if table.awaited else None
    snapshot = snapshots.dump(table)
    return games.Row(
        table.phase, table.posted.board, waiting, next_due(table), now, snapshots.VERSION, snapshot
    )
