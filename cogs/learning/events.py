"""Noting each day on which the bot is online, as only those can end a puzzle streak."""

from datetime import UTC, time

import discord
from discord.ext import commands, tasks

from bot.client import CamelBot
from bot.learning.daily import DailyPuzzles


class LearningEvents(commands.Cog):
    """Marks the day when the bot connects, and at each midnight."""

    def __init__(self, bot: CamelBot, puzzles: DailyPuzzles) -> None:
        self._bot, self._puzzles = bot, puzzles

    async def cog_load(self) -> None:
        self._at_midnight.start()

    async def cog_unload(self) -> None:
        self._at_midnight.cancel()

    @commands.Cog.listener()
    async def on_connected(self) -> None:
        await self._puzzles.mark_online(discord.utils.utcnow().date())

    @tasks.loop(time=time(tzinfo=UTC))
    async def _at_midnight(self) -> None:
        if self._bot.connected:
            await self.on_connected()
