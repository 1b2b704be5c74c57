"""How long to wait before trying again."""

import random
from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True, slots=True)
class Retry:
    """A run of failures, and when the next try is."""

    since: float
    failures: int
    at: float


class Backoff(NamedTuple):
    """Waits in seconds, each twice the last, from the first up to the longest."""

    first: float
    longest: float
    jitter: float = 0.25
    """Waits are cut short by up to this share, so that what failed together isn't retried together."""

    def wait(self, failures: int = 0, *, asked: float | None = None) -> float:
        """The wait after so many earlier failures in a row, or the one that the other side `asked` for."""
        doubled = min(self.first * 2.0 ** min(failures, 32), self.longest)
        return min(asked or doubled * random.uniform(1 - self.jitter, 1), self.longest)

    def after(self, last: Retry | None, now: float, *, asked: float | None = None) -> Retry:
        """Add a failure to a run, or begin one."""
        since, failures = (last.since, last.failures) if last else (now, 0)
        return Retry(since, failures + 1, now + self.wait(failures, asked=asked))
