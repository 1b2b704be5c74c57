"""Bringing a channel up to date with a table that is already saved."""

import asyncio
import logging
import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.engine.delivery.changes import give_up, hold_up
from bot.engine.delivery.presenter import Batch, Presenter
from bot.engine.delivery.state import SavedTable
from bot.engine.obstacles import Cause, ChannelGone, Undelivered
from bot.engine.refusals import Reason, Refused
from bot.engine.repository import Repository
from bot.engine.table.hosting import lose_channel
from bot.engine.table.state import Change
from bot.engine.timers.deadlines import next_due, time_allowed
from bot.runtime.locks import Locks
from bot.storage.errors import StorageError

log = logging.getLogger(__name__)
PROMPT_CALL = 1.0
"""Seconds that a sender waits for the call, so that a person can be told if it fails."""
Outcome = Callable[[SavedTable], SavedTable]


class Outbox:
    """Sends each table's messages, one batch at a time. Moves don't wait for it: a later batch shows them."""

    presenter: Presenter

    def __init__(self, repository: Repository, computer_delay: float) -> None:
        self._tables, self._schedule, self._clock = repository, repository.schedule, repository.clock
        self._computer_delay, self._locks = computer_delay, Locks()
        self._unrecorded: dict[int, Outcome] = {}
        """What was sent but could not be saved as sent. Until it is, more would double it."""
        self._calls: dict[int, asyncio.Task[None]] = {}
        """Those that wait for their turn to be posted."""
        self._seen: dict[int, float] = {}
        """For each table with moves that were only just made, how many came before those."""
        self._playing_until: dict[int, float] = {}
        """For each table that waits for an animation. Only in memory, so that after a restart none does."""
        repository.listeners.append(self._note_change)

    def _note_change(self, before: SavedTable, table: SavedTable) -> None:
        if before.game and table.game != before.game:
            self._seen.setdefault(table.id, before.game.moves_played)
        if table.blocked and not before.blocked and table.is_open:
            self.presenter.warn_host(table.seen_by())

    async def send(self, game: int, *, retry: bool = True, may_call: bool = False) -> SavedTable:
        """Send whatever is pending. Without `retry`, a table that is held up waits for its next try."""
        async with self._locks[game]:
            table = await self._load(game)
            if not self._clock.has_come(self._playing_until.get(game, -math.inf)):
                return table
            self._playing_until.pop(game, None)
            if retry if table.failures else table.unsent:
                with self._schedule.passed_over.counting(game):
                    # A table is held up until all is out, so a retry doesn't put off its call.
                    table = await self._send(table, may_call or bool(table.failures))
            # The scheduler passes over a table whose call waits, so a call gives way to a board that does.
            if game in self._calls and (table.board_due or not table.call_due):
                self._calls.pop(game).cancel()
        if call := self._calls.get(game):
            await asyncio.wait([call], timeout=PROMPT_CALL)
            return await self._tables.load(game)
        self._schedule.handle_if_due(game, next_due(table))
        return table

    def send_soon(self, game: int, *, retry: bool = True) -> None:
        """Send in the background, for a caller who must not wait for Discord."""

        async def send() -> None:
            with suppress(Refused, StorageError):
                await self.send(game, retry=retry)

        self._tables.tasks.spawn(send(), protected=True)

    async def apply(self, game: int, change: Change) -> None:
        """Save a change now, and send what follows in the background."""
        if (await self._tables.apply(game, change)).unsent:
            self.send_soon(game, retry=False)

    async def correct(self, game: int, outcome: Outcome, *, retry: bool = False) -> None:
        """Change a table's delivery and send what follows, after the batch in hand has saved what it sent."""
        async with self._locks[game]:
            await self._load(game)
            await self._record(game, outcome)
        await self.send(game, retry=retry)

    async def channel_deleted(self, game: int) -> SavedTable:
        log.info("game %d: its channel is gone", game)
        await self._tables.apply(game, lose_channel)
        return await self._tables.update(game, give_up)

    async def who_has_left(self, table: SavedTable) -> list[int]:
        """Those awaited who have left the server. If there is no answer, they could not have moved either."""
        users = [user for seat in table.awaited if (user := table.seats[seat].user)]
        try:
            return [user for user in users if await self.presenter.has_left(table.seen_by(), user)]
        except Undelivered as error:
            await self.correct(table.id, self._holding_up(table.id, error))
            raise Refused(Reason.BLOCKED, obstacle=error.obstacle) from None

    async def _send(self, table: SavedTable, may_call: bool) -> SavedTable:
        game, in_place = table.id, table.board_due and not (table.repost_due or table.result)
        if in_place and self.presenter.should_repost(table.seen_by()):
            # Saved first, so that after a kill it is posted again under the same nonce, and not doubled.
            table = await self._record(game, partial(SavedTable.redrawn, anew=True))
        view = replace(table, posted=replace(table.posted, notices={**table.posted.notices})).seen_by()
        allowed, seen = time_allowed(table, self._computer_delay), self._seen.pop(game, math.inf)
        batch = Batch(view, self._clock, allowed, seen, may_call)
        try:
            await self.presenter.show(batch)
        except ChannelGone:
            return await self.channel_deleted(game)
        except Exception as error:
            hold = self._holding_up(game, error)
            return await self._record(game, lambda table: hold(batch.note_progress(table)))
        table = await self._record(game, batch.note_success)
        if batch.pause:
            self._playing_until[game] = self._clock.now() + batch.pause
            self._schedule.put_off(game, batch.pause)
        elif table.call_due and not table.board_due and game not in self._calls:
            self._calls[game] = self._tables.tasks.spawn(self._call(table), protected=True)
        return table

    async def _call(self, table: SavedTable) -> None:
        """Wait for the call's turn without the lock, so that moves are shown meanwhile, and then send it."""
        with self._schedule.passed_over.counting(table.id), suppress(Refused, StorageError):
            try:
                await self.presenter.wait_to_call(table.seen_by())
            except Exception as error:
                del self._calls[table.id]
                await self.correct(table.id, self._holding_up(table.id, error))
            else:
                del self._calls[table.id]
                await self.send(table.id, retry=False, may_call=True)

    def _holding_up(self, game: int, error: Exception) -> Outcome:
        if isinstance(error, Undelivered | StorageError):
            log.warning("game %d: held up (%s)", game, error)
        else:
            log.error("game %d: not shown", game, exc_info=error)
        cause = error if isinstance(error, Undelivered) else Undelivered(Cause.BUG)
        return partial(hold_up, error=cause, now=self._clock.now())

    async def _record(self, game: int, outcome: Outcome) -> SavedTable:
        self._unrecorded[game] = outcome
        return await self._load(game)

    async def _load(self, game: int) -> SavedTable:
        try:
            if game in self._unrecorded:
                await self._tables.update(game, self._unrecorded[game])
                del self._unrecorded[game]
            return await self._tables.load(game)
        except StorageError:
            self._schedule.retry_later(game)
            raise
