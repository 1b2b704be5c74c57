"""Saying hello, once, to a server that has added the bot."""

import logging
from datetime import timedelta
from functools import partial

import discord
from discord.ext import commands

from bot import permissions
from bot.budget import Priority
from bot.client import CamelBot
from bot.engine.delivery.presenter import ChannelGone, Undelivered
from bot.engine.table.state import Place
from bot.i18n import nearest, speaking
from bot.storage.errors import StorageError
from cogs.messages.hello import hello
from cogs.transport.transport import Transport

log = logging.getLogger(__name__)

RECENT = timedelta(days=7)
"""How long a server that added the bot while it was switched off is still greeted."""
RETRIES = (15.0, 60.0)
"""Seconds until the next try after an outage. Within them, Discord still drops a repeat."""


class Greeter(commands.Cog):
    """Greets the servers that the database does not know yet."""

    def __init__(self, bot: CamelBot) -> None:
        self._bot = bot

    @commands.Cog.listener()
    async def on_guild_join(self, server: discord.Guild) -> None:
        try:
            if await self._bot.engine.servers.add(server.id):
                await self._greet(server, RETRIES)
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

    async def _greet(self, server: discord.Guild, retries: tuple[float, ...]) -> None:
        channel = _channel_for_hello(server)
        if not channel:
            return
        with speaking(nearest(server.preferred_locale.value)):
            message = hello()
        try:
            await Transport.of(self._bot).messenger.send(
                Place(server.id, channel.id), message, "hello", Priority.OTHER
            )
        except ChannelGone:
            pass
        except Undelivered as error:
            if retries and not error.obstacle.lasting:
                self._bot.tasks.spawn_after(retries[0], partial(self._greet, server, retries[1:]))


def _channel_for_hello(server: discord.Guild) -> discord.TextChannel | None:
    """Of those that the bot may post in, one where everyone may chat, and first of all the system channel."""

    def may_post(who: discord.Member | discord.Role, channel: discord.TextChannel) -> bool:
        return not permissions.missing(channel.permissions_for(who), permissions.to_post(channel))

    def preference(channel: discord.TextChannel) -> tuple[bool, bool]:
        return may_post(server.default_role, channel), channel == server.system_channel

    allowed = [
        channel for channel in server.text_channels if may_post(server.me, channel) and not channel.is_news()
    ]
    return max(allowed, key=preference, default=None)
