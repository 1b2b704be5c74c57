"""One whole race on the mock Discord, for whichever way the bot was started."""

import asyncio

from tests.cli.process import eventually
from tests.mock import seeding
from tests.mock.players import lost_moves, playing


def seat_players(path):
    asyncio.run(seeding.add_live(path, 1, computers=0.4, sizes=[6], ages=[0]))


def race_to_the_end(bot, discord, path):
    """With pictures from the worker processes, and no move lost."""
    with playing(discord, 1, thinking=0) as [group]:
        eventually(lambda: len(group.moves) > 3)
        bot.says("game 1: finished")
    assert not lost_moves(path, [group])
    assert sum(bool(shown.alt) for shown in group.channel.history) >= len(group.moves)
