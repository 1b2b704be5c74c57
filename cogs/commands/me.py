"""`/camel-me`."""

from discord import app_commands
from discord.app_commands import describe
from discord.ext import commands

from bot.i18n import N_
from cogs.club import finding
from cogs.commands.cog import ServingCog
from cogs.commands.options import LANGUAGES_OR_AUTO
from cogs.me import games, settings
from cogs.ui.context import Interaction


class MeCommands(
    ServingCog, commands.GroupCog, group_name="camel-me", group_description=N_("Your own games and settings")
):
    """For one person on every server, so they work in a DM too."""

    @app_commands.command(description=N_("List your open games on every server, with links"))
    async def games(self, interaction: Interaction) -> None:
        await self.serve(interaction, games.games)

    @app_commands.command(description=N_("Be pinged when a game on this server looks for players"))
    @describe(on=N_("Whether invitations on this server may ping you"))
    async def notify(self, interaction: Interaction, on: bool) -> None:
        await self.serve(interaction, finding.notify, on)

    @app_commands.command(description=N_("See or change your settings"))
    @describe(
        language=N_("The language of what only you see"),
        words=N_("Get the position in words after each of your moves, and a longer clock"),
        pings=N_("Be pinged when a game needs you"),
        dms=N_("Get direct messages about your games"),
    )
    @app_commands.choices(language=LANGUAGES_OR_AUTO)
    async def settings(
        self,
        interaction: Interaction,
        language: str | None = None,
        words: bool | None = None,
        pings: bool | None = None,
        dms: bool | None = None,
    ) -> None:
        await self.serve(interaction, settings.settings, language, words, pings, dms)
