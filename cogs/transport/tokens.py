"""Interaction tokens, which reach a message without counting against the global limit."""

from copy import copy
from typing import NamedTuple

import discord

from bot.engine.limits import MINUTE

LIFE = 14 * MINUTE
"""Discord's is 15 minutes. The margin covers a request that is slow."""


def now() -> float:
    """Tokens age by the date, as a monotonic clock stops while the machine sleeps."""
    return discord.utils.utcnow().timestamp()


class Token(NamedTuple):
    """The way to edit or delete an interaction's original response. It is only ever in memory."""

    message: int
    expires: float
    interaction: discord.Interaction

    @classmethod
    def of(cls, interaction: discord.Interaction) -> "Token":
        """Of an interaction that has just arrived. A command's has no message until it is answered."""
        # Thousands are kept. With their messages, each garbage collection would stall every table.
        bare = copy(interaction)
        bare.message = bare.data = None
        return cls(interaction.message.id if interaction.message else 0, now() + LIFE, bare)
