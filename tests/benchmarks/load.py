"""Many tables playing on the mock, and what the mock saw of it."""

import gc
import os
import re
from collections import Counter
from contextlib import contextmanager
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from bot.engine.limits import COPY_TIME, TIMINGS, Pace
from tests.benchmarks.figures import cpu_seconds, family, megabytes, spread
from tests.mock.discord import mock_discord
from tests.mock.model import created_at
from tests.mock.players import lost_moves, playing

THINKING, LATENCY = 10, 0.1
ABSENT = 0.001
"""The share of turns that people sit out, so that some turns are lost, and must have been called."""
PROMPT = 1.0
CALL = re.compile(r"(⏰ )?<@\d+>.*(your turn!|choose a reward)", re.IGNORECASE)
ROLL = re.compile(r"^🎲 .*", re.MULTILINE)


class Figures(NamedTuple):
    """Times are 99th percentiles, in seconds."""

    moves_a_second: float
    acknowledged: float
    shown: float
    megabytes: float
    refused: int
    lost: Counter
    prompt_calls: float
    animated: float


def limited(discord, since):
    return discord.requests(lambda request: request.limited, since)


def by_route(requests):
    return dict(Counter(re.sub(r"(token)?\d+", "#", str(request)) for request in requests).most_common())


def all_shown(discord):
    discord.until(lambda: all(channel.board for channel in discord.channels), within=600)


@contextmanager
def no_full_collections():
    """The mock keeps all that it has seen, and its pauses to search that would count as the bot's."""
    thresholds = gc.get_threshold()
    gc.set_threshold(10_000, 2, 10**9)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


def new_boards(channel, start, end):
    """Each board that shows new moves, with how many."""
    boards = (shown for shown in channel.history if shown.turn is not None)
    return [
        (new, new.turn - old.turn)
        for old, new in pairwise(boards)
        if start < new.at <= end and new.turn > old.turn
    ]


def is_call(shown):
    return not shown.edited and CALL.match(shown.text)


def turns_and_calls(group, start):
    """Each turn that ended after `start`, with when its first call came, if one did."""
    calls = [shown.at for shown in group.channel.history if is_call(shown)]
    return [
        (turn, next((at for at in calls if turn.began <= at <= turn.ended), None))
        for turn in group.turns
        if turn.ended and turn.ended > start
    ]


def had_full_time(turn, called):
    return called and turn.ended - called >= (COPY_TIME if turn.reward else TIMINGS[Pace.LIVE].turn)


def stale_calls(channel):
    """How many of its calls are not for the turn that its board shows."""
    board, calls = channel.board, [message for message in channel.messages if CALL.match(message.text)]
    began = next(shown.at for shown in channel.history if (shown.id, shown.turn) == (board.id, board.turn))
    current = any(created_at(call.id) > began - 0.001 and call.mentions == board.mentions for call in calls)
    return len(calls) - current


def rolls(channel, start, end):
    """For each roll, whether any message that told of it was animated. The finale is the last roll's."""
    found, told, finale = [], None, False
    for shown in channel.history:
        finale |= shown.files == ["finish.gif"]
        if line := ROLL.search(shown.text):
            if line[0] != told:
                found.append([shown.at, False])
            found[-1][1] |= finale or shown.files == ["board.gif"]
            told, finale = line[0], False
    return [animated for at, animated in found if start < at <= end]


def under_load(path, tables, seconds, *, thinking=THINKING, simulated=False):
    """Let every table play for so long. Print the figures, and return the main ones."""
    with (
        no_full_collections(),
        mock_discord(tables, latency=LATENCY, simulated_time=simulated) as discord,
        discord.bot(path) as bot,
    ):
        all_shown(discord)
        with playing(discord, tables, thinking, absent=ABSENT) as groups:
            # Until a table has had a tap it has no token, so its boards go through the budget.
            discord.wait(3 * thinking)
            processes = [os.getpid(), *family(bot.process.pid)]
            start, before, peak = discord.now(), {pid: cpu_seconds(pid) for pid in processes}, 0
            for group in groups:
                group.waits.clear()
            while discord.now() < start + seconds:
                discord.wait(1)
                peak = max(peak, megabytes(bot.process.pid))
            end, processes = discord.now(), [os.getpid(), *family(bot.process.pid)]
            mock, main, *workers = (cpu_seconds(pid) - before.get(pid, 0) for pid in processes)
        # Computers and clocks go on, so a call is stale only if it is so at every look.
        stale = discord.channels
        for _ in range(10):
            discord.wait(1)
            stale = discord.call(lambda: list(filter(stale_calls, stale)))  # noqa: B023
        assert discord.stop(bot) == 0

    taps = [tap for tap in discord.store.interactions.values() if tap.sent > start]
    acknowledged = [tap.acknowledged - tap.sent for tap in taps if tap.acknowledged]
    waits = [wait for group in groups for wait in group.waits]
    moves = sum(count for channel in discord.channels for _, count in new_boards(channel, start, end))
    refused, spent = discord.answered(429, since=start), [r for r in limited(discord, start) if r.at <= end]
    turns = [each for group in groups for each in turns_and_calls(group, start)]
    delays = [called - turn.began for turn, called in turns if called]
    needed = [(turn, called) for turn, called in turns if called or turn.ended - turn.began > PROMPT]
    prompt = sum(delay <= PROMPT for delay in delays) / max(1, len(needed))
    missed = [(turn, called) for turn, called in turns if turn.missed]
    animated = [each for channel in discord.channels for each in rolls(channel, start, end)]
    lost = {
        "acknowledgements": len(taps) - len(acknowledged),
        "taps": sum(group.lost_taps for group in groups),
        "moves": len(lost_moves(path, groups)),
        "turns without a call and their full time": sum(not had_full_time(*each) for each in missed),
        "tables with a stale call": len(stale),
    }
    took = end - start
    print(f"""
{tables:,} tables for {took:.0f} s: {moves / took:.0f} moves a second, {len(taps):,} taps
  acknowledged, ms:   {spread(acknowledged)}
  shown, ms:          {spread(waits)}
  board to call, s:   {spread(delays, 1, digits=2)}; {prompt:.1%} within {PROMPT:.0f} s
  turns:              {len(turns):,}; {len(delays) / max(1, len(turns)):.0%} called, {len(missed)} timed out
  rolls animated:     {sum(animated):,} of {len(animated):,}
  limited requests:   {len(spent) / took:.1f} a second, {by_route(spent)}
  429s:               {len(refused)} {by_route(refused)}; {len(discord.answered(429))} with the start-up
  401s and 403s:      {len(discord.answered(401, 403))}
  lost:               {lost}
  cores:              main {main / took:.2f}, workers {sum(workers) / took:.2f}, mock {mock / took:.2f}
  CPU a move, ms:     main {1000 * main / moves:.1f}, workers {[round(1000 * w / moves, 1) for w in workers]}
  peak memory:        {peak:.0f} MB""")
    slowest = (np.percentile(times, 99) for times in (acknowledged, waits))
    return Figures(moves / took, *slowest, peak, len(refused), +Counter(lost), prompt, np.mean(animated))
