"""How long to wait before trying again."""

import random
from typing import NamedTuple

JITTER = 0.25
"""Waits are cut short by up to this share, so that what failed together isn't retried together."""


class Backoff(NamedTuple):
    """Waits in seconds, each twice the last, from the first up to the longest."""

    first: float
    longest: float

    def wait(self, failures: int, *, asked: float | None = None) -> float:
        """The wait after so many earlier failures in a row, or the one that the other side `asked` for."""
        doubled = min(self.first * 2.0 ** min(failures, 32), self.longest)
        return min(asked or doubled * random.uniform(1 - JITTER, 1), self.longest)
