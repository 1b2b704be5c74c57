"""When each cup's next step is taken: on a change, on time, and again after a failure."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable
from contextlib import suppress

from bot.cups.director import Director
from bot.cups.refusals import CupRefused
from bot.engine.delivery.presenter import Undelivered
from bot.engine.limits import HOUR, MINUTE
from bot.engine.refusals import Refused
from bot.runtime.tasks import Tasks
from bot.storage.errors import StorageError

log = logging.getLogger(__name__)

RETRIES = (5.0, 10.0, 20.0, 40.0, *[MINUTE] * 60, *[15 * MINUTE] * 92)
"""The waits after failures in a row: about a day's, after which a cup that is over gives up on posting."""
LONGEST_WAIT = HOUR
"""A start is calendar time, which a timer doesn't follow if the system's date is corrected."""


class Runner:
    """Takes one step at a time for each cup, and only while players can reach the bot."""

    def __init__(self, director: Director, tasks: Tasks, connected: Callable[[], bool]) -> None:
        self._director, self._tasks, self._connected = director, tasks, connected
        self._in_hand: set[int] = set()
        self._wanted: set[int] = set()
        self._timers: dict[int, asyncio.TimerHandle] = {}
        self._failures = Counter[int]()

    def wake(self, cup: int) -> None:
        """However often this is called during one step, one more step will do."""
        self._wanted.add(cup)
        if cup not in self._in_hand:
            self._in_hand.add(cup)
            self._tasks.spawn(self._run(cup), protected=True)

    async def _run(self, cup: int) -> None:
        wait = None
        if timer := self._timers.pop(cup, None):
            timer.cancel()
        try:
            while cup in self._wanted and self._connected():
                self._wanted.remove(cup)
                wait = await self._step(cup)
        finally:
            self._in_hand.remove(cup)
        if wait is not None:
            self._timers[cup] = asyncio.get_running_loop().call_later(min(wait, LONGEST_WAIT), self.wake, cup)

    async def _step(self, cup: int) -> float | None:
        try:
            wait = await self._director.step(cup)
        except CupRefused:
            wait = None  # It was purged, or can't be read.
        except (Undelivered, Refused, StorageError) as error:
            log.warning("cup %d: held up (%s)", cup, error)
            return await self._failed(cup)
        except Exception:
            log.exception("cup %d: a step failed", cup)
            return await self._failed(cup)
        del self._failures[cup]
        return wait

    async def _failed(self, cup: int) -> float:
        """The waits grow, as refused requests count towards a ban."""
        failures = self._failures[cup]
        self._failures[cup] += 1
        self._director.presenter.doubt(cup)
        wait = RETRIES[min(failures, len(RETRIES) - 1)]
        with suppress(CupRefused, Refused, StorageError):
            if failures >= len(RETRIES):
                await self._director.settle(cup)
            # A post that can't be shown doesn't make a round late.
            if (left := self._director.time_left(await self._director.repository.load(cup))) > 0:
                return min(wait, left)
        return wait
