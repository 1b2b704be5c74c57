"""What the gateway has lately said of each channel's messages. Of other people's it keeps only the ids."""

import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import discord
from cachetools import TTLCache

from bot.engine.limits import HOUR

CHANNELS, MESSAGES = 20_000, 12


class ChannelHistory:
    """Tells how deep a message is buried, and whether a post arrived although its answer was lost."""

    def __init__(self) -> None:
        self._recent = TTLCache[int, deque[int]](CHANNELS, HOUR, lambda: time.monotonic())
        self._expected: dict[object, list[discord.Message]] = {}

    def add(self, message: discord.Message, *, own: bool) -> None:
        channel = message.channel.id
        recent = self._recent[channel] = self._recent.get(channel) or deque(maxlen=MESSAGES)
        recent.append(message.id)
        if own:
            self._expected.get(message.nonce, []).append(message)

    def discard(self, channel: int, message: int) -> None:
        with suppress(KeyError, ValueError):
            self._recent[channel].remove(message)

    def after(self, channel: int, message: int) -> list[int]:
        return [later for later in self._recent.get(channel, ()) if later > message]

    @contextmanager
    def expecting(self, nonce: str) -> Iterator[list[discord.Message]]:
        """Yields a list that gets the message with this nonce, if it arrives."""
        try:
            yield self._expected.setdefault(nonce, [])
        finally:
            self._expected.pop(nonce, None)
