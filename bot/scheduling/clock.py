"""The engine's time, which stands still while the bot is down, frozen or cut off from its players."""

import math
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from bot.storage.errors import StorageError

NOTICEABLE = 10.0
"""Seconds that a deadline on show may be out by before it is worth correcting."""
SLACK = 0.001
"""Timers and clocks round differently; without it a timer could fire just too early, over and over."""


class Clock:
    """Seconds of play. It runs as timers do, whatever is done to the system's date."""

    def __init__(self, unix_time: Callable[[], float]) -> None:
        self.unix_time = unix_time
        self._reading = 0.0
        self._read_at: float | None = None
        self._longest_gap = math.inf
        self.unsaved = deque[tuple[float, float]](maxlen=100)
        """The latest spans in which nothing could be saved. One that still lasts ends at infinity."""

    def now(self) -> float:
        if self._read_at is None:
            return self._reading
        return self._reading + min(time.monotonic() - self._read_at, self._longest_gap)

    def has_come(self, moment: float | None) -> bool:
        return moment is not None and moment <= self.now() + SLACK

    def start(self) -> None:
        self._reading, self._read_at = self.now(), time.monotonic()

    def stop(self, at: float | None = None) -> None:
        self._reading, self._read_at = self.now() if at is None else at, None

    def tick(self, next_within: float) -> None:
        """Note that the process is running. Time past `next_within` with no tick doesn't count."""
        if self._read_at is not None:
            self.start()
        self._longest_gap = next_within

    @contextmanager
    def saving(self) -> Iterator[None]:
        """Note in `unsaved` whether this save fails. The clock runs on, as retries are timed by it."""
        try:
            yield
        except StorageError:
            if not self._failing:
                self.unsaved.append((self.now(), math.inf))
            raise
        if self._failing:
            self.unsaved[-1] = self.unsaved[-1][0], self.now()

    @property
    def _failing(self) -> bool:
        return bool(self.unsaved) and self.unsaved[-1][1] == math.inf

    def to_unix(self, moment: float) -> float:
        return self.unix_time() + moment - self.now()


def noticeably_apart(one: float | None, other: float | None) -> bool:
    return abs((one or 0) - (other or 0)) > NOTICEABLE
