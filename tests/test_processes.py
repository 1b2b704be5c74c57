import os
import signal
import subprocess
import sys
import time

import pytest

from bot.runtime.processes import Processes, WorkerError
from tests.cli.process import Camelup, eventually, posix_only


def die_mid_answer():
    os.write(1, b"\x80\x04\x95" + (10**6).to_bytes(8, "little"))
    os._exit(9)


def test_a_job_that_raises_leaves_its_worker_alive():
    with Processes() as pool:
        first = pool.submit(os.getpid).result()
        with pytest.raises(WorkerError, match="ZeroDivisionError"):
            pool.submit(divmod, 1, 0).result()
        assert pool.submit(os.getpid).result() == first != os.getpid()


def test_a_worker_that_dies_is_replaced():
    with Processes() as pool:
        with pytest.raises(WorkerError, match="died"):
            pool.submit(die_mid_answer).result()
        idle = pool.submit(os.getpid).result()
        [worker] = pool._idle
        worker.kill()
        worker.wait()
        assert pool.submit(os.getpid).result() != idle


def test_a_job_that_hangs_is_the_only_one_to_fail():
    with Processes(patience=1) as pool:
        hung, *behind = (pool.submit(time.sleep, seconds) for seconds in (30, 0, 0))
        assert isinstance(hung.exception(), WorkerError)
        assert [job.exception() for job in behind] == [None, None]


def test_a_job_can_be_aborted():
    with Processes() as pool:
        job = pool.submit(time.sleep, 600)
        eventually(lambda: pool.abort() or job.done())
        assert isinstance(job.exception(), WorkerError)


def test_after_a_shutdown_one_abort_fails_a_job_that_is_only_starting():
    pool = Processes()
    job = pool.submit(time.sleep, 600)
    pool.shutdown(wait=False)
    pool.abort()
    assert isinstance(job.exception(60), WorkerError)


def test_shutting_down_ends_the_processes_but_not_a_running_job():
    pool = Processes(2)
    slow = pool.submit(time.sleep, 1)
    pool.submit(os.getpid).result()
    workers = [*pool._idle, *pool._busy]
    pool.shutdown(wait=False)
    assert slow.result() is None
    eventually(lambda: all(worker.poll() is not None for worker in workers))


@pytest.mark.parametrize("last_job", [0, 600])
def test_no_worker_is_left_by_a_killed_parent_or_runs_the_files_around_it(tmp_path, last_job):
    script = tmp_path / "unguarded.py"
    script.write_text(
        "import os, time, bot.runtime.processes\n"
        "pool = bot.runtime.processes.Processes(patience=1)\n"
        "print(pool.submit(abs, -1).result(), flush=True)\n"
        f"pool.submit(time.sleep, {last_job})\n"
        "time.sleep(0.2)\n"
        "os.kill(os.getpid(), 9)\n"
    )
    (here := tmp_path / "here").mkdir()
    (here / "pickle.py").write_text("raise SystemExit")
    # It returns only once every process that holds the pipes has gone.
    ran = subprocess.run([sys.executable, script], cwd=here, capture_output=True, timeout=30)
    assert ran.stdout.split() == [b"1"] and (last_job or not ran.stderr)


@posix_only
def test_ctrl_c_stops_a_long_match_quietly(tmp_path):
    terminal = {"TTY_COMPATIBLE": "1", "TERM": "xterm"}
    with Camelup(tmp_path, "arena", "--seats", "easy,easy,easy", "--games", 20_000, env=terminal) as arena:
        arena.says("Playing(?s:.*)Playing")
        os.killpg(arena.process.pid, signal.SIGINT)
        assert arena.status() != 0
