"""The parts of the learning features that outlive one press."""

from datetime import UTC, time

import discord
from discord.ext import commands, tasks

from bot.client import CamelBot
from bot.learning.daily import DailyPuzzles
from bot.learning.reviews import Reviews


class Learning(commands.Cog):
    """Holds the puzzles and the reviews for each action that needs them, and notes each day online."""

    def __init__(self, bot: CamelBot) -> None:
        self._bot = bot
        self.puzzles = DailyPuzzles(bot.db, bot.workers.reviews)
        self.reviews = Reviews(bot.db, bot.engine, bot.workers.reviews)

    async def cog_load(self) -> None:
        self._at_midnight.start()

    async def cog_unload(self) -> None:
        self._at_midnight.cancel()

    @commands.Cog.listener()
    async def on_connected(self) -> None:
        await self.puzzles.mark_online(discord.utils.utcnow().date())

    @tasks.loop(time=time(tzinfo=UTC))
    async def _at_midnight(self) -> None:
        if self._bot.connected:
            await self.on_connected()

    @classmethod
    def of(cls, bot: CamelBot) -> "Learning":
        learning = bot.get_cog(cls.__name__)
        assert isinstance(learning, cls)
        return learning
