"""The parts of the learning features that outlive one press."""

from discord.ext import commands

from bot.client import CamelBot
from bot.learning.daily import DailyPuzzles
from bot.learning.reviews import Reviews


class Learning(commands.Cog):
    """Holds the puzzles and the reviews for each action that needs them."""

    def __init__(self, bot: CamelBot) -> None:
        self.puzzles = DailyPuzzles(bot.db, bot.workers.reviews)
        self.reviews = Reviews(bot.db, bot.engine, bot.workers.reviews)

    @classmethod
    def of(cls, bot: CamelBot) -> "Learning":
        learning = bot.get_cog(cls.__name__)
        assert isinstance(learning, cls)
        return learning
