"""Bringing a channel up to date with a table that is already saved."""

import asyncio
import logging
import math
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from bot.engine.delivery.batch import Batch
from bot.engine.delivery.failures import give_up, hold_up, lose_channel
from bot.engine.delivery.presenter import ChannelGone, Presenter, Removal, Undelivered
from bot.engine.delivery.state import Cause, Obstacle
from bot.engine.limits import BOARD_DELETIONS
from bot.engine.refusals import Reason, Refused
from bot.engine.repository import Repository
from bot.engine.table.state import Change, Ending, Table
from bot.engine.timers.deadlines import next_due, time_allowed
from bot.engine.updates import Updates
from bot.runtime.locks import Locks
from bot.runtime.tasks import Tasks
from bot.scheduling.clock import Clock
from bot.scheduling.scheduler import Schedule
from bot.storage.errors import StorageError

log = logging.getLogger(__name__)


@dataclass
class Outbox:
    """Sends each table's messages, one batch at a time. Moves don't wait for it: a later batch shows them."""

    repository: Repository
    updates: Updates
    scheduler: Schedule
    clock: Clock
    tasks: Tasks
    computer_delay: float
    presenter: Presenter = field(init=False)
    _locks: Locks = field(default_factory=Locks)
    _unrecorded: dict[int, Change] = field(default_factory=dict)
    """What was sent but could not be saved as sent. Nothing more is sent until it is, or it would double."""
    _late_calls: dict[int, tuple[object, asyncio.Task[object]]] = field(default_factory=dict)
    """For each table whose call has to wait: the turn that it is for, and the task that waits."""

    _seen: dict[int, int] = field(default_factory=dict)
    """For each table with moves that were only just made, how many came before those."""
    _playing_until: dict[int, float] = field(default_factory=dict)
    """For each table that waits for an animation. Only in memory, so that after a restart none does."""

    def note_moves(self, before: Table, table: Table) -> None:
        if before.game and table.game != before.game:
            self._seen.setdefault(table.id, before.game.moves_played)

    async def send(self, game: int, *, retry: bool = True) -> Table:
        """Send whatever is pending. Without `retry`, a table in trouble waits for its next try."""
        async with self._locks[game]:
            try:
                table = await self._load(game)
            except StorageError:
                self.scheduler.retry_later(game)
                raise
            if game in self._late_calls and self._late_calls[game][0] != table.timers.turn:
                self._late_calls.pop(game)[1].cancel()
            if table.ending is Ending.CHANNEL_GONE:
                return await self.updates.update(game, give_up)
            if not self.clock.has_come(self._playing_until.get(game, -math.inf)):
                return table
            self._playing_until.pop(game, None)
            if retry if table.posted.failures else table.unsent:
                with self.scheduler.passing_over(game):
                    table = await self._send(table)
        if game not in self._late_calls or table.board_due:
            self.scheduler.handle_if_due(game, next_due(table))
        return table

    def send_soon(self, game: int, *, retry: bool = True) -> None:
        """For a caller who must not wait for Discord."""

        async def send() -> None:
            with suppress(Refused, StorageError):
                await self.send(game, retry=retry)

        self.tasks.spawn(send(), protected=True)

    async def refresh(self, game: int, *, unless_active_since: float) -> None:
        """Show the board again, which corrects its deadline, or finds that it is lost."""

        def redraw(table: Table) -> Table:
            return (
                table.redrawn() if table.is_open and table.timers.active_at <= unless_active_since else table
            )

        await self.updates.update(game, redraw)
        await self.send(game, retry=False)

    async def message_deleted(self, game: int, message: int) -> None:
        """Put the board back, if it was the board."""

        def lose_board(table: Table) -> Table:
            if table.posted.board != message or not table.is_open:
                return table
            pending = replace(table.pending.redrawn(), deletions=table.pending.deletions + 1)
            table = replace(table, posted=replace(table.posted, board=None), pending=pending)
            if pending.deletions <= BOARD_DELETIONS:
                return table
            return hold_up(table, Undelivered(Obstacle(Cause.BOARD_DELETED)), self.clock.now())

        # The lock, as the message may be a board that is being posted, and whose id is not saved yet.
        async with self._locks[game]:
            await self._record(await self._load(game), lose_board)
        await self.send(game, retry=False)

    async def heal(self, game: int, message: int) -> None:
        """Leave one current board, after a tap has shown that this message is an outdated board."""
        async with self._locks[game]:
            table = await self._load(game)
            if message in (*table.posted.receipts, table.posted.last_receipt):
                return
            if stray := message != table.posted.board:
                self.presenter.remove(table.seen_by(), message)
            if table.is_open or not stray:
                await self._record(table, partial(Table.redrawn, anew=stray))
        await self.send(game)

    async def channel_deleted(self, game: int) -> None:
        await self.updates.apply(game, lose_channel)
        await self.send(game)

    async def who_has_left(self, table: Table) -> list[int]:
        """Those awaited who have left the server. If there is no answer, they could not have moved either."""
        users = [user for seat in table.awaited if (user := table.seats[seat].user)]
        try:
            return [user for user in users if await self.presenter.has_left(table.seen_by(), user)]
        except Undelivered as error:
            log.warning("game %d: the turn is kept, as Discord can't be reached (%s)", table.id, error)
            await self._hold_up(table.id, error)
            raise Refused(Reason.BLOCKED, obstacle=error.obstacle) from None

    async def _send(self, table: Table) -> Table:
        seen, reposting = self._seen.pop(table.id, None), table.pending.repost > table.posted.revision
        if (
            table.board_due
            and not (reposting or table.result)
            and self.presenter.should_repost(table.seen_by())
        ):
            # Saved first, so that after a kill it is posted again under the same nonce, and not doubled.
            table = await self._record(table, partial(Table.redrawn, anew=True))
        allowed = time_allowed(table, self.computer_delay)
        batch = Batch(table, allowed, seen, self.presenter, self.clock)
        try:
            await batch.send()
        except ChannelGone:
            log.info("game %d: its channel is gone", table.id)
            await self.updates.apply(table.id, lose_channel)
            return await self._record(table, give_up)
        except Undelivered as error:
            log.warning("game %d: not shown (%s)", table.id, error)
            hold = self._holding_up(error)
        except StorageError as error:
            log.warning("game %d: not shown, because %s", table.id, error)
            hold = self._holding_up(Undelivered(Obstacle(Cause.BUG)))
        except Exception:
            log.exception("game %d: not shown", table.id)
            hold = self._holding_up(Undelivered(Obstacle(Cause.BUG)))
        else:
            sent = await self._record(table, batch.note_success)
            if batch.pause:
                self._playing_until[table.id] = self.clock.now() + batch.pause
                self.scheduler.retry_later(table.id, batch.pause)
            elif sent.call_due and sent.timers.turn == table.timers.turn and table.id not in self._late_calls:
                waiting = self.tasks.spawn(self._call_later(table.id, batch.removal))
                self._late_calls[table.id] = sent.timers.turn, waiting
            return sent
        return await self._record(table, lambda current: hold(batch.note_progress(current)))

    async def _call_later(self, game: int, removal: Removal | None) -> None:
        """Wait for the last call to go and for room, without the lock, so that moves are shown meanwhile."""
        with self.scheduler.passing_over(game), suppress(Refused, StorageError):
            error = await asyncio.shield(removal) if removal else None
            if error and not error.obstacle.lasting:
                del self._late_calls[game]
                await self._hold_up(game, error)
                return
            await self.presenter.wait_to_call()
            del self._late_calls[game]
            await self.send(game, retry=False)

    async def _hold_up(self, game: int, error: Undelivered) -> None:
        async with self._locks[game]:
            await self._record(await self._load(game), self._holding_up(error))

    def _holding_up(self, error: Undelivered) -> Change:
        return partial(hold_up, error=error, now=self.clock.now())

    async def _load(self, game: int) -> Table:
        if game not in self._unrecorded:
            return await self.repository.load(game)
        table = await self.updates.update(game, self._unrecorded[game])
        del self._unrecorded[game]
        return table

    async def _record(self, before: Table, outcome: Change) -> Table:
        try:
            table = await self.updates.update(before.id, outcome)
        except StorageError as error:
            log.warning("game %d: what was sent is not saved yet, because %s", before.id, error)
            self._unrecorded[before.id] = outcome
            self.scheduler.retry_later(before.id)
            return outcome(before)
        if table.blocked and not before.blocked and table.is_open:
            self.presenter.warn_host(table.seen_by())
        return table
