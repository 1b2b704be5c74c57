"""The one way to change a table, for taps, commands, timeouts and the outbox alike."""

from typing import cast

from bot.engine.delivery.changes import follow
from bot.engine.delivery.state import SavedTable
from bot.engine.store import Updater
from bot.engine.table.after_change import after_change
from bot.engine.table.state import Change


class Updates(Updater[SavedTable]):
    """Saves each change to a table together with all that follows from it."""

    async def apply(self, game: int, change: Change, *, by: int | None = None) -> SavedTable:
        """Save a change. The caller then has the outbox send what is pending."""

        def in_full(before: SavedTable) -> SavedTable:
            # A pure change only ever replaces a table's own fields, so its delivery comes through it.
            table = cast(SavedTable, change(before))
            if table == before or not before.is_open:
                return table
            return follow(before, cast(SavedTable, after_change(before, table, self._clock.now(), by)), by)

        return await self.update(game, in_full)
