"""The one way to change a table, for taps, commands, timeouts and the outbox alike."""

import logging

from bot.engine.delivery import pending
from bot.engine.store import Updater
from bot.engine.table.after_change import after_change
from bot.engine.table.state import Change, Table

log = logging.getLogger(__name__)


class Updates(Updater[Table]):
    """Saves each change to a table together with all that follows from it."""

    async def apply(self, game: int, change: Change, *, by: int | None = None) -> Table:
        """Save a change. The caller then has the outbox send what is pending."""

        def in_full(before: Table) -> Table:
            table = change(before)
            if table == before:
                return before
            return pending.after_change(before, after_change(before, table, self._clock.now(), by), by)

        return await self.update(game, in_full)


def log_phase(before: Table, table: Table) -> None:
    if table.phase is not before.phase:
        log.info("game %d: %s", table.id, table.phase)
