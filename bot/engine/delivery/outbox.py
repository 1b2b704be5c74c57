"""Bringing a channel up to date with a table that is already saved."""

import logging
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from bot.engine.delivery.batch import Batch
from bot.engine.delivery.presenter import ChannelGone, Presenter, Undelivered
from bot.engine.delivery.trouble import give_up, hold_up, lose_channel
from bot.engine.limits import BOARD_DELETIONS
from bot.engine.refusals import Reason, Refused
from bot.engine.repository import Repository
from bot.engine.table.channel import Cause, Obstacle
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

    presenter: Presenter
    repository: Repository
    updates: Updates
    scheduler: Schedule
    clock: Clock
    tasks: Tasks
    computer_delay: float
    _locks: Locks = field(default_factory=Locks)
    _unrecorded: dict[int, Change] = field(default_factory=dict)
    """What was sent but could not be saved as sent. Nothing more is sent until it is, or it would double."""
    _interrupted: set[int] = field(default_factory=set)

    async def recover(self) -> None:
        """Note the tables whose messages may have been on their way when the bot last stopped."""
        self._interrupted = set(await self.repository.unsent())

    async def send(self, game: int, *, retry: bool = True) -> Table:
        """Send whatever is pending. Without `retry`, a table in trouble waits for its next try."""
        async with self._locks[game]:
            try:
                table = await self._load(game)
            except StorageError:
                self.scheduler.retry_later(game)
                raise
            if table.ending is Ending.CHANNEL_GONE:
                return await self.updates.apply(game, give_up)
            if not (table.unsent or table.posted.trouble) or (table.posted.trouble and not retry):
                return table
            with self.scheduler.passing_over(game):
                table = await self._send(table)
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

        await self.updates.apply(game, redraw)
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
            async with self._locks[table.id]:
                await self._record(await self._load(table.id), self._holding_up(error))
            raise Refused(Reason.BLOCKED, obstacle=error.obstacle) from None

    async def _send(self, table: Table) -> Table:
        if table.id in self._interrupted:
            self._interrupted.remove(table.id)
            await self.presenter.remove_strays(table.seen_by())
        allowed = time_allowed(table, self.computer_delay)
        batch = Batch(table, allowed, self.presenter, self.repository, self.clock)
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
            return await self._record(table, batch.note_success)
        return await self._record(table, lambda current: hold(batch.note_progress(current)))

    def _holding_up(self, error: Undelivered) -> Change:
        return partial(hold_up, error=error, now=self.clock.now())

    async def _load(self, game: int) -> Table:
        if game not in self._unrecorded:
            return await self.repository.load(game)
        table = await self.updates.apply(game, self._unrecorded[game])
        del self._unrecorded[game]
        return table

    async def _record(self, before: Table, outcome: Change) -> Table:
        try:
            table = await self.updates.apply(before.id, outcome)
        except StorageError as error:
            log.warning("game %d: what was sent is not saved yet, because %s", before.id, error)
            self._unrecorded[before.id] = outcome
            self.scheduler.retry_later(before.id)
            return outcome(before)
        if table.blocked and not before.blocked and table.is_open:
            self.presenter.warn_host(table.seen_by())
        return table
