"""`/camel-learn`."""

from discord import app_commands
from discord.ext import commands

from bot.i18n import N_
from cogs.commands.cog import ServingCog
from cogs.learning import puzzle, tutorial
from cogs.ui.context import Interaction


class LearnCommands(
    ServingCog,
    commands.GroupCog,
    group_name="camel-learn",
    group_description=N_("Learn the game, and get better at it"),
):
    """They need no table, so they work in a DM too."""

    @app_commands.command(description=N_("Learn by playing a short race, in about three minutes"))
    async def tutorial(self, interaction: Interaction) -> None:
        await self.serve(interaction, tutorial.show)

    @app_commands.command(description=N_("Find the best move in today’s position"))
    async def puzzle(self, interaction: Interaction) -> None:
        await self.serve(interaction, puzzle.show)
