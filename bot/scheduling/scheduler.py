"""Deadlines are rows, so nothing sleeps and nothing is lost in a restart."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from bot.runtime.locks import Tally
from bot.runtime.retry import Backoff
from bot.runtime.tasks import Tasks
from bot.scheduling.clock import SLACK, Clock
from bot.storage import deadlines
from bot.storage.database import Database
from bot.storage.errors import StorageError

log = logging.getLogger(__name__)

RETRIES = Backoff(10.0, 10.0, jitter=0)
"""For a row whose handler fails. The waits don't grow, as the cause is mostly the disk, and people wait."""
AT_ONCE = -1.0
"""Before the clock's first reading: when something that is saved is due to be shown."""

Handler = Callable[[int], Awaitable[None]]
"""Given a row's id, it does what is due and saves the row's next deadline."""


class Scheduler:
    """Runs a schedule for each kind of row, while players can reach the bot."""

    def __init__(self, db: Database, clock: Clock, tasks: Tasks) -> None:
        self.db, self.clock, self.tasks = db, clock, tasks
        self._schedules: list[Schedule] = []

    def add(self, kind: str, *, dated: bool = False, protected: bool = False) -> "Schedule":
        """Watch the `due` column, on the clock, of a kind's table: `games` for "game".

        A `dated` kind also has a `due_date` column, in Unix time, for what downtime doesn't put off.
        If it is `protected`, a handler that has begun may finish when the bot stops.
        """
        self._schedules.append(Schedule(self, kind, dated, protected))
        return self._schedules[-1]

    def start(self) -> None:
        """Look at every row now. Call it again when the clock and the date have drifted apart."""
        for schedule in self._schedules:
            schedule.start()

    def stop(self) -> None:
        for schedule in self._schedules:
            schedule.stop()


class Schedule:
    """Calls its `handler` for each row of one kind that is due, one call at a time for each row."""

    handler: Handler

    def __init__(self, scheduler: Scheduler, kind: str, dated: bool, protected: bool) -> None:
        self._db, self._clock, self._tasks = scheduler.db, scheduler.clock, scheduler.tasks
        self._kind, self._dated, self._protected = kind, dated, protected
        self._timer: asyncio.TimerHandle | None = None
        self._timer_due = 0.0
        self._running = self._checking = self._check_again = False
        self._in_hand: set[int] = set()
        self._woken: set[int] = set()
        self._retry_at: dict[int, float] = {}
        self.passed_over = Tally()
        """A row is due while its messages are being sent. Whoever sends them calls `handle_if_due` after."""

    def start(self) -> None:
        self._running = True
        self.check_by(self._clock.now())

    def stop(self) -> None:
        self._running = False
        self._cancel_timer()

    def check_by(self, moment: float) -> None:
        """Look at the rows no later than this."""
        if not self._running or (self._timer and self._timer_due <= moment):
            return
        self._cancel_timer()
        self._timer_due = moment
        wait = moment - self._clock.now()
        if wait <= SLACK:
            self._fire()
        else:
            self._timer = asyncio.get_running_loop().call_later(wait, self._fire)

    def wake(self, row: int) -> None:
        """Handle a row soon, whatever its deadline. All that wake it during one call share one more."""
        self._woken.add(row)
        self._start_handling(row)

    def retry_later(self, row: int) -> None:
        self.put_off(row, RETRIES.wait())

    def put_off(self, row: int, seconds: float) -> None:
        """Leave a row alone for a while, whatever its deadline."""
        self._retry_at[row] = self._clock.now() + seconds
        self.check_by(self._retry_at[row])

    def handle_if_due(self, row: int, due: float | None) -> None:
        if self._clock.has_come(due):
            self._start_handling(row)

    def _start_handling(self, row: int) -> None:
        if self._running and row not in self._in_hand and row not in self._retry_at:
            self._in_hand.add(row)
            self._tasks.spawn(self._handle(row), protected=self._protected)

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
            due, later = await self._read(now)
        except StorageError as error:
            log.warning("Deadlines can't be read, because %s", error)
            due, later = [], [now + RETRIES.wait()]
        self._retry_at = {row: moment for row, moment in self._retry_at.items() if moment > now}
        for row in (*due, *self._woken):
            if row not in self.passed_over:
                self._start_handling(row)
        for moment in (*later, min(self._retry_at.values(), default=None)):
            if moment is not None:
                self.check_by(moment)

    async def _read(self, now: float) -> tuple[list[int], list[float | None]]:
        """The rows that are due, and each column's next deadline, on the clock."""
        table, lag = f"{self._kind}s", self._clock.to_unix(0)
        due, later = await deadlines.due(self._db, table, "due", now)
        if not self._dated:
            return due, [later]
        dated, date = await deadlines.due(self._db, table, "due_date", now + lag)
        return due + dated, [later, date and date - lag]

    async def _handle(self, row: int) -> None:
        woken = self._woken & {row}
        self._woken -= woken
        try:
            await self.handler(row)
            woken.clear()
        except StorageError as error:
            log.warning("%s %d: held up, because %s", self._kind, row, error)
            self.retry_later(row)
        except Exception:
            log.exception("%s %d: a timeout failed", self._kind, row)
            self.retry_later(row)
        finally:
            self._in_hand.discard(row)
            self._woken |= woken
        # Check again: a deadline may have come due while this row was being handled.
        self.check_by(self._clock.now())
