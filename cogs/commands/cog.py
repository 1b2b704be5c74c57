"""What every cog of commands has in common."""

from collections.abc import Awaitable, Callable
from typing import Concatenate, ParamSpec

from discord.ext import commands

from bot.engine.refusals import Refused
from cogs.cups.actions import redirect
from cogs.ui.context import Context, Interaction
from cogs.ui.services import Services

P = ParamSpec("P")


class ServingCog(commands.Cog):
    """Hands each interaction to an action."""

    def __init__(self, services: Services) -> None:
        self.services = services

    async def serve(
        self,
        interaction: Interaction,
        action: Callable[Concatenate[Context, P], Awaitable[None]],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        async def run(ctx: Context) -> None:
            try:
                await action(ctx, *args, **kwargs)
            except Refused as refusal:
                if not await redirect(ctx, refusal):
                    raise

        await Context(self.services, interaction).serve(run)
