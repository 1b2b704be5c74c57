"""The real process as its database grows, and as game follows game."""

import asyncio
import os
import shutil
import time
from statistics import median

from tests.benchmarks.figures import SEED, cpu_seconds, megabytes, spread
from tests.cli.process import eventually
from tests.mock import seeding
from tests.mock.discord import mock_discord
from tests.mock.players import FEW_ROLLS, playing

GAMES_IN_A_ROW = int(os.environ.get("GAMES_IN_A_ROW", "2000"))
LIVE, STARTS, MOVES = 20, 10, 1500


def starts(path, discord):
    """Seconds from starting the command until it is connected."""
    for _ in range(STARTS):
        start = time.perf_counter()
        with discord.bot(path) as bot:
            yield time.perf_counter() - start
            bot.interrupt()


def moves(path, discord):
    """Seconds from each tap to its board, the main process's CPU seconds a move, and the memory."""
    with discord.bot(path) as bot, playing(discord, LIVE, thinking=0.5, habits=FEW_ROLLS) as groups:
        eventually(lambda: all(group.waits for group in groups))
        before, cpu = sum(len(group.waits) for group in groups), cpu_seconds(bot.process.pid)
        eventually(lambda: sum(len(group.waits) for group in groups) >= before + MOVES)
        cpu = (cpu_seconds(bot.process.pid) - cpu) / MOVES
        return [wait for group in groups for wait in group.waits[1:]], cpu, megabytes(bot.process.pid)


def test_ten_times_the_stored_games_and_idle_tables(tmp_path, stored):
    figures = []
    print()
    for games in (0, 10_000, 100_000):
        path = tmp_path / f"{games}.db"
        if games:
            shutil.copy(stored(games), path)
        asyncio.run(seeding.add_live(path, LIVE, seed=SEED, computers=0, ages=range(10)))
        os.sync()
        with mock_discord(LIVE, latency=0) as discord:
            start_ups = list(starts(path, discord))
            waits, cpu, memory = moves(path, discord)
        print(
            f"{games:,} games and {games // 10:,} idle tables in {path.stat().st_size / 1e6:,.0f} MB:"
            f" start-up {spread(start_ups)} ms, a move {spread(waits)} ms"
            f" and {1000 * cpu:.1f} ms of the main process, memory {memory:.0f} MB"
        )
        figures.append((median(start_ups), median(waits), memory))
        path.unlink()
    assert all(large < 1.2 * small for small, large in zip(figures[1], figures[2], strict=True))


def test_game_after_game(tmp_path):
    path, memory = tmp_path / "camelup.db", []
    asyncio.run(seeding.add_live(path, 1, seed=SEED, computers=0, sizes=[6]))
    with mock_discord(1, latency=0) as discord, discord.bot(path) as bot, playing(discord, 1, thinking=0):
        for game in range(1, GAMES_IN_A_ROW + 1):
            bot.says(rf"game {game}: finished")
            memory.append(megabytes(bot.process.pid))
            discord.api.requests.clear()  # Or the mock would be the one to run out.
            discord.channels[0].history.clear()
    tenth = GAMES_IN_A_ROW // 10
    tenths = [median(memory[start : start + tenth]) for start in range(0, 10 * tenth, tenth)]
    print(f"\nMB in each tenth of {GAMES_IN_A_ROW:,} games:", *(f"{size:.0f}" for size in tenths))
    assert tenths[-1] < 1.05 * tenths[2]
