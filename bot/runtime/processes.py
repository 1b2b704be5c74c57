"""Worker processes. A thread that is busy in Python holds the interpreter's lock against every tap.

Each has a pipe of its own, so whichever end dies, the other finds out at once. The usual pools share queues
and locks: they hang if a worker dies mid-answer, and their workers outlive a parent that is killed.
"""

import faulthandler
import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from subprocess import PIPE, Popen
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


class WorkerFault(Exception):
    """The job raised, or its process died."""


class Processes(ThreadPoolExecutor):
    """Each thread hands its jobs to one process, which it starts when it has none. Jobs must pickle.

    A process that is `patience` seconds into a job says where it hangs, and dies.
    """

    def __init__(self, count: int = 1, *, niceness: int = 0, patience: float = 600) -> None:
        super().__init__(count, "worker")
        self._options = str(niceness), str(patience)
        self._idle: dict[int, Popen[bytes]] = {}
        self._busy: set[Popen[bytes]] = set()

    def submit(self, job: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        return super().submit(self._hand_over, pickle.dumps(partial(job, *args, **kwargs)))

    def abort(self) -> None:
        """Fail the jobs in hand."""
        for worker in list(self._busy):
            worker.kill()

    def _hand_over(self, job: bytes) -> Any:
        worker = self._idle.pop(threading.get_ident(), None)
        if not worker or worker.poll() is not None:
            worker = self._start()
        assert worker.stdin and worker.stdout
        self._busy.add(worker)
        try:
            worker.stdin.write(job)
            worker.stdin.flush()
            result, fault = pickle.load(worker.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            worker.kill()
            raise WorkerFault(f"A worker process died, with status {worker.wait()}.") from None
        finally:
            self._busy.remove(worker)
        self._idle[threading.get_ident()] = worker
        if fault:
            raise WorkerFault(fault)
        return result

    def _start(self) -> Popen[bytes]:
        # It imports from where we do, and not from the current directory. In a session of its own, it is
        # spared a signal to our group, which leaves us moves to finish.
        return Popen(
            [sys.executable, "-P", "-m", __name__, *self._options],
            stdin=PIPE,
            stdout=PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            start_new_session=True,
        )


def _serve(niceness: int, patience: float) -> None:
    if sys.platform == "win32":
        signal.signal(signal.SIGINT, signal.SIG_IGN)
    else:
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
