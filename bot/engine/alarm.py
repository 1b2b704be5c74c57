"""One timer for all tables. Deadlines are rows, so nothing sleeps and nothing is lost in a restart."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine

from bot.engine.audience import Unreachable
from bot.engine.clock import Clock
from bot.engine.errors import NoGame, Restarting, Stale
from bot.storage import games
from bot.storage.database import Database
from bot.storage.errors import StorageError

log = logging.getLogger(__name__)

REST = 30.0
"""Seconds before a chore that failed is tried again."""
SLACK = 0.001
"""Timers and clocks round differently; without it an alarm could ring a hair early, over and over."""


class Alarm:
    def __init__(self, db: Database, clock: Clock, wake: Callable[[int], Awaitable[None]]) -> None:
        self._db, self._clock, self._wake = db, clock, wake
        self._timer: asyncio.TimerHandle | None = None
        self._set_for = 0.0
        self._tasks: set[asyncio.Task[None]] = set()
        self._awake: set[int] = set()
        self._resting: dict[int, float] = {}

    def ring_by(self, moment: float) -> None:
        if not self._clock.running or (self._timer and self._set_for <= moment):
            return
        self.silence()
        self._set_for = moment
        wait = moment - self._clock.now()
        if wait <= SLACK:
            self.spawn(self._ring())
        else:
            self._timer = asyncio.get_running_loop().call_later(wait, self._go_off)

    def silence(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None

    def spawn(self, work: Coroutine[None, None, None]) -> None:
        """Run something that nobody waits for, until the engine closes."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def cancel(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _go_off(self) -> None:
        self._timer = None
        self.spawn(self._ring())

    async def _ring(self) -> None:
        now = self._clock.now() + SLACK
        try:
            due, later = await games.due_by(self._db, now), await games.next_due(self._db, now)
        except StorageError as error:
            log.warning("Deadlines can't be read, because %s", error)
            due, later = [], now + REST
        self._resting = {game: until for game, until in self._resting.items() if until > now}
        for game in due:
            if game not in self._awake and game not in self._resting:
                self._awake.add(game)
                self.spawn(self._attend(game))
        for moment in (later, min(self._resting.values(), default=None)):
            if moment is not None:
                self.ring_by(moment)

    async def _attend(self, game: int) -> None:
        again = self._clock.now()
        try:
            await self._wake(game)
        except (Stale, NoGame, Restarting):
            pass
        except (StorageError, Unreachable) as error:
            log.warning("game %d: held up, because %s", game, error)
            again = self._resting[game] = self._clock.now() + REST
        except Exception:
            log.exception("game %d: a chore failed", game)
            again = self._resting[game] = self._clock.now() + REST
        finally:
            self._awake.discard(game)
        # A ring while this table was awake passed it over.
        self.ring_by(again)
