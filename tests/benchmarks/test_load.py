"""The real process on the strict mock, at 100 ms a request. The mock shares the machine with it.

SECONDS_OF_LOAD sets how long the crowds play, and TABLES how many live tables there are ("1000,1500").
With SIMULATED_TIME=1 computing takes no time, which shows what Discord's limits alone allow.
"""

import asyncio
import os
import re
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest

from tests.benchmarks.figures import SEED, cpu_seconds, megabytes, spread
from tests.mock import seeding
from tests.mock.discord import mock_discord
from tests.mock.players import lost_moves, playing

SECONDS = int(os.environ.get("SECONDS_OF_LOAD", "600"))
TABLES = [int(count) for count in os.environ.get("TABLES", "1000").split(",")]
SIMULATED = bool(os.environ.get("SIMULATED_TIME"))
GAP, LATENCY = 10, 0.1


@pytest.fixture
def path(tmp_path):
    return tmp_path / "camelup.db"


def limited(discord, since):
    return discord.requests(lambda request: request.limited, since)


def by_route(requests):
    return dict(Counter(re.sub(r"(token)?\d+", "#", str(request)) for request in requests).most_common())


def all_shown(discord):
    discord.until(lambda: all(channel.board for channel in discord.channels), within=600)


def moves_shown(discord, start, end):
    boards = ([shown for shown in channel.history if shown.turn] for channel in discord.channels)
    steps = (pair for versions in boards for pair in pairwise(versions))
    return sum(max(0, new.turn - old.turn) for old, new in steps if start < new.at <= end)


def recap_delays(discord, since):
    """From each result to its recap, and how many results still wait for one."""
    found, waiting = [], 0
    for channel in discord.channels:
        results = []
        for shown in channel.history:
            if results and "Luck or judgement?" in shown.text:
                found.append(shown.at - results.pop(0))
            if shown.text.startswith("## 🏆") and shown.at > since:
                results.append(shown.at)
        waiting += len(results)
    return found, waiting


def test_a_move_by_buttons(path):
    """In simulated time, where only requests take any."""
    asyncio.run(seeding.add_live(path, 1, seed=SEED, computers=0, sizes=[4], ages=[0]))
    with mock_discord(latency=LATENCY, simulated_time=True) as discord, discord.bot(path):
        [channel] = discord.channels
        with playing(discord, 1, GAP) as [group]:
            discord.until(lambda: len(group.moves) == 4)
            discord.wait(1)
            start = discord.now()
            discord.until(lambda: channel.said("🏆"), within=3600)
            end = discord.now()
        trips = Counter(round(wait / LATENCY) for wait in group.waits[4:])
        during = [request for request in limited(discord, start) if request.at < end]
    print(f"\nMoves by round trips from tap to board: {dict(trips)}; limited requests: {by_route(during)}")
    assert trips.most_common(1)[0][0] == 2 and not during


def test_a_race_alone_against_computers(path):
    asyncio.run(seeding.add_live(path, 1, seed=SEED, computers=1, sizes=[4], ages=[0]))
    with mock_discord(latency=LATENCY, simulated_time=True) as discord, discord.bot(path):
        [channel], start = discord.channels, discord.now()
        with playing(discord, 1, GAP):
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
    assert crowd(path, 200, gap=2)["429s in 10 min"] < 100


@pytest.mark.parametrize("tables", TABLES)
def test_live_tables(path, tables):
    asyncio.run(seeding.add_live(path, tables, seed=SEED))
    figures = crowd(path, tables, GAP)
    assert figures["moves a second"] > 0.95 * tables / GAP and not figures["lost"]
    assert figures["acknowledged"] < 0.1 and figures["shown"] < 0.5
    assert figures["429s in 10 min"] < 100 and figures["megabytes"] < 300


def crowd(path, tables, gap):
    """Let every table play a move each `gap` seconds. Print the figures, and return the main ones."""
    with mock_discord(tables, latency=LATENCY, simulated_time=SIMULATED) as discord, discord.bot(path) as bot:
        all_shown(discord)
        with playing(discord, tables, gap) as groups:
            # Until a table has had a tap it has no token, so its first call is posted and deleted within
            # the budget. That takes about 75 s for 1,000 tables.
            discord.wait(2 * GAP + tables / 12)
            start, cpu, peak = discord.now(), cpu_seconds(bot.process.pid), 0
            for group in groups:
                group.waits.clear()
                group.calls.clear()
                group.lost_calls = group.lost_taps = 0
            while discord.now() < start + SECONDS:
                discord.wait(1)
                peak = max(peak, megabytes(bot.process.pid))
            end, cpu = discord.now(), cpu_seconds(bot.process.pid) - cpu
        discord.wait(3)
        assert discord.stop(bot) == 0
    taps = [tap for tap in discord.store.interactions.values() if tap.sent > start]
    acknowledged = [tap.acknowledged - tap.sent for tap in taps if tap.acknowledged]
    waits = [wait for group in groups for wait in group.waits]
    moves, refused = moves_shown(discord, start, end), discord.answered(429, since=start)
    spent, (recaps, backlog) = limited(discord, start), recap_delays(discord, start)
    lost = Counter(
        acknowledgements=len(taps) - len(acknowledged),
        taps=sum(group.lost_taps for group in groups),
        calls=sum(group.lost_calls for group in groups),
        moves=len(lost_moves(path, groups)),
    )
    print(f"""
{tables:,} tables for {end - start:.0f} s: {moves / (end - start):.0f} moves a second, {len(taps):,} taps
  acknowledged, ms:      {spread(acknowledged)}
  tap to board, ms:      {spread(waits)}
  board to call, ms:     {spread([wait for group in groups for wait in group.calls])}
  result to recap, s:    {spread(recaps, 1)}; {len(recaps)} posted, {backlog} waiting
  limited requests:      {len(spent) / (end - start):.1f} a second, {by_route(spent)}
  429s:                  {len(refused)} {by_route(refused)}; {len(discord.answered(429))} with the start-up
  401s and 403s:         {len(discord.answered(401, 403))}
  lost:                  {dict(lost)}
  main process:          {cpu / (end - start):.2f} cores, {1000 * cpu / moves:.1f} ms a move
  peak memory:           {peak:.0f} MB""")
    return {
        "moves a second": moves / (end - start),
        "acknowledged": np.percentile(acknowledged, 99),
        "shown": np.percentile(waits, 99),
        "429s in 10 min": len(refused) * 600 / (end - start),
        "megabytes": peak,
        "lost": +lost,
    }
