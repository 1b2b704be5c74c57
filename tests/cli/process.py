"""`camelup` as a real process, with a home of its own and no way out of loopback."""

import os
import pty
import re
import select
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

PATIENCE = 60

LAUNCHER = """
import sys

def keep_to_loopback(event, args):
    if event == "socket.getaddrinfo" and args[0] != "127.0.0.1":
        raise RuntimeError(f"A test tried to reach {{args[0]}}")

sys.addaudithook(keep_to_loopback)
{prelude}
from bot.cli import main
sys.exit(main())
"""


def environment(home):
    """Where `home` takes the place of the user's folders, and of all that they have set."""
    kept = {name: value for name, value in os.environ.items() if not re.match("(?i)discord|camelup", name)}
    return kept | {"HOME": str(home), "XDG_DATA_HOME": str(home / "data"), "TMPDIR": str(home)}


class Camelup:
    def __init__(self, home, *args, env=None, prelude="", terminal=False):
        self.output = ""
        self._ours, theirs = pty.openpty() if terminal else os.pipe()
        self.process = subprocess.Popen(
            [sys.executable, "-c", LAUNCHER.format(prelude=prelude), *map(str, args)],
            stdin=theirs if terminal else subprocess.DEVNULL,
            stdout=theirs,
            stderr=theirs,
            cwd=home,
            env=environment(home) | {"PYTHONPATH": str(Path(__file__).parents[2])} | (env or {}),
            start_new_session=True,
        )
        os.close(theirs)
        self._read_to = 0

    def says(self, pattern):
        """Wait for the next output that matches."""
        while not (found := re.compile(pattern).search(self.output, self._read_to)):
            assert self._read(), f"It ended without saying {pattern!r}:\n{self.output}"
        self._read_to = found.end()
        return found

    def type(self, text):
        os.write(self._ours, text.encode())

    def status(self):
        while self._read():
            pass
        assert "Traceback" not in self.output, self.output
        return self.process.wait(PATIENCE)

    def interrupt(self, number=signal.SIGINT):
        self.process.send_signal(number)
        return self.status()

    def _read(self):
        assert select.select([self._ours], [], [], PATIENCE)[0], f"It hangs after:\n{self.output}"
        with suppress(OSError):  # How a terminal says that the other end is closed.
            more = os.read(self._ours, 65536)
            self.output += more.decode(errors="replace").replace("\r", "")
            return more

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self._ours)


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)
