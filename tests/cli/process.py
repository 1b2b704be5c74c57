"""`camelup` as a real process, with a home of its own and no way out of loopback."""

import codecs
import os
import queue
import re
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import pytest

PATIENCE = 60
WINDOWS = sys.platform == "win32"
posix_only = pytest.mark.skipif(WINDOWS, reason="It needs what Windows lacks: signals, links or a pty")

LAUNCHER = """
import signal, sys

# A shell's background job ignores Ctrl-C, and so would all that it starts.
signal.signal(signal.SIGINT, signal.default_int_handler)

def keep_to_loopback(event, args):
    if event == "socket.getaddrinfo" and args[0] != "127.0.0.1":
        raise RuntimeError(f"A test tried to reach {{args[0]}}")

sys.addaudithook(keep_to_loopback)
{prelude}
from bot.cli import main
sys.exit(main())
"""

# Windows can't signal one process, so there it is asked, by making a folder, to signal itself.
SIGNAL_WHEN_ASKED = """
import contextlib, functools, os, signal, threading, time

# A signal from a thread can find the event loop's wake-up socket busy, which does no harm.
signal.set_wakeup_fd = functools.partial(signal.set_wakeup_fd, warn_on_full_buffer=False)

def signal_when_asked(prefix):
    while True:
        time.sleep(0.02)
        for number in (signal.SIGINT, signal.SIGTERM):
            with contextlib.suppress(OSError):  # The folder is not there, or is still being made.
                os.rmdir(f"{prefix}{number}")
                signal.raise_signal(number)

threading.Thread(target=signal_when_asked, args=[os.path.abspath("signal-")], daemon=True).start()
"""

# For tests that start the bot often, and need neither a translation nor a picture. It halves a start.
PLAIN = """
import gc, pickle
gc.set_threshold(50_000)
import bot.i18n, bot.runtime.workers

class NoDrawing(bot.runtime.workers.Processes):
    def _run_in_worker(self, job):
        return pickle.loads(job)() if b"bot.players.computer" in job else b"picture"

bot.runtime.workers.Processes = NoDrawing
bot.i18n.languages = lambda: (bot.i18n.ENGLISH,)
"""


def environment(home):
    """Where `home` takes the place of the user's folders, and of all that they have set."""
    kept = {name: value for name, value in os.environ.items() if not re.match("(?i)discord|camelup", name)}
    homes = dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR"), str(home))
    return (
        kept | homes | dict.fromkeys(("XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"), str(home / "data"))
    )


class Camelup:
    def __init__(self, home, *args, env=None, prelude="", terminal=False, program=None):
        self.output, self._home = "", Path(home)
        self._ours, theirs = os.openpty() if terminal else os.pipe()
        launcher = LAUNCHER.format(prelude=(SIGNAL_WHEN_ASKED if WINDOWS else "") + prelude)
        settings = {"PYTHONPATH": str(Path(__file__).parents[2]), "PYTHONIOENCODING": "utf-8"}
        self.process = subprocess.Popen(
            [*(program or [sys.executable, "-c", launcher]), *map(str, args)],
            stdin=theirs if terminal else subprocess.DEVNULL,
            stdout=theirs,
            stderr=theirs,
            cwd=home,
            env=environment(home) | settings | (env or {}),
            start_new_session=True,
        )
        os.close(theirs)
        self._read_to, self._chunks = 0, queue.SimpleQueue()
        threading.Thread(target=self._listen, daemon=True).start()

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

    def signal(self, number):
        if WINDOWS:
            (self._home / f"signal-{number}").mkdir(exist_ok=True)
        else:
            self.process.send_signal(number)

    def interrupt(self, number=None):
        self.signal(number or signal.SIGINT)
        return self.status()

    def _listen(self):
        decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
        with suppress(OSError):  # How a terminal says that the other end is closed.
            while more := os.read(self._ours, 65536):
                self._chunks.put(decoder.decode(more).replace("\r", ""))
        os.close(self._ours)
        self._chunks.put(None)

    def _read(self):
        """False once the process and its workers have closed their output."""
        try:
            more = self._chunks.get(timeout=PATIENCE)
        except queue.Empty:
            raise AssertionError(f"It hangs after:\n{self.output}") from None
        if more is None:
            self._chunks.put(None)
            return False
        self.output += more
        return True

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)
