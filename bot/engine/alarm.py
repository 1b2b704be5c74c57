"""One timer for all tables. Deadlines are rows, so nothing sleeps and nothing is lost in a restart."""

import asyncio
import logging
from collections import Counter
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import contextmanager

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
        self._ringing = self._ring_again = False
        self._busy: Counter[int] = Counter()
        self._passed_over: set[int] = set()
        self._resting: dict[int, float] = {}

    def ring_by(self, moment: float) -> None:
        if not self._clock.running or (self._timer and self._set_for <= moment):
            return
        self.silence()
        self._set_for = moment
        wait = moment - self._clock.now()
        if wait <= SLACK:
            self._go_off()
        else:
            self._timer = asyncio.get_running_loop().call_later(wait, self._go_off)

    def silence(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None

    @contextmanager
    def passing_over(self, game: int) -> Iterator[None]:
        """Someone is at this table, and may well do what is due there. If it comes up, look again after."""
        self._busy[game] += 1
        try:
            yield
        finally:
            self._busy[game] -= 1
            if not self._busy[game]:
                del self._busy[game]
                if game in self._passed_over:
                    self._passed_over.remove(game)
                    self.ring_by(self._clock.now())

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
        self._timer, self._ring_again = None, True
        if not self._ringing:
            self._ringing = True
            self.spawn(self._ring())

    async def _ring(self) -> None:
        """However often it goes off during one look at the deadlines, one more look will do."""
        try:
            while self._ring_again:
                self._ring_again = False
                await self._wake_those_due()
                await asyncio.sleep(0)  # So that they count as busy.
        finally:
            self._ringing = False

    async def _wake_those_due(self) -> None:
        now = self._clock.now() + SLACK
        try:
            due, later = await games.deadlines(self._db, now)
        except StorageError as error:
            log.warning("Deadlines can't be read, because %s", error)
            due, later = [], now + REST
        self._resting = {game: until for game, until in self._resting.items() if until > now}
        for game in due:
            if game in self._busy:
                self._passed_over.add(game)
            elif game not in self._resting:
                self.spawn(self._attend(game))
        for moment in (later, min(self._resting.values(), default=None)):
            if moment is not None:
                self.ring_by(moment)

    async def _attend(self, game: int) -> None:
        with self.passing_over(game):
            self._passed_over.add(game)
            try:
                await self._wake(game)
            except (Stale, NoGame, Restarting):
                pass
            except (StorageError, Unreachable) as error:
                log.warning("game %d: held up, because %s", game, error)
                self._resting[game] = self._clock.now() + REST
            except Exception:
                log.exception("game %d: a chore failed", game)
                self._resting[game] = self._clock.now() + REST
