import os
import signal
import subprocess
import sys
from concurrent.futures import BrokenExecutor

import pytest

from bot.processes import Processes


def test_a_worker_that_dies_is_replaced():
    with Processes() as pool:
        first = pool.submit(os.getpid).result()
        with pytest.raises(BrokenExecutor):
            pool.submit(os.kill, first, signal.SIGKILL).result()
        assert pool.submit(os.getpid).result() not in (first, os.getpid())


def test_no_worker_outlives_a_killed_parent_or_runs_its_script_again(tmp_path):
    script = tmp_path / "unguarded.py"
    script.write_text(
        "import os, bot.processes\n"
        "print(bot.processes.Processes().submit(abs, -1).result(), flush=True)\n"
        "os.kill(os.getpid(), 9)\n"
    )
    # It returns only once every process that holds the pipe has gone.
    assert subprocess.run([sys.executable, script], capture_output=True, timeout=30).stdout == b"1\n"
