"""The engine's one face. It hands out only `TableView`s, so no face-down card leaves by accident."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from functools import partial
from random import Random
from typing import cast

from bot.engine.delivery.outbox import Outbox
from bot.engine.delivery.presenter import Presenter
from bot.engine.delivery.state import SavedTable, TableView
from bot.engine.people import People
from bot.engine.refusals import NoGame, Reason, Refused
from bot.engine.repository import History, Repository
from bot.engine.servers import Servers
from bot.engine.stats import Stats
from bot.engine.table import hosting, lobby, seats, turns
from bot.engine.table.log import TurnLine
from bot.engine.table.notices import Alert, Subject
from bot.engine.table.seat import Person, Presence, Seat
from bot.engine.table.state import Change, Options, Phase, Place, Table
from bot.engine.timers.downtime import Downtime
from bot.engine.timers.timeouts import Timeouts
from bot.game.errors import IllegalMove
from bot.game.events import LegSettled
from bot.game.moves import Bet, Choice, Roll
from bot.game.pieces import ROLLS_PER_LEG
from bot.players.levels import Level
from bot.runtime.tasks import Tasks
from bot.runtime.workers import Workers
from bot.scheduling.clock import Clock
from bot.scheduling.scheduler import Scheduler
from bot.storage import games
from bot.storage.database import Database
from bot.storage.errors import StorageError

log = logging.getLogger(__name__)

TICK = 2.0


class Engine:
    """Runs every table. Its `people`, `servers` and `stats` do what concerns more than one."""

    def __init__(
        self,
        db: Database,
        workers: Workers,
        tasks: Tasks,
        unix_time: Callable[[], float],
        rng: Random,
        computer_delay: float,
    ) -> None:
        self._db, self._rng, self.clock = db, rng, Clock(unix_time)
        self.scheduler = Scheduler(db, self.clock, tasks)
        self._repository = repository = Repository(self.scheduler)
        repository.listeners.append(_log_phase)
        self._outbox = outbox = Outbox(repository, computer_delay)
        repository.schedule.handler = Timeouts(repository, outbox, workers, rng).handle
        self.downtime = Downtime(self.scheduler, outbox)
        self._opening = asyncio.Lock()
        self._opened = self._running = False
        self.stats = Stats(db, unix_time)
        self.people = People(db, repository, outbox, [self.stats.forget])
        self.servers = Servers(db, outbox, self.clock, tasks)

    # Its life.

    async def open(self, presenter: Presenter) -> None:
        self._outbox.presenter = presenter
        # After a crash the clock resumes from the last save, which errs on the players' side.
        self.clock.stop(at=float(await self._db.note("clock") or 0))
        self._opened = True
        await self._repository.recover()

    def set_running(self, running: bool) -> None:
        """Start or stop time, which counts only while players can reach the bot."""
        self._running = running
        if running:
            self.clock.start()
            self.downtime.end()
        else:
            self.clock.stop()
            self.scheduler.stop()

    async def watch_for_freezes(self) -> None:
        """Until cancelled, count it as downtime when the process stands still, as on a sleeping laptop."""
        while True:
            self.clock.tick(next_within=3 * TICK)
            if self._running:
                self.downtime.check()
            await asyncio.sleep(TICK)

    async def close(self) -> None:
        with suppress(StorageError):
            if self._opened:
                await self._db.set_note("clock", repr(self.clock.now()))

    async def check_saving(self) -> None:
        """Try a write, which raises if a move could not be saved now."""
        await self._db.set_note("checked", repr(self.clock.unix_time()))

    def admit(self) -> None:
        """Let the current task finish even if the bot is stopped meanwhile, or refuse if it already is."""
        self._repository.admit()

    def on_table_changed(self, listener: Callable[[Place], None]) -> None:
        """Call this when a table reaches a new leg, is held up or freed, or is concluded."""

        def progress(table: SavedTable) -> object:
            return table.game and table.game.leg, table.failures and table.failures.obstacle, table.concluded

        def changed(before: SavedTable, table: SavedTable) -> None:
            if progress(table) != progress(before):
                listener(table.place)

        self._repository.listeners.append(changed)

    # Reading, which waits for no lock.

    async def game_in(self, channel: int) -> int:
        return await games.open_in(self._db, channel)

    async def last_finished_in(self, channel: int) -> int:
        return await games.last_finished_in(self._db, channel)

    async def table(self, game: int, viewer: int | None = None) -> TableView:
        return (await self._repository.load(game)).seen_by(viewer)

    async def tables_on(self, server: int) -> list[TableView]:
        tables = self._repository.load_each(await games.open_on(self._db, server))
        return [table.seen_by() async for table in tables]

    async def history(self, table: TableView) -> History:
        if table.phase is not Phase.FINISHED:
            raise Refused(Reason.NO_FINISHED_GAME)
        return await self._repository.history(table)

    async def events(self, table: TableView) -> list[TurnLine | LegSettled]:
        return await self._repository.events(table)

    async def legs_of_bets(self, table: TableView) -> list[int]:
        """The leg in which each finish card was played, without the cost of replaying the race."""
        kinds = [type(played.move) for played in await games.moves(self._db, table.id)]
        return [1 + kinds[:n].count(Roll) // ROLLS_PER_LEG for n, kind in enumerate(kinds) if kind is Bet]

    # Opening a table. The caller must `show` a lobby.

    async def open_lobby(self, place: Place, options: Options, host: Person) -> TableView:
        return await self._open(place, options, [Seat.of(host)], host.user, lambda table: table)

    async def open_rematch(self, old: TableView, host: Person) -> TableView:
        old.require_not_removed(host.user)
        old.require_hosted(Reason.NO_REMATCH)
        if old.seat_of(host.user) is None:
            raise Refused(Reason.NO_REMATCH)
        again = []
        for seat in old.seats:
            if seat.level:
                again.append(Seat(seat.name, level=seat.level))
            elif seat.user == host.user:
                again.append(Seat.of(host))
            elif seat.user and seat.presence in (Presence.HERE, Presence.AWAY):
                again.append(Seat.of(await self.people.recall(seat.user, seat.name, seat.language)))
        others = tuple(seat for seat in again if seat.user not in (None, host.user))

        def tell(table: Table) -> Table:
            return table.with_notice(Alert(Subject.REMATCH, others)) if others else table

        return await self._open(old.place, old.options, again, host.user, tell)

    async def open_race(self, place: Place, options: Options, players: Sequence[Person]) -> TableView:
        """A table that starts at once, with no host."""
        options = replace(options, hosted=False)
        begin = partial(lobby.begin_race, rng=self._rng)
        table = await self._open(place, options, [Seat.of(person) for person in players], None, begin)
        return await self.show(table.id)

    # Changing a table. Each returns it as that person may see it.

    async def update(
        self, game: int, change: Change, by: Person | None = None, *, to_play: bool = False
    ) -> TableView:
        """Save a change, then show it."""
        table = await self.save(game, change, by, to_play=to_play)
        if table.unsent:
            with suppress(StorageError):  # The change itself is saved, and the scheduler will show it.
                return await self.show(game, by.user if by else None)
        return table

    async def update_soon(self, game: int, change: Change) -> None:
        """Save a change now, and show it in the background."""
        await self._outbox.apply(game, change)

    async def save(
        self, game: int, change: Change, by: Person | None = None, *, to_play: bool = False
    ) -> TableView:
        """Save a change, which the caller must then `show`.

        The person `by` whom it is asked for is back if they were away, even if it is refused. If they had
        left, they are back only if it is `to_play`, and is accepted.
        """
        user = by.user if by else None

        def as_asked(table: Table) -> Table:
            table = seats.show_up(table, by) if by else table
            return change(seats.come_back(table, by.user) if by and to_play else table)

        try:
            table = await self._apply(game, as_asked, user)
        except (Refused, IllegalMove) as refusal:
            if by and not isinstance(refusal, NoGame):
                await self.look(game, by)
            raise
        return table.seen_by(user)

    async def show(self, game: int, viewer: int | None = None) -> TableView:
        """Send whatever a table has pending."""
        return (await self._outbox.send(game)).seen_by(viewer)

    def holding_back(self, game: int) -> AbstractContextManager[None]:
        """Keep the scheduler from showing a table that the caller is about to."""
        return self._repository.schedule.passed_over.counting(game)

    async def repost(self, game: int) -> TableView:
        """Have the board posted anew, which the caller must then `show`."""
        (await self._repository.load(game)).require_open()
        return (await self._repository.update(game, partial(SavedTable.redrawn, anew=True))).seen_by()

    async def redraw(self, game: int, *, anew: bool) -> None:
        await self._outbox.correct(game, partial(SavedTable.redrawn, anew=anew), retry=True)

    async def look(self, game: int, by: Person) -> TableView:
        """A press that asks for no change. It never waits for a post."""
        table = await self._repository.load(game)
        if seats.show_up(table, by) != table:
            with suppress(StorageError):
                table = await self._repository.apply(game, partial(seats.show_up, person=by), by=by.user)
                self._outbox.send_soon(game)
        elif table.failures:
            self._outbox.send_soon(game)
        return table.seen_by(by.user)

    def starting(self, user: int, fill_with: Level | None) -> Change:
        """The change that starts the race, with the engine's dice."""
        return partial(lobby.start, user=user, rng=self._rng, now=self.clock.now(), fill_with=fill_with)

    def playing(self, choose: Callable[[TableView], Choice], user: int) -> Change:
        """The change that plays what a person chooses from their own view, with the engine's dice."""
        return deciding(lambda table: partial(turns.play, choice=choose(table), rng=self._rng), user)

    async def _apply(self, game: int, change: Change, by: int | None) -> SavedTable:
        try:
            return await self._repository.apply(game, change, by=by)
        except Refused as refusal:
            # Whatever blocked the table may have been put right since the last try.
            if refusal.reason is not Reason.BLOCKED or (await self._outbox.send(game)).blocked:
                raise
        return await self._repository.apply(game, change, by=by)

    async def _open(
        self, place: Place, options: Options, seated: Sequence[Seat], host: int | None, prepare: Change
    ) -> TableView:
        if in_the_way := await self.game_in(place.channel):
            with suppress(NoGame):
                await self.update(in_the_way, partial(hosting.make_way, now=self.clock.now()))
        async with self._opening:
            await self.servers.require_room(place.server)
            table = await self._repository.open(place, options, seated, host, prepare)
        log.info("game %d: opened in channel %d", table.id, place.channel)
        return table.seen_by()


def deciding(decide: Callable[[TableView], Change], user: int | None = None) -> Change:
    """The change that is picked from the table as it is under its lock, and as this person sees it."""
    return lambda table: decide(cast(SavedTable, table).seen_by(user))(table)


def _log_phase(before: Table, table: Table) -> None:
    if table.phase is not before.phase:
        log.info("game %d: %s", table.id, table.phase)
