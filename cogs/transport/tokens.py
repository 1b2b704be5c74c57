"""Interaction tokens, which reach a message without counting against the global limit."""

import asyncio
from collections.abc import Awaitable
from copy import copy
from typing import NamedTuple

import discord

from bot.budget import REQUEST_TIME
from bot.engine.limits import MINUTE
from cogs.transport.errors import FAULTS
from cogs.transport.message import Message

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
    is_position: bool = False
    lasting: bool = False
    """These two are as the private message that it leads to has them."""

    @classmethod
    def of(cls, interaction: discord.Interaction) -> "Token":
        """The token of a new interaction. A command's has no message until it is answered."""
        # Thousands are kept. With their messages, each garbage collection would stall every table.
        bare = copy(interaction)
        bare.message = bare.data = None
        return cls(interaction.message.id if interaction.message else 0, now() + LIFE, bare)

    async def edit(self, message: Message) -> Exception | None:
        return await attempt(self.interaction.edit_original_response(**message.to_edit()), message.time_limit)

    async def delete(self) -> Exception | None:
        return await attempt(self.interaction.delete_original_response())


async def attempt(request: Awaitable[object], within: float = REQUEST_TIME) -> Exception | None:
    """Make a request through a token, where failing is no disaster. Returns its fault, if it had one."""
    try:
        async with asyncio.timeout(within):
            await request
    except FAULTS as fault:
        return fault
    return None
