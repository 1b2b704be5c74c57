"""The main process's CPU time a move, against the least bot that makes the same moves at the same time."""

import asyncio
import os
import sys
from pathlib import Path

from tests.benchmarks.figures import SEED, cpu_seconds
from tests.benchmarks.load import LATENCY, THINKING, all_shown, is_call, new_boards
from tests.cli.process import Camelup
from tests.mock import seeding
from tests.mock.discord import mock_discord, pointed_at
from tests.mock.model import TOKEN
from tests.mock.players import playing

TABLES = int(os.environ.get("TABLES", "260"))
"""About 30 moves a second."""
SECONDS = int(os.environ.get("SECONDS_OF_LOAD", "120"))
FLOOR = Path(__file__).with_name("floor.py")


async def mirror(channel, twin):
    """Have `twin` tap the floor's board for each move in this channel, with a call for each of ours."""
    seen, turn, calls = len(channel.history), channel.board.turn, 0
    while True:
        await channel.until(lambda: len(channel.history) > seen)  # noqa: B023
        shown, seen = channel.history[seen], seen + 1
        calls += bool(is_call(shown))
        if shown.turn is not None:
            for _ in range(shown.turn - turn):
                twin.discord.loop.call_soon_threadsafe(twin.send_tap, "call" if calls else "0")
                calls = max(0, calls - 1)
            turn = shown.turn


def test_a_move_against_the_floor(tmp_path):
    path = tmp_path / "camelup.db"
    asyncio.run(seeding.add_live(path, TABLES, seed=SEED))
    with mock_discord(TABLES, latency=LATENCY) as ours, mock_discord(TABLES, latency=LATENCY) as theirs:
        # The floor doesn't pace itself, and 429s would add to its cost.
        theirs.api.limits.count_globally = lambda: None
        program = [sys.executable, "-c", pointed_at(theirs.port) + FLOOR.read_text()]
        with ours.bot(path) as bot, Camelup(tmp_path, env={"DISCORD_TOKEN": TOKEN}, program=program) as floor:
            all_shown(ours)
            all_shown(theirs)
            for channel, twin in zip(ours.channels, theirs.channels, strict=True):
                ours.spawn(mirror(channel, theirs.person("Ada", twin)))
            with playing(ours, TABLES, THINKING):
                ours.wait(2 * THINKING)
                pids = bot.process.pid, floor.process.pid
                start, before = ours.now(), [cpu_seconds(pid) for pid in pids]
                ours.wait(SECONDS)
                end, spent = (
                    ours.now(),
                    [cpu_seconds(pid) - cpu for pid, cpu in zip(pids, before, strict=True)],
                )

    moves = sum(count for channel in ours.channels for _, count in new_boards(channel, start, end))
    taps = [tap for tap in theirs.store.interactions.values() if start < tap.sent <= end and tap.acknowledged]
    calls = [
        sum(start < shown.at <= end and bool(is_one(shown)) for c in mock.channels for shown in c.history)
        for mock, is_one in ((ours, is_call), (theirs, lambda shown: shown.text == "Your turn!"))
    ]
    cost, least = spent[0] / moves, spent[1] / len(taps)
    for name, count, called, each in (
        ("The bot", moves, calls[0], cost),
        ("The floor", len(taps), calls[1], least),
    ):
        print(
            f"\n{name}: {count / SECONDS:.0f} moves a second, {called:,} calls, {1000 * each:.2f} ms a move"
        )
    print(f"{cost / least:.2f} times the floor")
    assert abs(len(taps) / moves - 1) < 0.05 and abs(calls[1] / calls[0] - 1) < 0.05
    assert cost <= 2 * least
