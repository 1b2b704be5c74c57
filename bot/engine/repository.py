"""Tables in and out of the database."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple, cast

from bot.engine import snapshots, stats
from bot.engine.delivery.changes import follow
from bot.engine.delivery.state import SavedTable
from bot.engine.refusals import Reason
from bot.engine.store import Store
from bot.engine.table import hosting, lobby
from bot.engine.table.after_change import after_change
from bot.engine.table.log import TurnLine
from bot.engine.table.seat import Seat, told_apart
from bot.engine.table.state import Change, Ending, Options, Phase, Place, Table, Timers
from bot.engine.timers.deadlines import next_due
from bot.game.events import LegSettled, Turn
from bot.game.record import Record
from bot.storage import games
from bot.storage.database import Transaction, update
from bot.storage.snapshots import Stored


class History(NamedTuple):
    """A finished game in full."""

    record: Record
    stood_in: frozenset[int]
    """The numbers of the moves in a person's seat that a computer made."""


class Repository(Store[SavedTable]):
    """The one way to change a table, for taps, commands, timeouts and the outbox alike."""

    kind, first_phase, deadlines = "game", Phase.LOBBY, ("due", "waiting")
    taken, gone, damaged = Reason.LOBBY_HERE, Reason.GAME_GONE, Reason.GAME_DAMAGED

    async def open(
        self, place: Place, options: Options, seats: Sequence[Seat], host: int | None, prepare: Change
    ) -> SavedTable:
        timers = Timers(now := self.clock.now(), now, now)
        return await self.add(
            place, lambda game: _changed(SavedTable(game, place, options, (*seats,), host, timers), prepare)
        )

    async def apply(self, game: int, change: Change, *, by: int | None = None) -> SavedTable:
        """Save a change with all that follows from it. The caller then has the outbox show it."""

        def in_full(before: SavedTable) -> SavedTable:
            table = _changed(before, change)
            if table == before or not before.is_open:
                return table
            return follow(
                before, _changed(table, partial(after_change, before, now=self.clock.now(), by=by)), by
            )

        return await self.update(game, in_full)

    def next_due(self, item: SavedTable) -> float | None:
        return next_due(item)

    async def history(self, table: Table) -> History:
        """The whole record, which shows every card, and so is only for a finished game."""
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

    async def _read(self, row: int, stored: Stored) -> SavedTable:
        if stored.version == snapshots.VERSION:
            return snapshots.load(stored.snapshot)
        return snapshots.upgrade(stored.version, stored.snapshot, await games.moves(self._db, row))

    def _can_wait(self, before: SavedTable, item: SavedTable) -> bool:
        """Whether the board was only edited, and its call is still to come. If lost, it is edited again."""
        old, new = before.posted, item.posted
        same_messages = (old.board, old.receipts, old.notices) == (new.board, new.receipts, new.notices)
        return item.call_due and before.board_due and same_messages and item == replace(before, posted=new)

    def _write(
        self, before: SavedTable | None, item: SavedTable, now: float, date: float, transaction: Transaction
    ) -> SavedTable:
        """Write the snapshot, its moves and what they count towards together, so that each counts once."""
        table = stats.count(transaction, before or item, replace(item, unsaved=()), date)
        timed = table.awaited or lobby.starts_itself(table)
        update(
            transaction,
            "games",
            table.id,
            phase=table.phase,
            board=table.posted.board,
            waiting="access" if table.failures else "player" if timed else None,
            due=next_due(table),
            saved_at=now,
            version=snapshots.VERSION,
            snapshot=snapshots.dump(table),
        )
        games.add_moves(transaction, table.id, item.unsaved)
        if not before or table.users != before.users:
            games.set_appearances(transaction, table.id, table.users)
        return table

    async def _restored(self, item: SavedTable) -> SavedTable:
        if item.is_open and await games.open_in(self._db, item.place.channel):
            item = _changed(item, partial(hosting.close, ending=Ending.REPLACED))
            item = item.without_notices(lambda n, notice: n in item.posted.notices)
        return item if item.phase is Phase.FINISHED else item.redrawn()


def _changed(table: SavedTable, change: Change) -> SavedTable:
    """A pure change only ever replaces a table's own fields, so its delivery comes through it."""
    return cast(SavedTable, change(table))
