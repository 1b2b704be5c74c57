"""What has lately become of messages. Of other people's it keeps only the ids."""

from collections import deque
from collections.abc import MutableMapping
from contextlib import suppress

import discord

from bot.engine.limits import HOUR, MINUTE
from bot.runtime.memory import expiring

CHANNELS, MESSAGES = 20_000, 12


class ChannelHistory:
    """Tells how deep a message is buried, and whether a post arrived although its answer was lost."""

    def __init__(self) -> None:
        self._recent: MutableMapping[int, deque[int]] = expiring(HOUR, CHANNELS)
        self.echoes: MutableMapping[object, tuple[int, str]] = expiring(MINUTE)
        """The id and the text of each of the bot's own, by nonce."""

    def add(self, message: discord.Message, *, own: bool) -> None:
        channel = message.channel.id
        recent = self._recent[channel] = self._recent.get(channel) or deque(maxlen=MESSAGES)
        recent.append(message.id)
        if own:
            self.echoes[message.nonce] = message.id, message.content

    def discard(self, channel: int, message: int) -> None:
        with suppress(KeyError, ValueError):
            self._recent[channel].remove(message)

    def after(self, channel: int, message: int) -> set[int]:
        return {later for later in self._recent.get(channel, ()) if later > message}
