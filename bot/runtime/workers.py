"""Slow work, off the event loop, with people's moves first."""

import asyncio
from collections.abc import Callable, Hashable
from concurrent.futures import Executor, ThreadPoolExecutor
from typing import Any, TypeVar, cast

from cachetools import LRUCache

from bot.runtime.processes import Processes

T = TypeVar("T")

BOARDS_AT_ONCE = 16
"""How many boards are handed to the one process that draws them, so that it never waits for a busy loop."""

BOARD_TIME, RECAP_TIME = 30.0, 600.0
"""Seconds after which a job is taken to hang: far more than a small or busy machine needs."""


class Pools:
    """Two worker processes: one for boards and computers' moves, and a low-priority one for the rest."""

    def __init__(self) -> None:
        self.boards = Processes(patience=BOARD_TIME)
        self.background = Processes(niceness=15, patience=RECAP_TIME)

    def close(self) -> None:
        for pool in (self.boards, self.background):
            pool.shutdown(wait=False, cancel_futures=True)
            pool.abort()


class JobQueue:
    """Jobs in order of arrival. A queue that yields to another starts nothing while jobs wait there."""

    def __init__(self, executor: Executor, at_once: int = 1, yields_to: "JobQueue | None" = None) -> None:
        self._executor, self._at_once, self._yields_to = executor, at_once, yields_to
        self._free = asyncio.Semaphore(at_once)
        self._no_queue = asyncio.Event()
        self._jobs = 0
        self._count(0)

    @property
    def backed_up(self) -> bool:
        return not self._no_queue.is_set()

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
    """The queues for drawing, for computers' moves, for advice, for recaps and for reviews."""

    def __init__(self, pools: Pools) -> None:
        self._pools = pools
        self._thread = ThreadPoolExecutor(1, "thinking")
        self.drawing = JobQueue(pools.boards, BOARDS_AT_ONCE)
        self.computers = JobQueue(pools.boards, 4, yields_to=self.drawing)
        self.thinking = JobQueue(self._thread, yields_to=self.drawing)
        self.recaps = JobQueue(pools.background, yields_to=self.drawing)
        self.reviews = JobQueue(pools.background)
        """Reviews have their own queue: somebody is waiting, so they don't go behind the recaps."""
        self.recent = RecentJobs(self.reviews, 16)
        """Few, as a replay takes up to 2 MB."""

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
        self._pools.close()


class RecentJobs:
    """Remembers the results of a queue's latest jobs, so that all who ask for one share a single run."""

    def __init__(self, queue: JobQueue, size: int) -> None:
        self._queue = queue
        self._runs = LRUCache[Hashable, asyncio.Future[Any]](size)

    async def get(self, key: Hashable, job: Callable[[], T]) -> T:
        run = self._runs.get(key)
        if not run or (run.done() and run.exception()):
            run = self._runs[key] = asyncio.ensure_future(self._queue.run(job))
        return cast(T, await asyncio.shield(run))
