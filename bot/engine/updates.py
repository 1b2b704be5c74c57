"""The one way to change a table, for taps, commands, timeouts and the outbox alike."""

import logging
from collections.abc import Callable, Coroutine

from bot.engine.refusals import Reason, Refused
from bot.engine.repository import Repository
from bot.engine.table.after_change import after_change
from bot.engine.table.state import Change, Table, TableView
from bot.engine.timers.deadlines import AT_ONCE, next_due
from bot.runtime.locks import Locks
from bot.runtime.tasks import Tasks
from bot.scheduling.clock import Clock
from bot.scheduling.scheduler import Schedule

log = logging.getLogger(__name__)

Listener = Callable[[TableView], Coroutine[None, None, object]]


class Updates:
    """Loads, changes and saves a table under its lock. Nothing in here waits for Discord."""

    def __init__(self, repository: Repository, scheduler: Schedule, clock: Clock, tasks: Tasks) -> None:
        self._repository, self._scheduler, self._clock, self._tasks = repository, scheduler, clock, tasks
        self._locks = Locks()
        self.when_over: list[Listener] = []

    def admit(self) -> None:
        """Let the current task finish even if the bot is stopped meanwhile, or refuse if it already is."""
        if not self._tasks.protect_current():
            raise Refused(Reason.RESTARTING)

    async def apply(self, game: int, change: Change, *, by: int | None = None) -> Table:
        """The caller then has the outbox send what is pending."""
        self.admit()
        async with self._locks[game]:
            before = await self._repository.load(game)
            table = change(before)
            if table == before:
                return before
            table = await self._save(before, after_change(before, table, self._clock.now(), by))
        if table.phase is not before.phase:
            log.info("game %d: %s", game, table.phase)
            for listener in () if table.is_open else self.when_over:
                self._tasks.spawn(listener(table.seen_by()))
        return table

    async def correct_row(self, game: int) -> None:
        """For a row that is due while its table is not, such as one that an earlier release wrote."""
        self.admit()
        async with self._locks[game]:
            table = await self._repository.load(game)
            if await self._repository.due(game) != next_due(table):
                await self._save(table, table)

    async def _save(self, before: Table, table: Table) -> Table:
        table = await self._repository.save(before, table)
        if (due := next_due(table)) is not None and due != AT_ONCE:
            self._scheduler.check_by(due)
        return table
