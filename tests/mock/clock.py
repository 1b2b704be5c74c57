"""The time that the mock and the bot's process share: the real one, or a simulated one."""

import asyncio
import math
import mmap
import os
import select
import selectors
import threading
import time
from contextlib import suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

NOW, SUSPENDED, MOCK, BOT = range(4)
"""What the shared file holds: the time, how long the machine has slept, and each event loop's next timer."""
LATE = 1e-6
"""Timers fire this late, or one that is set again for a rounding error would stop time for good."""


class Clock:
    """Real time, for benchmarks and for tests that leave the order of events to chance."""

    prelude = ""

    def now(self):
        return time.time()

    def event_loop(self):
        return asyncio.new_event_loop()

    def run_until(self, condition, end):
        while not condition() and self.now() < end:
            time.sleep(0.02)


class SimulatedClock:
    """It stands still while anything is computing, and then jumps to the next timer of the bot or the mock.

    So an hour passes in moments, work takes no time, and a busy machine changes no outcome.
    It moves only during `run_until`. It needs Linux, where /proc shows whether a thread is asleep.
    """

    def __init__(self, folder):
        (folder / "time").write_bytes(bytes(32))
        self._folder, self._shared = folder, _shared(folder)
        self._shared[NOW], self._shared[MOCK], self._shared[BOT] = round(time.time()), math.inf, math.inf
        for loop in MOCK, BOT:
            os.mkfifo(folder / str(loop))
        self._wakers = {loop: os.open(folder / str(loop), os.O_RDWR | os.O_NONBLOCK) for loop in (MOCK, BOT)}
        self.prelude = f"from tests.mock.clock import follow\nfollow({str(folder)!r})\n"
        self.mock_thread = self.bot_process = None
        self._threads, self._files = [], {}

    def now(self):
        return self._shared[NOW]

    def event_loop(self):
        loop = asyncio.SelectorEventLoop(_Selector(self._folder, MOCK))
        loop.time, loop._clock_resolution = self.now, LATE / 2
        return loop

    def run_until(self, condition, end):
        while True:
            self._settle()
            if condition() or self.now() >= end:
                return
            loops = (MOCK, BOT) if self.bot_process else (MOCK,)
            self._shared[NOW] = max(self.now(), min(end, *(self._shared[loop] for loop in loops)))
            for loop in loops:
                if self._shared[loop] <= self.now():
                    self._wake(loop)

    def freeze(self, seconds, *, suspended):
        """Time passes and the bot gets none of it. On a suspended machine, monotonic clocks stop too."""
        bot, self.bot_process = self.bot_process, None
        self._shared[SUSPENDED] += seconds * suspended
        self.run_until(lambda: False, self.now() + seconds)
        self.bot_process = bot
        self._wake(BOT)

    def close(self):
        self._forget_threads()
        for waker in self._wakers.values():
            os.close(waker)

    def _wake(self, loop):
        with suppress(BlockingIOError):
            os.write(self._wakers[loop], b".")

    def _settle(self):
        """Until two looks in a row find every thread asleep, and none has run between them."""
        give_up = time.monotonic() + 120
        while True:
            assert time.monotonic() < give_up, "The bot never comes to rest"
            try:
                turns = self._look(give_up)
                if turns is not None and turns == self._look(give_up, for_new_threads=True):
                    return
            except (FileNotFoundError, ProcessLookupError):  # A thread has just ended.
                self._forget_threads()

    def _look(self, give_up, *, for_new_threads=False):
        """How often each thread has been scheduled. If one is awake, it waits for that and returns None."""
        if for_new_threads:
            self._threads = [f"/proc/self/task/{self.mock_thread}", *self._threads_of(self.bot_process)]
        turns = [self._read(f"{thread}/schedstat") for thread in self._threads]
        for thread in self._threads:
            pause = 0.0002
            while self._is_awake(thread) and time.monotonic() < give_up:
                time.sleep(pause)
                turns, pause = None, min(pause * 1.5, 0.005)
        return turns

    def _is_awake(self, thread):
        return self._read(f"{thread}/stat").rpartition(b") ")[2][0] in b"RD"

    def _threads_of(self, process):
        """Of a process and all that it has started."""
        if process is None or not os.access(f"/proc/{process}", os.F_OK):
            return []
        own = [entry.path for entry in os.scandir(f"/proc/{process}/task")]
        children = [int(child) for thread in own for child in self._read(f"{thread}/children").split()]
        return own + [thread for child in children for thread in self._threads_of(child)]

    def _read(self, path):
        """The files stay open, as opening one costs more than reading it."""
        if path not in self._files:
            self._files[path] = os.open(path, os.O_RDONLY)
        return os.pread(self._files[path], 4096, 0)

    def _forget_threads(self):
        self._threads = []
        while self._files:
            os.close(self._files.popitem()[1])


def follow(folder):
    """Put this process on the simulated clock. Call it before the bot is imported."""
    shared = _shared(Path(folder))
    start = shared[NOW] - shared[SUSPENDED] - 1000
    time.time = lambda: shared[NOW]
    creep = count(step=1e-9)  # No two readings are equal, as on a real clock.
    time.monotonic = time.perf_counter = lambda: shared[NOW] - shared[SUSPENDED] - start + next(creep)

    class Policy(asyncio.DefaultEventLoopPolicy):
        def new_event_loop(self):
            return asyncio.SelectorEventLoop(_Selector(Path(folder), BOT))

    asyncio.set_event_loop_policy(Policy())
    import discord

    class Heartbeat(discord.gateway.KeepAliveHandler):
        def start(self):
            self._stop_ev = _TimedByLoop(self.ws.loop)
            super().start()

    discord.gateway.KeepAliveHandler = Heartbeat
    discord.utils.utcnow = lambda: datetime.fromtimestamp(time.time(), UTC)


class _TimedByLoop(threading.Event):
    """For discord.py's heartbeat thread, which would wait in real time."""

    def __init__(self, loop):
        super().__init__()
        self._loop = loop

    def wait(self, timeout):
        if not self.is_set():
            elapsed = threading.Event()
            self._loop.call_soon_threadsafe(self._loop.call_later, timeout, elapsed.set)
            elapsed.wait()
        return self.is_set()


class _Selector(selectors.DefaultSelector):
    """It publishes when its loop's next timer is due, and sleeps until there is input or it is woken."""

    def __init__(self, folder, loop):
        super().__init__()
        self._shared, self._loop = _shared(folder), loop
        self._waker = os.open(folder / str(loop), os.O_RDWR | os.O_NONBLOCK)

    def select(self, timeout=None):
        if timeout != 0:
            self._shared[self._loop] = math.inf if timeout is None else self._shared[NOW] + timeout + LATE
            select.select([self, self._waker], [], [])
            with suppress(BlockingIOError):
                os.read(self._waker, 4096)
        return super().select(0)

    def close(self):
        self._shared[self._loop] = math.inf
        os.close(self._waker)
        super().close()


def _shared(folder):
    with (folder / "time").open("r+b") as file:
        return memoryview(mmap.mmap(file.fileno(), 0)).cast("d")
