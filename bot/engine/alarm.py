"""One timer for all tables. Deadlines are rows, so nothing sleeps and nothing is lost in a restart."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

from bot.engine.audience import Unreachable
from bot.engine.clock import Clock
from bot.engine.deadlines import AT_ONCE
from bot.engine.errands import Errands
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
    def __init__(
        self, db: Database, clock: Clock, errands: Errands, wake: Callable[[int], Awaitable[None]]
    ) -> None:
        self._db, self._clock, self._errands, self._wake = db, clock, errands, wake
        self._timer: asyncio.TimerHandle | None = None
        self._set_for = 0.0
        self._ringing = self._ring_again = False
        self._awake: set[int] = set()
        self._resting: dict[int, float] = {}
        self._visited: dict[int, bool] = {}
        """The tables that someone is at, and whether each has been passed over meanwhile."""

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

    def rest(self, game: int, seconds: float = REST) -> None:
        """Leave a table alone for a while, whatever its row says."""
        self._resting[game] = self._clock.now() + seconds
        self.ring_by(self._resting[game])

    @contextmanager
    def visiting(self, game: int) -> Iterator[None]:
        """Whoever is at a table shows what they saved there, so that alone is no reason to wake it."""
        self._visited[game] = False
        try:
            yield
        finally:
            if self._visited.pop(game):
                self.ring_by(self._clock.now())

    def _go_off(self) -> None:
        self._timer, self._ring_again = None, True
        if not self._ringing:
            self._ringing = True
            self._errands.spawn(self._ring())

    async def _ring(self) -> None:
        """However often it goes off during one look at the deadlines, one more look will do."""
        try:
            while self._ring_again:
                self._ring_again = False
                await self._wake_those_due()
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
        for game, moment in due:
            if moment == AT_ONCE and game in self._visited:
                self._visited[game] = True
            elif game not in self._awake and game not in self._resting:
                self._awake.add(game)
                self._errands.spawn(self._attend(game))
        for next_look in (later, min(self._resting.values(), default=None)):
            if next_look is not None:
                self.ring_by(next_look)

    async def _attend(self, game: int) -> None:
        try:
            await self._wake(game)
        except (Stale, NoGame, Restarting):
            pass
        except (StorageError, Unreachable) as error:
            log.warning("game %d: held up, because %s", game, error)
            self.rest(game)
        except Exception:
            log.exception("game %d: a chore failed", game)
            self.rest(game)
        finally:
            self._awake.discard(game)
        # A ring while this table was awake passed it over.
        self.ring_by(self._clock.now())
