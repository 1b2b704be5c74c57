"""The real process under a crowd, on a mock Discord that shares the machine with it."""

import asyncio
import os
import time
from itertools import pairwise

import numpy as np
import pytest

from tests.benchmarks.figures import SEED, cpu_seconds, megabytes, spread
from tests.cli.process import eventually
from tests.crowd import stock
from tests.crowd.groups import lost_moves, playing
from tests.crowd.servers import servers

SECONDS = int(os.environ.get("SECONDS_OF_LOAD", "120"))
GAP, LATENCY, COMPUTER_DELAY = 10, 0.1, 2


def watch(bot, seconds):
    """The most memory that it takes meanwhile. Its log is read as it comes, or it would block."""
    end, peak = time.monotonic() + seconds, 0
    while time.monotonic() < end:
        bot.says(r"game \d+: \w+")
        peak = max(peak, megabytes(bot.process.pid))
    return peak


def delays(discord, since, first, then):
    """From each message that has `first` to the next that has `then`, and how many still wait for one."""
    found, waiting = [], 0
    for channel in discord.channels.values():
        started = []
        for message in channel.shown:
            if started and then in message["text"]:
                found.append(message["at"] - started.pop(0))
            if first in message["text"] and message["at"] > since:
                started.append(message["at"])
        waiting += len(started)
    return found, waiting


def moves_shown(discord, start, end):
    boards = ([m for m in channel.shown if m["turn"]] for channel in discord.channels.values())
    steps = (pair for shown in boards for pair in pairwise(shown))
    return sum(max(0, new["turn"] - old["turn"]) for old, new in steps if start < new["at"] <= end)


@pytest.mark.parametrize("tables", [1000, 2000])
def test_live_tables(tmp_path, tables):
    path = tmp_path / "camelup.db"
    asyncio.run(stock.add_live(path, tables, seed=SEED))
    with servers(tables, LATENCY) as discord, discord.bot(path) as bot:
        eventually(lambda: len(discord.channels) == tables)
        with playing(discord, tables, GAP) as groups:
            peak = watch(bot, 2 * GAP)
            start, cpu = time.monotonic(), cpu_seconds(bot.process.pid)
            for group in groups:
                group.waits.clear()
            peak = max(peak, watch(bot, SECONDS))
            end, cpu = time.monotonic(), cpu_seconds(bot.process.pid) - cpu
        taps = [tap for tap in discord.taps.values() if tap.sent > start]
        eventually(lambda: all(tap.acknowledged for tap in taps))
        computers, _ = delays(discord, start, "is thinking…", "")
        recaps, backlog = delays(discord, start, "## 🏆", "Luck or judgement?")
        assert bot.interrupt() == 0
    acknowledged = [tap.acknowledged - tap.sent for tap in taps]
    moves = moves_shown(discord, start, end)
    limited = [discord.limited[second] for second in range(int(start) + 1, int(end))]
    print(f"""
{tables:,} tables for {end - start:.0f} s: {moves / (end - start):.0f} moves a second, {len(taps):,} taps
  acknowledged, ms:            {spread(acknowledged)}
  tap to new board, ms:        {spread([wait for group in groups for wait in group.waits])}
  computer's move late by, ms: {spread([wait - COMPUTER_DELAY for wait in computers])}
  result to recap, s:          {spread(recaps, 1)}; {len(recaps)} posted, {backlog} waiting
  limited requests a second:   {spread(limited, 1)}
  main process: {cpu / (end - start):.2f} cores, {1000 * cpu / moves:.1f} ms a move
  peak memory: {peak:.0f} MB""")
    assert not lost_moves(path, groups)
    if tables <= 1000:
        assert moves / (end - start) > 0.95 * tables / GAP
        assert np.percentile(acknowledged, 99) < 0.1
        assert peak < 300
