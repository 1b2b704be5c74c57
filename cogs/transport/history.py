"""What the gateway has lately said of each channel's messages. Of other people's it keeps only the ids."""

import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from cachetools import TTLCache

from bot.engine.limits import HOUR

CHANNELS, MESSAGES = 20_000, 12


class ChannelHistory:
    """Tells how deep a message is buried, and whether a post arrived although its answer was lost."""

    def __init__(self) -> None:
        self._recent = TTLCache[int, deque[int]](CHANNELS, HOUR, lambda: time.monotonic())
        self._expected: dict[tuple[int, str], list[int]] = {}

    def add(self, channel: int, message: int, own_text: str | None) -> None:
        recent = self._recent[channel] = self._recent.get(channel) or deque(maxlen=MESSAGES)
        recent.append(message)
        if own_text and (arrived := self._expected.get((channel, own_text))) is not None:
            arrived.append(message)

    def discard(self, channel: int, message: int) -> None:
        with suppress(KeyError, ValueError):
            self._recent[channel].remove(message)

    def after(self, channel: int, message: int) -> list[int]:
        return [later for later in self._recent.get(channel, ()) if later > message]

    @contextmanager
    def expecting(self, channel: int, text: str) -> Iterator[list[int]]:
        """Yields a list that fills with the bot's new messages that have this text."""
        key, arrived = (channel, text.strip()), list[int]()
        # Of two posts with the same text at once, neither can tell which message is its own.
        self._expected[key] = [] if key in self._expected else arrived
        try:
            yield arrived
        finally:
            self._expected.pop(key, None)
