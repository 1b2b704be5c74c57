"""The real process on the strict mock, at 100 ms a request. The mock shares the machine with it.

SECONDS_OF_LOAD sets how long the crowds play, and TABLES how many play in `test_live_tables`.
With SIMULATED_TIME=1 computing takes no time, which shows what Discord's limits alone allow.
"""

import asyncio
import os
from collections import Counter

import pytest

from tests.benchmarks.figures import SEED, spread
from tests.benchmarks.load import LATENCY, THINKING, all_shown, by_route, limited, under_load
from tests.mock import seeding
from tests.mock.discord import mock_discord
from tests.mock.players import playing

SECONDS = int(os.environ.get("SECONDS_OF_LOAD", "600"))
TABLES = int(os.environ.get("TABLES", "1200"))
SIMULATED = bool(os.environ.get("SIMULATED_TIME"))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "camelup.db"


def test_a_move_by_buttons(path):
    """In simulated time, where only requests take any."""
    asyncio.run(seeding.add_live(path, 1, seed=SEED, computers=0, sizes=[4], ages=[0]))
    with mock_discord(latency=LATENCY, simulated_time=True) as discord, discord.bot(path):
        [channel] = discord.channels
        with playing(discord, 1, THINKING) as [group]:
            discord.until(lambda: len(group.moves) == 4)
            discord.wait(1)
            start = discord.now()
            discord.until(lambda: channel.said("🏆"), within=3600)
            end = discord.now()
        trips = Counter(round(wait / LATENCY) for wait in group.waits[4:])
        during = [request for request in limited(discord, start) if request.at < end]
        legs = len(channel.said(r"^### Leg \d"))
    print(f"\nMoves by round trips from tap to board: {dict(trips)}; limited requests: {by_route(during)}")
    assert trips.most_common(1)[0][0] == 2
    # A call is posted and deleted. A leg's board, like the finale, is posted and may be edited untapped.
    assert len(during) <= 2 * trips.total() + 2 * legs + 2


def test_a_race_alone_against_computers(path):
    asyncio.run(seeding.add_live(path, 1, seed=SEED, computers=1, sizes=[4], ages=[0]))
    with mock_discord(latency=LATENCY, simulated_time=True) as discord, discord.bot(path):
        [channel], start = discord.channels, discord.now()
        with playing(discord, 1, THINKING):
            discord.until(lambda: channel.said("🏆"), within=3600)
        discord.wait(60)
        requests, legs = limited(discord, start), len(channel.said(r"^### Leg \d"))
    print(f"\n{len(requests) / legs:.1f} limited requests a leg, over {legs} legs: {by_route(requests)}")
    assert len(requests) <= 3 * legs


def test_lobbies_that_open_at_once(path):
    with mock_discord(600, latency=LATENCY) as discord, discord.bot(path):
        hosts = [discord.person("Ada", channel) for channel in discord.channels]
        commands = discord.call(lambda: [host.send_command("new") for host in hosts])
        all_shown(discord)
        discord.until(lambda: all(command.answer for command in commands if command.acknowledged))
        refused = discord.answered(429)
    waits = [command.channel.history[0].at - command.sent for command in commands]
    late = sum(not command.acknowledged for command in commands)
    print(
        f"\n600 lobbies: {len(refused)} 429s, {late} not acknowledged in time, shown in {spread(waits, 1)} s"
    )
    assert len(refused) <= 10 and not late


def test_tables_of_one_person_and_seven_computers(path):
    asyncio.run(seeding.add_live(path, 200, seed=SEED, computers=1, sizes=[8]))
    figures = under_load(path, 200, SECONDS, thinking=2, simulated=SIMULATED)
    assert figures.refused * 600 / SECONDS < 100 and not figures.lost


def live_tables(path, tables):
    asyncio.run(seeding.add_live(path, tables, seed=SEED))
    figures = under_load(path, tables, SECONDS, simulated=SIMULATED)
    assert figures.moves_a_second > 0.95 * tables / THINKING
    assert figures.acknowledged < 0.2 and figures.shown < 0.5 and figures.megabytes < 300
    assert figures.refused * 600 / SECONDS < 100 and not figures.lost
    return figures


def test_live_tables(path):
    live_tables(path, TABLES)


def test_prompt_calls_and_animated_rolls(path):
    figures = live_tables(path, 200)
    assert figures.prompt_calls >= 0.99 and figures.animated == 1
