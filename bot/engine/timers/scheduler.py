"""One timer for all tables. Deadlines are rows, so nothing sleeps and nothing is lost in a restart."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

from bot.engine.refusals import Refused
from bot.engine.timers.clock import Clock
from bot.runtime.tasks import Tasks
from bot.storage import games
from bot.storage.database import Database
from bot.storage.errors import StorageError

log = logging.getLogger(__name__)

RETRY = 10.0
"""Seconds before a table is tried again after a failure."""
SLACK = 0.001
"""Timers and clocks round differently; without it the timer could fire just too early, over and over."""

Handler = Callable[[int], Awaitable[None]]


class Scheduler:
    """Calls a handler for each game whose row is due, one call at a time for each game."""

    def __init__(self, db: Database, clock: Clock, tasks: Tasks) -> None:
        self._db, self._clock, self._tasks = db, clock, tasks
        self._handler: Handler | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._timer_due = 0.0
        self._checking = self._check_again = False
        self._in_hand: set[int] = set()
        self._retry_at: dict[int, float] = {}
        self._passed_over: set[int] = set()

    def start(self, handler: Handler) -> None:
        self._handler = handler
        self.check_by(self._clock.now())

    def stop(self) -> None:
        self._handler = None
        self._cancel_timer()

    def check_by(self, moment: float) -> None:
        """Look at the rows no later than this."""
        if not self._handler or (self._timer and self._timer_due <= moment):
            return
        self._cancel_timer()
        self._timer_due = moment
        wait = moment - self._clock.now()
        if wait <= SLACK:
            self._fire()
        else:
            self._timer = asyncio.get_running_loop().call_later(wait, self._fire)

    def retry_later(self, game: int) -> None:
        """Leave a table alone for a while, whatever its row says."""
        self._retry_at[game] = self._clock.now() + RETRY
        self.check_by(self._retry_at[game])

    @contextmanager
    def passing_over(self, game: int) -> Iterator[None]:
        """A row is due while its messages are being sent. Follow this with `handle_if_due`."""
        self._passed_over.add(game)
        try:
            yield
        finally:
            self._passed_over.remove(game)

    def handle_if_due(self, game: int, due: float | None) -> None:
        if due is not None and due <= self._clock.now() + SLACK:
            self._start_handling(game)

    def _start_handling(self, game: int) -> None:
        if self._handler and game not in self._in_hand and game not in self._retry_at:
            self._in_hand.add(game)
            self._tasks.spawn(self._handle(self._handler, game))

    def _cancel_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None

    def _fire(self) -> None:
        self._timer, self._check_again = None, True
        if not self._checking:
            self._checking = True
            self._tasks.spawn(self._check())

    async def _check(self) -> None:
        """However often the timer fires during one check, one more check will do."""
        try:
            while self._check_again:
                self._check_again = False
                await self._handle_those_due()
        finally:
            self._checking = False

    async def _handle_those_due(self) -> None:
        now = self._clock.now() + SLACK
        try:
            due, later = await games.deadlines(self._db, now)
        except StorageError as error:
            log.warning("Deadlines can't be read, because %s", error)
            due, later = [], now + RETRY
        self._retry_at = {game: moment for game, moment in self._retry_at.items() if moment > now}
        for game in due:
            if game not in self._passed_over:
                self._start_handling(game)
        for moment in (later, min(self._retry_at.values(), default=None)):
            if moment is not None:
                self.check_by(moment)

    async def _handle(self, handler: Handler, game: int) -> None:
        try:
            await handler(game)
        except Refused:
            pass  # Somebody acted first, or the game is gone, or the bot is stopping.
        except StorageError as error:
            log.warning("game %d: held up, because %s", game, error)
            self.retry_later(game)
        except Exception:
            log.exception("game %d: a timeout failed", game)
            self.retry_later(game)
        finally:
            self._in_hand.discard(game)
        # Check again: a deadline may have come due while this table was being handled.
        self.check_by(self._clock.now())
