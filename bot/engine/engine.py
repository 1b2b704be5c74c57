"""The engine as a whole: its parts, its life, and what reaches across tables."""

import asyncio
import logging
import math
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import takewhile
from random import Random

from bot.engine import hosting, seats, turns
from bot.engine.alarm import Alarm
from bot.engine.archive import Archive
from bot.engine.audience import Audience, ShutOut
from bot.engine.chores import Chores
from bot.engine.clock import Clock
from bot.engine.door import Change, Door
from bot.engine.errands import Errands
from bot.engine.errors import NoGame, Refused, Stale
from bot.engine.flood import FloodGate
from bot.engine.limits import BOARD_DELETIONS, HOUR, MINUTE, TABLES_PER_SERVER
from bot.engine.showing import abandon, held_up
from bot.engine.table import Options, Redraw, Seat, Table
from bot.engine.workers import Workers
from bot.storage import games, people
from bot.storage.database import Database
from bot.storage.errors import StorageError

log = logging.getLogger(__name__)

NOTICEABLE_OUTAGE = 10.0


class Engine:
    def __init__(
        self, db: Database, unix_time: Callable[[], float], rng: Random, computer_delay: float
    ) -> None:
        self.db, self.rng = db, rng
        self.clock = Clock(unix_time)
        self.workers = Workers()
        self.flood_gate = FloodGate()
        self.archive = Archive(db, self.clock)
        self.errands = Errands()
        self.alarm: Alarm = Alarm(db, self.clock, self.errands, lambda game: self._chores.wake(game))
        self.door = Door(self.archive, self.clock, self.alarm, computer_delay)
        self._chores = Chores(self.door, self.archive, self.clock, self.workers, rng)
        self._opening = asyncio.Lock()
        self._lag = 0.0
        """How far the clock was behind the date when the boards were last corrected."""

    async def open(self) -> None:
        await self.db.open()
        # After a crash the clock resumes from the last save, which errs on the players' side.
        self.clock.stop(at=max(await games.last_saved(self.db), float(await self.db.note("clock") or 0)))

    def go_online(self) -> None:
        if self.clock.running or self.door.closed:
            return
        self.clock.start()
        self.alarm.ring_by(self.clock.now())
        if abs((lag := self.clock.to_unix(0)) - self._lag) > NOTICEABLE_OUTAGE:
            self._lag = lag
            self.errands.spawn(self._refresh_after_outage(lag))

    def go_offline(self) -> None:
        self.clock.stop()
        self.alarm.silence()

    async def close(self) -> None:
        self.go_offline()
        await self.door.close()
        await self.errands.cancel()
        self.workers.close()
        with suppress(StorageError):
            await self.db.set_note("clock", repr(self.clock.now()))
        await self.db.close()

    async def game_in(self, channel: int) -> int:
        game = await games.open_in(self.db, channel)
        if game is None:
            raise NoGame("There is no game in this channel. `/camel new` opens one.")
        return game

    async def seat_for(self, user: int, name: str) -> Seat:
        novice, always_best = await people.profile(self.db, user)
        return Seat(name, user, novice=novice, always_best=always_best)

    async def require_room(self, server: int) -> None:
        if len(await games.open_on(self.db, server)) >= TABLES_PER_SERVER:
            raise Refused(
                f"This server is at its limit of {TABLES_PER_SERVER} games: `/camel end` frees one."
            )

    async def open_table(
        self,
        server: int,
        channel: int,
        options: Options,
        seated: tuple[Seat, ...],
        host: int,
        audience: Audience,
    ) -> Table:
        with suppress(NoGame):
            await self.door.change(
                await self.game_in(channel), partial(hosting.make_way, now=self.clock.now())
            )
        async with self._opening:
            if await games.open_in(self.db, channel):
                raise Refused("Somebody has just opened a lobby here: `/camel join` takes a seat.")
            await self.require_room(server)
            table = await self.archive.add(server, channel, options, seated, host)
        log.info("game %d: opened in channel %d", table.id, channel)
        try:
            return await self.door.show(table.id, audience)
        except StorageError:
            # The lobby exists all the same, and the alarm posts it once it can.
            self.alarm.ring_by(self.clock.now())
            return table

    async def set_always_best(self, user: int, on: bool) -> None:
        await people.set_always_best(self.db, user, on)
        for game in await games.of_user(self.db, user, only_open=True):
            with suppress(Refused):
                await self.door.change(game, partial(turns.set_always_best, user=user, on=on), by=user)

    async def forget(self, user: int) -> None:
        await self._change_each(await games.of_user(self.db, user), partial(seats.forget, user=user))
        await people.forget(self.db, user)
        await self._scrub()

    async def message_deleted(self, channel: int, message: int) -> None:
        def put_back(table: Table) -> Table:
            if table.board != message:
                raise Stale
            table = replace(table, board=None, redraw=Redraw.POST, deletions=table.deletions + 1)
            if table.deletions <= BOARD_DELETIONS:
                return table
            return held_up(table, ShutOut("something here keeps deleting the board"), self.clock.now())

        await self._change_each(await games.may_have_board(self.db, channel, message), put_back)

    async def channel_deleted(self, channel: int) -> None:
        with suppress(NoGame):
            await self.door.change(await self.game_in(channel), abandon)

    async def access_changed(self, server: int, channel: int | None = None) -> None:
        """Something happened that may have let the bot back into this channel, or into any."""
        for game in await games.held_up(self.db, server, channel):
            with suppress(NoGame):
                await self.door.show(game)

    async def server_lost(self, server: int) -> None:
        """Nobody there can move, and a board that can't be reached stops its clock."""
        await self._refresh(await games.awaiting_someone_on(self.db, server))

    async def _refresh_after_outage(self, lag: float) -> None:
        """Deadlines have moved. Idle tables may be many, so they are left until theirs are an hour out."""
        try:
            every_table = lag - float(await self.db.note("lag") or 0) > HOUR
            since = -math.inf if every_table else self.clock.now() - HOUR
            await self._refresh(await games.awaiting_someone_since(self.db, since))
            if every_table and self.clock.running:
                await self.db.set_note("lag", repr(lag))
        except (Refused, StorageError) as error:
            log.info("Some boards stay as they are until their next move: %s", error)

    async def _refresh(self, waiting: Iterable[int]) -> None:
        """Edit their boards, one at a time. That corrects a deadline, or finds a board lost."""
        began = self.clock.now()

        def edit(table: Table) -> Table:
            if table.active_at > began:  # Somebody there was quicker.
                raise Stale
            return replace(table, redraw=max(table.redraw, Redraw.EDIT))

        await self._change_each(takewhile(lambda _: self.clock.running, waiting), edit)

    async def _scrub(self) -> None:
        """Again and again while a reader, such as a backup, is in the way."""
        with suppress(StorageError):
            if not await self.db.scrub():
                asyncio.get_running_loop().call_later(MINUTE, lambda: self.errands.spawn(self._scrub()))

    async def _change_each(self, ids: Iterable[int], change: Change) -> None:
        for game in ids:
            with suppress(NoGame, Stale):
                await self.door.change(game, change)
