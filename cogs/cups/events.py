"""Telling the cups what happens in Discord."""

import discord
from discord.ext import commands

from bot.cups.cups import Cups
from cogs.table.events import logging_faults

listener = commands.Cog.listener


class CupEvents(commands.Cog):
    """Passes on that the bot is connected, and that a message or a channel was deleted."""

    def __init__(self, cups: Cups) -> None:
        self._cups = cups

    @listener()
    async def on_connected(self) -> None:
        await logging_faults(self._cups.catch_up())

    @listener()
    async def on_message_lost(self, channel: int, message: int) -> None:
        await logging_faults(self._cups.message_deleted(channel, message))

    @listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await logging_faults(self._cups.channel_deleted(channel.id))
