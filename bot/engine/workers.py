"""Slow work, off the event loop, with people's moves first."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")

DRAWING_THREADS = 2


class Lane:
    """Jobs in order of arrival. A lane that yields to another starts nothing while that one has a queue."""

    def __init__(self, name: str, threads: int, yields_to: "Lane | None" = None) -> None:
        self.backlog = 0
        self._threads, self._yields_to = threads, yields_to
        self._pool = ThreadPoolExecutor(threads, name)
        self._free = asyncio.Semaphore(threads)
        self._no_queue = asyncio.Event()
        self._count(0)

    async def run(self, job: Callable[[], T]) -> T:
        self._count(+1)
        try:
            async with self._free:
                if self._yields_to:
                    await self._yields_to._no_queue.wait()
                return await asyncio.get_running_loop().run_in_executor(self._pool, job)
        finally:
            self._count(-1)

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)

    def _count(self, step: int) -> None:
        self.backlog += step
        if self.backlog > self._threads:
            self._no_queue.clear()
        else:
            self._no_queue.set()


class Workers:
    def __init__(self) -> None:
        self.drawing = Lane("drawing", DRAWING_THREADS)
        self.thinking = Lane("thinking", 1, yields_to=self.drawing)
        self.recaps = Lane("recaps", 1, yields_to=self.drawing)

    def close(self) -> None:
        for lane in (self.drawing, self.thinking, self.recaps):
            lane.close()
