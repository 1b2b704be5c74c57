"""`/camel-admin`."""

import discord
from discord import app_commands
from discord.app_commands import describe
from discord.ext import commands

from bot.i18n import N_
from cogs.admin import check, settings
from cogs.club import home
from cogs.commands import options
from cogs.commands.autocomplete import Suggesting
from cogs.ui.context import Interaction


@app_commands.guild_only()
@app_commands.default_permissions(manage_guild=True)
class AdminCommands(
    Suggesting,
    commands.GroupCog,
    group_name="camel-admin",
    group_description=N_("Set up Camel Up on this server"),
):
    """For those who manage the server."""

    @app_commands.command(description=N_("Test that the bot can run a game in this channel"))
    async def check(self, interaction: Interaction) -> None:
        await self.serve(interaction, check.check, home.status)

    @app_commands.command(description=N_("See or change the defaults for new games"))
    @describe(
        pace=options.ABOUT_PACES,
        odds=N_("Odds and hints. auto: on when only one person plays"),
        threads=N_("Give each game its own thread, so that several can run from one channel"),
        language=N_("The language of what everyone sees"),
        timezone=N_("For the starts of cups. Type a large city near you"),
        animation=N_("Show each roll as an animation on the board"),
    )
    @app_commands.choices(pace=options.PACES, odds=options.ODDS, language=options.LANGUAGES_OR_AUTO)
    @app_commands.autocomplete(timezone=Suggesting.timezones)
    async def settings(
        self,
        interaction: Interaction,
        pace: str | None = None,
        odds: str | None = None,
        threads: bool | None = None,
        language: str | None = None,
        timezone: str | None = None,
        animation: bool | None = None,
    ) -> None:
        await self.serve(interaction, settings.settings, pace, odds, threads, language, timezone, animation)

    @app_commands.command(description=N_("Post the daily puzzle and the month’s champion in this channel"))
    @describe(on=N_("True makes this channel the server’s home. False leaves it with none"))
    async def home(self, interaction: Interaction, on: bool) -> None:
        await self.serve(interaction, home.home, on)

    @app_commands.command(description=N_("Take someone off this server’s leaderboard"))
    @describe(user=N_("Whose rating to delete"))
    async def unrank(self, interaction: Interaction, user: discord.User) -> None:
        await self.serve(interaction, settings.unrank, user)
