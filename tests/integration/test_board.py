import asyncio

from tests.mock import seeding


def test_a_spectator_who_keeps_reposting_the_board_does_not_stop_the_clock(discord, path):
    asyncio.run(seeding.add_live(path, 1, computers=0, sizes=[3], ages=[1]))
    with discord.bot(path):
        channel, spectator = discord.channels[0], discord.person("Zed")
        before = discord.until(lambda: channel.board).turn
        for _ in range(12):
            spectator.command("board")
            discord.wait(9)
        assert channel.board.turn > before
