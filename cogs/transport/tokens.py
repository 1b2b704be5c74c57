"""Interaction tokens, which reach a message without counting against the global limit."""

from copy import copy
from dataclasses import dataclass, replace
from typing import Any

import discord

from bot.engine.limits import MINUTE

LIFE = 14 * MINUTE
"""Discord's is 15 minutes. The margin covers a request that is slow."""


def now() -> float:
    """Tokens age by the date, as a monotonic clock stops while the machine sleeps."""
    return discord.utils.utcnow().timestamp()


@dataclass(frozen=True, slots=True)
class Token:
    """The way to edit, delete or follow up one message. It is only ever in memory."""

    message: int
    original: int
    """The message that its follow-ups are shown as replies to."""
    expires: float
    webhook: discord.Webhook
    interaction: discord.Interaction | None
    """Only for the original itself, which discord.py reaches in no other way."""

    @classmethod
    def of(cls, interaction: discord.Interaction) -> "Token":
        """Of an interaction that has just arrived. A command's has no message until it is answered."""
        tapped = interaction.message.id if interaction.message else 0
        # Thousands are kept. With their messages, each garbage collection would stall every table.
        bare = copy(interaction)
        bare.message = bare.data = None
        return cls(tapped, tapped, now() + LIFE, bare.followup, bare)

    def for_original(self, message: int) -> "Token":
        return replace(self, message=message, original=message)

    def for_follow_up(self, message: int) -> "Token":
        return replace(self, message=message, interaction=None)

    async def follow_up(self, fields: dict[str, Any]) -> int:
        sent: discord.WebhookMessage = await self.webhook.send(**fields, wait=True)
        return sent.id

    async def edit(self, fields: dict[str, Any]) -> None:
        if self.interaction:
            await self.interaction.edit_original_response(**fields)
        else:
            await self.webhook.edit_message(self.message, **fields)

    async def delete(self) -> None:
        if self.interaction:
            await self.interaction.delete_original_response()
        else:
            await self.webhook.delete_message(self.message)
