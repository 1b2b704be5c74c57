"""`/help`."""

from discord import app_commands
from discord.app_commands import describe
from discord.ext import commands

from bot.i18n import N_
from cogs.commands import autocomplete
from cogs.help import pages
from cogs.transport.context import Context, Interaction


class HelpCommand(commands.Cog):
    """The rules and the commands, also in a DM."""

    @app_commands.command(description=N_("Learn Camel Up in a minute, or look up a rule"))
    @describe(topic=N_("A rule, a command or a question"))
    @app_commands.autocomplete(topic=autocomplete.topics)
    async def help(self, interaction: Interaction, topic: str | None = None) -> None:
        await Context(interaction).serve(pages.show, topic)
