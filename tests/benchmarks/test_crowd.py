"""The real process: a move among 200 picks, and the leaderboards of a busy server."""

import asyncio
import os
import shutil
import sqlite3
import time
from contextlib import closing
from statistics import median

from bot.storage.months import Month
from tests.benchmarks.figures import spread
from tests.mock import seeding
from tests.mock.discord import channel_id, mock_discord, server_of
from tests.mock.players import seated

PICKS, LEGS, GAP, LOOKS = 200, 4, 1.0, 30
CROWDS = {"no picks": None, "200 picks over the leg": GAP * 0.95, "200 picks in one instant": 0}
"""With how long each move's share of the picks takes to arrive."""
LONG_RACE = """
import random
random.SystemRandom.choice = lambda _, options: options[0]
"""
"""Every die shows 1, so that the race lasts."""


async def timed(discord, interaction, done):
    async with asyncio.timeout(60):
        await interaction.channel.until(lambda: done(interaction))
    return discord.now() - interaction.sent


async def leg(discord, players, fans, within):
    """Five rolls. Returns the seconds from each tap until it is shown, and from each pick to its answer."""
    channel, moves, picks = discord.channels[0], [], []

    def pick(fan):
        return timed(discord, fan.send_tap("ticket red"), lambda tap: tap.answer)

    def roll():
        turn = channel.board.turn
        [mover] = [player for player in players if player.id in channel.board.mentions]
        return timed(discord, mover.send_tap("roll"), lambda _: channel.board.turn != turn)

    for number in range(5):
        await channel.until(lambda: channel.board.is_board)  # It waits for the last leg's last roll.
        await asyncio.sleep(GAP - (within or 0))
        for fan in [] if within is None else fans[number::5] if within else fans * (number == 2):
            picks.append(asyncio.create_task(pick(fan)))
            if within:
                await asyncio.sleep(within / (PICKS / 5))
        moves.append(await roll())
    return moves, await asyncio.gather(*picks)


def test_a_move_among_200_picks(tmp_path):
    figures = {}
    print()
    for name, within in CROWDS.items():
        path = tmp_path / f"{len(figures)}.db"
        asyncio.run(seeding.add_live(path, 1, computers=0, sizes=[4], ages=[0]))
        with mock_discord(1) as discord, discord.bot(path, prelude=LONG_RACE):
            discord.until(lambda: discord.channels[0].board)
            players, fans = seated(discord, 0), [discord.person(f"Fan{n}") for n in range(PICKS)]
            legs = [discord.spawn(leg(discord, players, fans, within)).result() for _ in range(LEGS)]
            assert within is None or len(discord.channels[0].said("🔮")) == LEGS
        moves = [move for took, _ in legs for move in (took[2:3] if within == 0 else took[:4])]
        last, picks = [took[4] for took, _ in legs], [pick for _, answered in legs for pick in answered]
        print(f"{name}: a move {spread(moves)} ms, a leg's last {spread(last)} ms, a pick {spread(picks)} ms")
        figures[name] = median(moves)
    assert figures["200 picks over the leg"] < 1.2 * figures["no picks"]


def fill_months(path, server, people):
    """Two years, in each month of which these people are all ranked."""
    month = Month.at(time.time())
    with closing(sqlite3.connect(path)) as file, file:
        for table in ("careers", "ratings"):
            file.execute(f"UPDATE {table} SET server = ? WHERE server = 1 AND user <= ?", (server, people))
        for _ in range(24):
            file.execute(
                "INSERT INTO months SELECT user, server, ?, (user * 7919 + ?) % 200, 1 + user % 40"
                " FROM ratings WHERE server = ?",
                (month.key, month.number, server),
            )
            month = month.previous


async def asking(discord, person, name, options):
    command = person.send_command(name, **options)
    return await timed(discord, command, lambda _: command.answer and command.answer.text)


def test_the_leaderboards_with_100_000_games(tmp_path, stored):
    print()
    figures = {}
    for people in (10, 1000, 100_000):
        path = shutil.copy(stored(100_000), tmp_path / "camelup.db")
        fill_months(path, server_of(channel_id(0)), people)
        os.sync()
        with mock_discord(1, latency=0) as discord, discord.bot(path):
            for name, options in (("leaderboard", {}), ("leaderboard", {"period": "month"}), ("stats", {})):
                took = []
                for look in range(LOOKS):
                    person = discord.person("Ada", user=1 + look * people // LOOKS)
                    took.append(discord.spawn(asking(discord, person, name, options)).result())
                print(f"{people:,} people: {name} {options.get('period', '')} {spread(took)} ms")
                figures[people, name, *options] = median(took)
        path.unlink()
    assert all(took < 10 * figures[10, *what] for (_, *what), took in figures.items())
