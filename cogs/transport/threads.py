"""Making a thread whose name holds someone's text."""

from collections.abc import Awaitable, Callable
from functools import partial

import discord

from bot.budget import RequestBudget
from bot.engine.obstacles import Cause, Undelivered
from cogs.transport import errors

NEUTRAL_NAME = "Camel Up"


async def create_thread(
    budget: RequestBudget,
    create: Callable[..., Awaitable[discord.Thread]],
    name: str,
    neutral: str = NEUTRAL_NAME,
) -> discord.Thread:
    """Make a thread, under the `neutral` name if the other is refused.

    Raises `Undelivered` for what only a thread can run into, and any other fault as it comes.
    """
    for each in name, neutral:
        try:
            return await budget.spend(partial(create, name=each))
        except discord.HTTPException as fault:
            if fault.code in errors.TOO_MANY_THREADS:
                raise Undelivered(Cause.TOO_MANY_THREADS) from fault
            if fault.code not in errors.NAME_REFUSED:
                raise
    raise Undelivered(Cause.THREAD_NAME)
