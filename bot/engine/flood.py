"""Keeping one person's flood of presses from slowing anyone else."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from bot.engine.errors import Refused
from bot.engine.limits import PRESSES_AT_ONCE, PRESSES_IN_HAND


class FloodGate:
    def __init__(self) -> None:
        self._in_flight: Counter[int] = Counter()
        self._rested_at: dict[int, float] = {}
        """Each press puts this a second later. The least recent presser comes first."""

    @contextmanager
    def admit(self, user: int) -> Iterator[None]:
        now = time.monotonic()
        rested_at = max(now, self._rested_at.get(user, now)) + 1
        if rested_at - now > PRESSES_IN_HAND or self._in_flight[user] >= PRESSES_AT_ONCE:
            raise Refused("That's a lot of presses. Wait a few seconds, then try again.")
        self.forgive(user)
        self._rested_at[user] = rested_at
        while self._rested_at[oldest := next(iter(self._rested_at))] <= now:
            del self._rested_at[oldest]
        self._in_flight[user] += 1
        try:
            yield
        finally:
            self._in_flight[user] -= 1
            if not self._in_flight[user]:
                del self._in_flight[user]

    def forgive(self, user: int) -> None:
        """Turn order already limits moves, so someone who makes one is playing, not flooding."""
        self._rested_at.pop(user, None)
