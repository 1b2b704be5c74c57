"""How the benchmarks read a process and put their figures."""

import os
import re
import time
from contextlib import suppress
from pathlib import Path

import numpy as np

SEED = int(os.environ.get("SEED", "1"))


def spread(values, scale=1000, digits=1):
    """The median and the 99th percentile; of seconds, in milliseconds."""
    if not len(values):
        return "none"
    return " / ".join(f"{value * scale:,.{digits}f}" for value in np.percentile(values, [50, 99]))


def family(pid):
    """A process and all that it has started."""
    children = []
    for thread in Path(f"/proc/{pid}/task").iterdir():
        with suppress(FileNotFoundError, ProcessLookupError):  # It has just ended.
            children += (thread / "children").read_text().split()
    return [pid, *(each for child in children for each in family(int(child)))]


def megabytes(pid):
    """Resident memory of a process and its children. The libraries that they all map count once."""
    statuses = "".join(Path(f"/proc/{each}/status").read_text() for each in family(pid))
    own, mapped = (map(int, re.findall(rf"Rss{kind}:\s+(\d+)", statuses)) for kind in ("Anon", "File"))
    return (sum(own) + max(mapped)) * 1024 / 1e6


def cpu_seconds(pid):
    """Of one process, with all its threads. The clock's id is what `clock_getcpuclockid` would give."""
    return time.clock_gettime(~pid << 3 | 2)
