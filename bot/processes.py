"""Worker processes. A thread that is busy in Python holds the interpreter's lock against every tap."""

import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import suppress
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from typing import ParamSpec, TypeVar

# Unlike the standard library's, its workers don't run the main script again, and can retire when idle.
from loky import ProcessPoolExecutor  # type: ignore[import-untyped]

P = ParamSpec("P")
T = TypeVar("T")


class Processes(Executor):
    """Started by the first job, and again if one dies. They never outlive this process."""

    def __init__(self, count: int | None = 1, *, niceness: int = 0, idle_life: float | None = None) -> None:
        self._count, self._niceness, self._idle_life = count, niceness, idle_life
        self._pool: Executor | None = None

    def submit(self, job: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        if self._pool:
            with suppress(BrokenExecutor):
                return self._pool.submit(job, *args, **kwargs)
        lifeline, self._held_end = Pipe(duplex=False)
        self._pool = ProcessPoolExecutor(
            self._count, timeout=self._idle_life, initializer=_settle_in, initargs=(lifeline, self._niceness)
        )
        return self.submit(job, *args, **kwargs)

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        if self._pool:
            self._pool.shutdown(wait)


def _settle_in(lifeline: Connection, niceness: int) -> None:
    def follow_parent() -> None:
        with suppress(EOFError):
            lifeline.recv()
        os._exit(0)

    threading.Thread(target=follow_parent, daemon=True).start()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which may have work to finish.
    if sys.platform != "win32":
        os.nice(niceness)
