"""Remembering things for a while."""

import math
import time
from typing import Any

from cachetools import TTLCache


def expiring(seconds: float, most: float = math.inf) -> "TTLCache[Any, Any]":
    """A mapping that forgets each entry so long after it was set."""
    return TTLCache(most, seconds, lambda: time.monotonic())  # Looked up late, as the simulator replaces it.
