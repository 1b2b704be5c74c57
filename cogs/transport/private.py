"""Keeping private messages from piling up under the board."""

import math

from cachetools import TLRUCache

from bot.runtime.tasks import Tasks
from cogs.transport import tokens
from cogs.transport.tokens import Token


class PrivateMessages:
    """Each person's last private message in each channel."""

    def __init__(self, tasks: Tasks) -> None:
        self._tasks = tasks
        self.last = TLRUCache[tuple[int, int], Token](
            math.inf, lambda _, token, now: token.expires, tokens.now
        )

    def replace(self, channel: int, user: int, token: Token) -> None:
        last, self.last[channel, user] = self.last.get((channel, user)), token
        if last and last.message != token.message:
            self.delete(last)

    def clear(self, channel: int, user: int, tapped: Token | None) -> None:
        """Delete what a person's move outdates: their last private message, and the panel they tapped."""
        if tapped:
            self.replace(channel, user, tapped)
        if last := self.last.pop((channel, user), None):
            self.delete(last)

    def delete(self, token: Token) -> None:
        if not token.lasting:
            self._tasks.spawn(token.delete(), protected=True)
