"""Gives the engine its way into Discord, for all that no tap or command asks for."""

from bot.client import CamelBot
from cogs.poster import Poster
from rendering.board import warm_up


async def setup(bot: CamelBot) -> None:
    bot.engine.door.audience = Poster(bot)
    bot.engine.errands.spawn(bot.engine.workers.drawing.run(warm_up))
