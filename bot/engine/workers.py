"""Slow work, off the event loop, with people's moves first."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from typing import TypeVar

from bot.runtime.processes import Processes

T = TypeVar("T")

BOARDS_AT_ONCE = 4
"""Handed to the one process that draws them, so that it never waits for the next."""

BOARD_TIME, RECAP_TIME = 30.0, 600.0
"""Seconds after which a job is taken to hang: far more than a small or busy machine needs."""

# Shared by all the bots of a program, as starting one takes a second.
_BOARDS = Processes(patience=BOARD_TIME)
_AFTERWARDS = Processes(niceness=15, patience=RECAP_TIME)


class Lane:
    """Jobs in order of arrival. A lane that yields to another starts nothing while that one has a queue."""

    def __init__(self, executor: Executor, at_once: int = 1, yields_to: "Lane | None" = None) -> None:
        self._executor, self._at_once, self._yields_to = executor, at_once, yields_to
        self._free = asyncio.Semaphore(at_once)
        self._no_queue = asyncio.Event()
        self._jobs = 0
        self._count(0)

    async def run(self, job: Callable[[], T]) -> T:
        self._count(+1)
        try:
            async with self._free:
                if self._yields_to:
                    await self._yields_to._no_queue.wait()
                return await asyncio.wrap_future(self._executor.submit(job))
        finally:
            self._count(-1)

    def _count(self, step: int) -> None:
        self._jobs += step
        if self._jobs > self._at_once:
            self._no_queue.clear()
        else:
            self._no_queue.set()


class Workers:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "thinking")
        self.drawing = Lane(_BOARDS, BOARDS_AT_ONCE)
        self.thinking = Lane(self._thread, yields_to=self.drawing)
        self.recaps = Lane(_AFTERWARDS, yields_to=self.drawing)
        self.reviews = Lane(_AFTERWARDS)
        """Somebody is waiting for these, so they don't queue behind the recaps."""

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
        _BOARDS.abort()
        _AFTERWARDS.abort()
