"""`/camel-cup`."""

import discord
from discord import app_commands
from discord.app_commands import Range, describe
from discord.ext import commands

from bot.cups.limits import LONGEST_NAME, LONGEST_START, MOST_ROUNDS, USUAL_ROUNDS
from bot.engine.limits import Pace
from bot.i18n import N_
from cogs.commands.autocomplete import Suggesting
from cogs.commands.options import CUP_PACES, LANGUAGES, REPEATS
from cogs.cups import actions
from cogs.ui.context import Interaction


@app_commands.guild_only()
class CupCommands(
    Suggesting,
    commands.GroupCog,
    group_name="camel-cup",
    group_description=N_("Tournaments that run themselves"),
):
    """Discord sets permissions only for a whole command, and anyone may join, so the actions check them."""

    @app_commands.command(
        description=N_("Announce a cup here. Takes Create Events, Manage Events or Manage Messages")
    )
    @describe(
        name=N_("What the cup is called"),
        starts=N_("Such as 90m, 3 days or Friday 20:00. Without it, you press Start"),
        rounds=N_("How many races everyone plays. Three unless you say"),
        pace=N_("quick: seconds a turn, 20 minutes a round at most. live: longer turns, 45 minutes"),
        language=N_("The language of what everyone sees"),
        repeat=N_("Hold it again every week, at the same time"),
    )
    @app_commands.choices(pace=CUP_PACES, language=LANGUAGES, repeat=REPEATS)
    @app_commands.autocomplete(starts=Suggesting.starts)
    async def new(
        self,
        interaction: Interaction,
        name: Range[str, 1, LONGEST_NAME] | None = None,
        starts: Range[str, 1, LONGEST_START] | None = None,
        rounds: Range[int, 1, MOST_ROUNDS] = USUAL_ROUNDS,
        pace: str | None = None,
        language: str | None = None,
        repeat: str | None = None,
    ) -> None:
        await self.serve(
            interaction,
            actions.new,
            name,
            starts,
            rounds,
            Pace(pace) if pace else None,
            language,
            bool(repeat),
        )

    @app_commands.command(description=N_("Enter this channel’s cup. Latecomers play from the next round"))
    async def join(self, interaction: Interaction) -> None:
        await self.serve(interaction, actions.join)

    @app_commands.command(description=N_("Leave this channel’s cup"))
    async def leave(self, interaction: Interaction) -> None:
        await self.serve(interaction, actions.leave)

    @app_commands.command(description=N_("See the standings of this channel’s cup, or of its last one"))
    async def standings(self, interaction: Interaction) -> None:
        await self.serve(interaction, actions.standings)

    @app_commands.command(description=N_("Organiser, moderator or Manage Events: start the cup now"))
    async def start(self, interaction: Interaction) -> None:
        await self.serve(interaction, actions.start)

    @app_commands.command(
        description=N_("Organiser, moderator or Manage Events: end the cup, or stop it repeating")
    )
    async def end(self, interaction: Interaction) -> None:
        await self.serve(interaction, actions.end_check)

    @app_commands.command(
        description=N_("Organiser, moderator or Manage Events: take someone out of the cup")
    )
    @describe(user=N_("Whom to remove"))
    async def remove(self, interaction: Interaction, user: discord.User) -> None:
        await self.serve(interaction, actions.remove, user)
