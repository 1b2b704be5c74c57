"""Saying hello, once, to a server that has added the bot."""

import logging
from datetime import timedelta
from functools import partial

import discord
from discord import ButtonStyle
from discord.ext import commands

from bot import permissions
from bot.budget import Priority
from bot.engine.obstacles import ChannelGone, Undelivered
from bot.engine.table.state import Place
from bot.game.pieces import MAX_PLAYERS, MIN_PLAYERS
from bot.i18n import _, nearest, speaking
from bot.runtime.retry import Backoff
from bot.storage.errors import StorageError
from cogs.transport.message import Message
from cogs.ui import fmt
from cogs.ui.buttons import NO_GAME, Verb, button, notify_me
from cogs.ui.services import Services

log = logging.getLogger(__name__)

RECENT = timedelta(days=7)
"""How long a server that added the bot while it was switched off is still greeted."""
RETRIES, TRIES = Backoff(15.0, 60.0), 3
"""Within these waits, Discord still drops a repeat."""


class Greeter(commands.Cog):
    """Greets the servers that the database does not know yet."""

    def __init__(self, services: Services) -> None:
        self._bot, self._messenger, self._tasks = services.bot, services.messenger, services.tasks
        self._servers = services.engine.servers

    @commands.Cog.listener()
    async def on_guild_join(self, server: discord.Guild) -> None:
        try:
            if await self._servers.add(server.id):
                self._tasks.keep_trying(partial(self._greet, server), RETRIES, TRIES)
        except StorageError as error:
            log.warning("A new server was not greeted, because %s", error)

    @commands.Cog.listener()
    async def on_guild_available(self, server: discord.Guild) -> None:
        joined = server.me and server.me.joined_at
        if self._bot.connected and joined and discord.utils.utcnow() - joined < RECENT:
            await self.on_guild_join(server)

    @commands.Cog.listener()
    async def on_connected(self) -> None:
        for server in self._bot.guilds:
            await self.on_guild_available(server)

    async def _greet(self, server: discord.Guild) -> bool:
        """Post the hello. False if it is worth another try."""
        try:
            if channel := _channel_for_hello(server):
                with speaking(nearest(server.preferred_locale.value)):
                    await self._messenger.send(Place(server.id, channel.id), hello(), "hello", Priority.OTHER)
        except (Undelivered, ChannelGone) as error:
            return isinstance(error, ChannelGone) or error.obstacle.lasting
        return True


def _channel_for_hello(server: discord.Guild) -> discord.TextChannel | None:
    """A channel that the bot may post in: one where all may chat, and the system channel, come first."""

    def may_post(who: discord.Member | discord.Role, channel: discord.TextChannel) -> bool:
        return not permissions.missing(channel.permissions_for(who), permissions.to_post(channel))

    def preference(channel: discord.TextChannel) -> tuple[bool, bool]:
        return may_post(server.default_role, channel), channel == server.system_channel

    allowed = [
        channel for channel in server.text_channels if may_post(server.me, channel) and not channel.is_news()
    ]
    return max(allowed, key=preference, default=None)


def hello() -> Message:
    text = fmt.lines(
        "### 🐪 " + _("Hello! This is Camel Up"),
        _(
            "Bet on a camel race, with {fewest} to {most} players. Computers fill the empty seats,"
            " so you can also play alone.",
            fewest=MIN_PLAYERS,
            most=MAX_PLAYERS,
        ),
        "-# "
        + _(
            "`/camel new` opens a game in any channel, and `/help` has the rules."
            " Server managers can test a channel with `/camel-admin check`."
        ),
    )
    # Translators: a button that opens a new game.
    play = button(_("Play"), Verb.NEW, NO_GAME, style=ButtonStyle.primary)
    # Translators: a button that starts the tutorial.
    learn = button(_("Learn"), Verb.TUTORIAL, NO_GAME)
    return Message(text, [[play, learn, notify_me()]])
