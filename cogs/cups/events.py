"""Holds the bot's cups, and tells them what happens in Discord."""

import discord
from discord.ext import commands

from bot.client import CamelBot
from bot.cups.cups import Cups
from cogs.cups.presenter import DiscordCupPresenter
from cogs.events import logging_faults
from cogs.transport.transport import Transport

listener = commands.Cog.listener


class CupEvents(commands.Cog):
    """Passes on that the bot is connected, and that a message or a channel was deleted."""

    def __init__(self, bot: CamelBot, transport: Transport) -> None:
        self.cups = Cups(bot.db, bot.engine, DiscordCupPresenter(bot, transport), bot.tasks, bot.rng)

    async def cog_load(self) -> None:
        await self.cups.open()

    @listener()
    async def on_connected(self) -> None:
        await logging_faults(self.cups.catch_up())

    @listener()
    async def on_message_lost(self, channel: int, message: int) -> None:
        await logging_faults(self.cups.message_deleted(channel, message))

    @listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await logging_faults(self.cups.channel_deleted(channel.id))


def cups_of(bot: CamelBot) -> Cups:
    events = bot.get_cog(CupEvents.__name__)
    assert isinstance(events, CupEvents)
    return events.cups
