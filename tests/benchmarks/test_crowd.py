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


async def timed(discord, person, send, done):
    interaction = send()
    async with asyncio.timeout(60):
        await person.channel.until(lambda: done(interaction))
    return discord.now() - interaction.sent


async def leg(discord, players, fans, within):
    """Five rolls. Returns the seconds from each tap to its board, and from each pick to its answer."""
    channel, moves, picks = discord.channels[0], [], []

    def pick(fan, board):
        return timed(discord, fan, lambda: fan.send_tap("ticket red", board), lambda tap: tap.answer)

    for roll in range(5):
        board = channel.board
        if board.turn is None:
            break
        share = [] if within is None else fans[roll::5] if within else fans if roll == 4 else []
        if not within:
            await asyncio.sleep(GAP)
        for fan in share:
            picks.append(asyncio.create_task(pick(fan, board)))
            await asyncio.sleep(within / len(share))
        [mover] = [player for player in players if player.id in board.mentions]
        tap, moved = lambda: mover.send_tap("roll"), lambda _: channel.board.turn != board.turn  # noqa: B023, E731
        moves.append(await timed(discord, mover, tap, moved))
    return moves, await asyncio.gather(*picks)


def test_a_move_among_200_picks(tmp_path):
    figures = {}
    print()
    for name, within in CROWDS.items():
        path, moves, picks, last = tmp_path / f"{len(figures)}.db", [], [], []
        asyncio.run(seeding.add_live(path, 1, computers=0, sizes=[4], ages=[0]))
        with mock_discord(1) as discord, discord.bot(path, prelude=LONG_RACE):
            discord.until(lambda: discord.channels[0].board)
            players, fans = seated(discord, 0), [discord.person(f"Fan{n}") for n in range(PICKS)]
            for _ in range(LEGS):
                took, answered = discord.spawn(leg(discord, players, fans, within)).result()
                moves, picks, last = moves + took[:4], picks + answered, last + took[4:]
            assert within is None or len(discord.channels[0].said("🔮")) == LEGS
        print(f"{name}: a move {spread(moves)} ms, a leg's last {spread(last)} ms, a pick {spread(picks)} ms")
        figures[name] = median(moves)
    assert figures["200 picks over the leg"] < 1.2 * figures["no picks"]


LONG_RACE = """
import random
random.SystemRandom.choice = lambda _, options: options[0]
"""
"""Every die shows 1, so that the race lasts."""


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


def test_the_leaderboards_with_100_000_games(tmp_path, stored):
    print()
    for people in (10, 1000, 100_000):
        path = shutil.copy(stored(100_000), tmp_path / "camelup.db")
        fill_months(path, server_of(channel_id(0)), people)
        os.sync()
        with mock_discord(1, latency=0) as discord, discord.bot(path):
            for name, options in (("leaderboard", {}), ("leaderboard", {"period": "month"}), ("stats", {})):
                took = []
                for look in range(LOOKS):
                    person = discord.person("Ada", user=1 + look * people // LOOKS)
                    send = lambda: person.send_command(name, **options)  # noqa: B023, E731
                    answered = timed(
                        discord, person, send, lambda command: command.answer and command.answer.text
                    )
                    took.append(discord.spawn(answered).result())
                print(f"{people:,} people: {name} {options.get('period', '')} {spread(took)} ms")
        path.unlink()
