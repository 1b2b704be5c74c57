"""Making a thread whose name holds someone's text."""

from collections.abc import Awaitable, Callable
from functools import partial

import discord

from bot.budget import RequestBudget
from cogs.transport import errors

NEUTRAL_NAME = "Camel Up"


async def create_thread(
    budget: RequestBudget,
    create: Callable[..., Awaitable[discord.Thread]],
    name: str,
    neutral: str = NEUTRAL_NAME,
) -> discord.Thread:
    """It gets the `neutral` name if Discord, or the server's AutoMod, refuses the other."""
    try:
        return await budget.spend(partial(create, name=name))
    except discord.HTTPException as fault:
        if errors.code(fault) not in (errors.INVALID_FORM, errors.BLOCKED_BY_AUTOMOD):
            raise
    return await budget.spend(partial(create, name=neutral))
