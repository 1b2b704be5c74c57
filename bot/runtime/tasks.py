"""Work in the background, and letting the work in hand finish before the bot stops."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable, Coroutine
from functools import partial
from typing import TypeVar
from weakref import WeakSet

from bot.runtime.retry import Backoff

log = logging.getLogger(__name__)

T = TypeVar("T")

CLOSING_TIME = 20.0

Work = Coroutine[None, None, object]


class Tasks:
    """Runs tasks that nobody awaits, and logs their failures."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[object]] = set()
        self._protected: WeakSet[asyncio.Task[object]] = WeakSet()
        self._closing = self._closed = False

    def spawn(self, work: Coroutine[None, None, T], *, protected: bool = False) -> asyncio.Task[T]:
        """Start a task. `close` waits for one that is protected, and cancels the others."""
        task = asyncio.create_task(work)
        if self._closed:
            task.cancel()
        self._tasks.add(task)
        task.add_done_callback(self._done)
        if protected:
            self._protected.add(task)
        return task

    def spawn_after(self, seconds: float, work: Callable[[], Work]) -> asyncio.TimerHandle:
        return asyncio.get_running_loop().call_later(seconds, lambda: self.spawn(work()))

    def keep_trying(
        self, attempt: Callable[[], Awaitable[bool]], backoff: Backoff, tries: float = math.inf
    ) -> None:
        """Run something in the background until it returns True, or has had so many tries."""

        async def run(failures: int) -> None:
            if not await attempt() and failures + 1 < tries:
                self.spawn_after(backoff.wait(failures), partial(run, failures + 1))

        self.spawn(run(0), protected=True)

    def protect_current(self) -> bool:
        """Have `close` wait for the current task. False if it is too late for that."""
        task = asyncio.current_task()
        assert task
        if not self._closing:
            self._protected.add(task)
        return task in self._protected

    async def close(self, within: float = CLOSING_TIME) -> None:
        """Give the protected tasks so many seconds to finish, and then cancel all."""
        self._closing, deadline = True, asyncio.get_running_loop().time() + within
        while unfinished := {t for t in self._protected if not t.done()} - {asyncio.current_task()}:
            left = deadline - asyncio.get_running_loop().time()
            if left <= 0:
                break
            await asyncio.wait(unfinished, timeout=left)
        self._closed = True
        for task in self._tasks | unfinished:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _done(self, task: asyncio.Task[object]) -> None:
        self._tasks.remove(task)
        if not task.cancelled() and task.exception():
            log.error("Some work in the background failed", exc_info=task.exception())
