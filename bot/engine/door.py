"""The one way into a table, for taps, commands, the clock and computer players alike."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import replace
from weakref import WeakSet, WeakValueDictionary

from bot.engine import seats
from bot.engine.alarm import Alarm
from bot.engine.archive import Archive
from bot.engine.audience import Audience
from bot.engine.clock import Clock
from bot.engine.deadlines import next_due
from bot.engine.errors import Refused, Restarting
from bot.engine.showing import FIRST_RETRY, catch_up
from bot.engine.table import Table
from bot.engine.upkeep import follow_up
from bot.game.errors import IllegalMove
from bot.storage.errors import StorageError

log = logging.getLogger(__name__)

Change = Callable[[Table], Table]

CLOSING_TIME = 20.0


class Door:
    audience: Audience
    """Set by whoever shows the tables, before the clock starts."""

    def __init__(self, archive: Archive, clock: Clock, alarm: Alarm, computer_delay: float) -> None:
        self._archive, self._clock, self._alarm, self._computer_delay = archive, clock, alarm, computer_delay
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._visitors: WeakSet[asyncio.Task[object]] = WeakSet()
        self.closed = False

    def let_in(self) -> None:
        """Let the current task come and go until it ends, even while the door closes."""
        task = asyncio.current_task()
        assert task
        if self.closed and task not in self._visitors:
            raise Restarting("The bot is restarting. Nothing is lost: try again in a moment.")
        self._visitors.add(task)

    async def change(
        self,
        game: int,
        change: Change,
        *,
        by: int | None = None,
        to_play: bool = False,
        audience: Audience | None = None,
        show: bool = True,
    ) -> Table:
        """Load, change, save, and only then show, with nobody else at the table.

        `by` is the person asking, who thereby shows that they are here even if the change is refused.
        `audience` is their own way to the channel, which may be open when the usual one was not.
        """
        async with self._alone(game):
            table = await self._archive.load(game)
            if audience and table.trouble:
                table = await self._retry(table, audience)
            audience = audience or self.audience
            present = table if by is None else seats.show_up(table, by, to_play=to_play)
            try:
                changed = change(present)
            except (Refused, IllegalMove):
                await self._commit(table, present, by, audience, show)
                raise
            return await self._commit(table, changed, by, audience, show)

    async def show(self, game: int, audience: Audience | None = None) -> Table:
        """Post whatever is saved and not yet shown."""
        async with self._alone(game):
            return await self._retry(await self._archive.load(game), audience or self.audience)

    async def close(self) -> None:
        """Let nobody else in, and wait for those inside to finish and answer."""
        self.closed = True
        if inside := {task for task in self._visitors if task is not asyncio.current_task()}:
            _, late = await asyncio.wait(inside, timeout=CLOSING_TIME)
            for task in late:  # As in a crash, what they saved is shown at the next start.
                task.cancel()

    @asynccontextmanager
    async def _alone(self, game: int) -> AsyncIterator[None]:
        self.let_in()
        async with self._locks.setdefault(game, asyncio.Lock()):
            with self._alarm.visiting(game):
                yield

    async def _commit(
        self, before: Table, table: Table, by: int | None, audience: Audience, show: bool
    ) -> Table:
        if table == before:
            return before
        now = self._clock.now()
        table = follow_up(before, table, now)
        # Arrivals count too: they act before they have a seat to be present in.
        arrived = _attending(table) > _attending(before)
        if arrived or (by is not None and table.seat_of(by) is not None):
            # With no turn clock only the pause gets past a player, so a reposted board must not put it off.
            idling = table.running and table.timing.turn is None and table.game == before.game and not arrived
            table = replace(table, active_at=table.active_at if idling else now, deletions=0)
        table = await self._archive.save(before, table)
        if table.phase is not before.phase:
            log.info("game %d: %s", table.id, table.phase)
        # A table that is shut out waits for a sign that it no longer is.
        if show and table.unshown and not table.shut_out:
            return await self._show(table, audience)
        await _warn_if_shut_out(before, table, audience)
        return self._watch(table)

    async def _retry(self, table: Table, audience: Audience) -> Table:
        # If nothing can be saved, nothing is posted: each retry would add another board.
        await self._archive.save(table, table)
        return await self._show(table, audience) if table.unshown else self._watch(table)

    async def _show(self, saved: Table, audience: Audience) -> Table:
        table = await catch_up(saved, audience, self._clock, self._computer_delay)
        try:
            await self._archive.save(saved, table)
        except StorageError as error:
            # The move itself is safe, and the row still says that it is to be shown.
            log.warning("game %d: its board was not noted, because %s", table.id, error)
            self._alarm.rest(table.id, FIRST_RETRY)
        else:
            self._watch(table)
        if saved.board is not None and table.board != saved.board:
            await audience.take_away(table, saved.board)
        await _warn_if_shut_out(saved, table, audience)
        return table

    def _watch(self, table: Table) -> Table:
        if due := next_due(table):
            self._alarm.ring_by(due.at)
        return table


async def _warn_if_shut_out(before: Table, table: Table, audience: Audience) -> None:
    if table.shut_out and not before.shut_out and table.is_open:
        await audience.raise_alarm(table)


def _attending(table: Table) -> int:
    return sum(seat.attended for seat in table.seats)
