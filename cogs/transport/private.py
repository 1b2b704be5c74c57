"""Keeping private messages from piling up under the board."""

import math
from typing import NamedTuple

from cachetools import TLRUCache

from bot.runtime.tasks import Tasks
from cogs.transport import tokens
from cogs.transport.requests import attempt
from cogs.transport.tokens import Token


class Private(NamedTuple):
    """A private message that can still be deleted."""

    token: Token
    is_position: bool


class PrivateMessages:
    """Each person's last private message in each channel."""

    def __init__(self, tasks: Tasks) -> None:
        self._tasks = tasks
        self._last = TLRUCache[tuple[int, int], Private](
            math.inf, lambda key, private, now: private.token.expires, tokens.now
        )

    def replace(self, channel: int, user: int, private: Private) -> None:
        last, self._last[channel, user] = self._last.get((channel, user)), private
        if last and last.token.message != private.token.message:
            self.delete(last.token)

    def keep(self, channel: int, user: int, token: Token) -> None:
        """Never delete this message, even if it was the last one before it was rewritten."""
        if (last := self._last.get((channel, user))) and last.token.message == token.message:
            del self._last[channel, user]

    def clear(self, channel: int, user: int, tapped: Token | None) -> None:
        """Delete what a person's move outdates: their last private message, and the panel they tapped."""
        last = self._last.pop((channel, user), None)
        if last and not (tapped and last.token.message == tapped.message):
            self.delete(last.token)
        if tapped:
            self.delete(tapped)

    def position_shown(self, channel: int, user: int) -> Token | None:
        """The person's last private message, if it is the position in words."""
        last = self._last.get((channel, user))
        return last.token if last and last.is_position else None

    def delete(self, token: Token) -> None:
        async def delete() -> None:
            await attempt(token.interaction.delete_original_response())

        self._tasks.spawn(delete(), protected=True)
