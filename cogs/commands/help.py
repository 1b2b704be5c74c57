"""`/help`."""

from discord import app_commands
from discord.app_commands import describe

from bot.i18n import N_
from cogs.commands.autocomplete import Suggesting
from cogs.help import pages
from cogs.ui.context import Interaction


class HelpCommand(Suggesting):
    """The rules and the commands, also in a DM."""

    @app_commands.command(description=N_("Learn Camel Up in a minute, or look up a rule"))
    @describe(topic=N_("A rule, a command or a question"))
    @app_commands.autocomplete(topic=Suggesting.topics)
    async def help(self, interaction: Interaction, topic: str | None = None) -> None:
        await self.serve(interaction, pages.show, topic)
