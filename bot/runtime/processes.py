"""A pool of worker processes, for work that would hold the interpreter's lock against the event loop.

Each worker has a pipe of its own, so whichever end dies, the other finds out at once. The libraries share
queues and locks, and fail these cases of tests/test_processes.py:

- Pebble 5.2 hangs the next job if a worker dies mid-answer, and a busy worker outlives a killed parent.
- loky 3.7 fails both of those too, has no time limit, and fails the waiting jobs when a worker dies.

Both also run helper processes, of 12 to 30 MB in all.
"""

import faulthandler
import os
import pickle
import subprocess
import sys
import traceback
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from subprocess import PIPE, Popen
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


class WorkerError(Exception):
    """The job raised, or its process died."""


class Processes(ThreadPoolExecutor):
    """An executor of up to `count` processes, each started when it is first needed. Jobs must pickle.

    A process that is `patience` seconds into a job logs where it hangs, and exits.
    """

    def __init__(self, count: int = 1, *, niceness: int = 0, patience: float = 600) -> None:
        super().__init__(count, "worker")
        self._options = str(niceness), str(patience)
        self._windows_flags = 0
        if sys.platform == "win32":  # Which has these in place of sessions and niceness.
            priority = subprocess.BELOW_NORMAL_PRIORITY_CLASS if niceness else 0
            self._windows_flags = subprocess.CREATE_NEW_PROCESS_GROUP | priority
        self._idle: list[Popen[bytes]] = []
        self._busy: set[Popen[bytes]] = set()
        self._closing = self._aborted = False

    def submit(self, job: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        return super().submit(self._run_in_worker, pickle.dumps(partial(job, *args, **kwargs)))

    def abort(self) -> None:
        """Fail the jobs that are running. After `shutdown`, also those that have yet to start."""
        self._aborted = self._closing
        for worker in list(self._busy):
            worker.kill()

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        """Shut down, and end the processes: the idle ones now, and each busy one after its last job."""
        self._closing = True
        super().shutdown(wait, cancel_futures=cancel_futures)
        self._end_idle()

    def _run_in_worker(self, job: bytes) -> Any:
        worker = self._take_worker()
        assert worker.stdin and worker.stdout
        self._busy.add(worker)
        try:
            if self._aborted:
                worker.kill()
            worker.stdin.write(job)
            worker.stdin.flush()
            result, fault = pickle.load(worker.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            raise WorkerError(f"A worker process died, with status {_end(worker)}.") from None
        finally:
            self._busy.remove(worker)
        self._idle.append(worker)
        if self._closing:
            self._end_idle()
        if fault:
            raise WorkerError(fault)
        return result

    def _take_worker(self) -> Popen[bytes]:
        with suppress(IndexError):
            while (worker := self._idle.pop()).poll() is not None:
                _end(worker)
            return worker
        # It imports from where we do, and not from the current directory. In a process group of its own,
        # it doesn't get our Ctrl-C, after which there are still moves to draw. In a session of its own,
        # Linux would give it a full share of the CPU whatever its niceness.
        return Popen(
            [sys.executable, "-P", "-m", __name__, *self._options],
            stdin=PIPE,
            stdout=PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            process_group=0,  # Windows ignores this.
            creationflags=self._windows_flags,
        )

    def _end_idle(self) -> None:
        with suppress(IndexError):  # Another thread may take the last one first.
            while True:
                _end(self._idle.pop())


def _end(worker: Popen[bytes]) -> int:
    """Kill it, close its pipes, and return its exit status."""
    with suppress(OSError), worker:  # Closing flushes a job that it may never have read.
        worker.kill()
    return worker.wait()


def _serve(niceness: int, patience: float) -> None:
    if sys.platform != "win32":
        os.nice(niceness)
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):  # The parent has gone.
        while True:
            job = pickle.load(sys.stdin.buffer)
            faulthandler.dump_traceback_later(patience, exit=True, file=2)
            try:
                answer = pickle.dumps((job(), None))
            except Exception:
                answer = pickle.dumps((None, traceback.format_exc()))
            faulthandler.cancel_dump_traceback_later()
            answers.write(answer)
            answers.flush()
    os._exit(0)  # Without trying to flush again.


if __name__ == "__main__":
    _serve(int(sys.argv[1]), float(sys.argv[2]))
