"""Telling the club what happens in Discord."""

import discord
from discord.ext import commands

from bot.club.homes import Homes
from cogs.table.events import logging_faults


class ClubEvents(commands.Cog):
    """Passes on that a channel or thread was deleted, which may have been a home."""

    def __init__(self, homes: Homes) -> None:
        self._homes = homes

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await logging_faults(self._homes.channel_deleted(channel.id))

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await logging_faults(self._homes.channel_deleted(event.thread_id))
