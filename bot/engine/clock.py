"""The engine's time, which stands still while the bot is down or cut off from its players."""

import time
from collections.abc import Callable


class Clock:
    def __init__(self, unix_time: Callable[[], float]) -> None:
        self.unix_time = unix_time
        self._reading = 0.0
        self._started: float | None = None

    @property
    def running(self) -> bool:
        return self._started is not None

    def now(self) -> float:
        """It runs as timers do, whatever is done to the system's date."""
        return self._reading if self._started is None else self._reading + time.monotonic() - self._started

    def start(self) -> None:
        self._reading, self._started = self.now(), time.monotonic()

    def stop(self, at: float | None = None) -> None:
        self._reading, self._started = self.now() if at is None else at, None

    def to_unix(self, moment: float) -> float:
        return self.unix_time() + moment - self.now()
