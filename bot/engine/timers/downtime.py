"""Correcting the deadlines that boards show, after the clock has stood still."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from bot.engine.delivery.changes import refresh
from bot.engine.delivery.outbox import Outbox
from bot.engine.limits import HOUR
from bot.engine.refusals import NoGame, Refused
from bot.scheduling.clock import noticeably_apart
from bot.scheduling.scheduler import Scheduler
from bot.storage import games
from bot.storage.errors import StorageError

log = logging.getLogger(__name__)


class Downtime:
    """Watches how far the clock has fallen behind the date, and redraws the boards when that grows."""

    def __init__(self, scheduler: Scheduler, outbox: Outbox) -> None:
        self._db, self._clock = scheduler.db, scheduler.clock
        self._scheduler, self._outbox = scheduler, outbox
        self._lag, self._one_at_a_time = 0.0, asyncio.Lock()
        self.listeners: list[Callable[[], Awaitable[None]]] = []
        """Called after any downtime, which puts off the dates of all deadlines."""

    def check(self) -> None:
        if noticeably_apart(self._clock.to_unix(0), self._lag):
            self.end()

    def end(self) -> None:
        """Look at every deadline, as the clock runs again."""
        self._scheduler.start()
        lag = self._clock.to_unix(0)
        noticeable = noticeably_apart(lag, self._lag)
        self._lag = lag if noticeable else self._lag
        self._scheduler.tasks.spawn(self._correct(lag, self._clock.now(), noticeable))

    async def _correct(self, lag: float, began: float, noticeable: bool) -> None:
        """Redraw the boards. Idle tables may be many, so they wait until they are an hour out."""
        try:
            for listener in self.listeners:
                await listener()
            if not noticeable:
                return
            async with self._one_at_a_time:
                every_table = lag - float(await self._db.note("lag") or 0) > HOUR
                since = -math.inf if every_table else began - HOUR
                for game in await games.awaiting_someone_since(self._db, since):
                    with suppress(NoGame):
                        await self._outbox.correct(game, partial(refresh, unless_active_since=began))
                if every_table:
                    await self._db.set_note("lag", repr(lag))
        except (Refused, StorageError) as error:
            log.info("Some boards stay as they are until their next move: %s", error)
