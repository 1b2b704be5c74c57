"""Whole races while requests fail and answers are lost at random."""

import os
import re
from random import Random

import pytest

from tests.integration.races import is_recap
from tests.mock.players import HABITS, Group, lost_moves

SEEDS = range(int(os.environ.get("FAULTY_RACES", "1")))


@pytest.mark.parametrize("seed", SEEDS)
def test_the_channel_ends_up_as_if_nothing_had_failed(discord, channel, path, seed):
    rng, group = Random(seed), Group(discord, discord.channels.index(channel), 2, HABITS | {"roll": 200})
    host, *guests = list(group.people.values())[: rng.choice([2, 4, 5])]
    host.command("new")
    for guest in guests:
        guest.tap("join")
    host.tap("computer easy")
    host.tap("start")

    def finished():
        return any(version.text.startswith("## 🏆") for version in channel.history[-3:])

    with (
        discord.fail(lambda _: rng.random() < 0.08),
        discord.lose_answers(lambda _: rng.random() < 0.04),
    ):
        play = discord.spawn(group.play())
        discord.until(finished, within=7200)
        play.cancel()
        discord.wait(60)
    discord.wait(900)

    *receipts, result, luck, replay = channel.messages
    legs = [re.match(r"### Leg (\d+)", receipt.text) for receipt in receipts]
    assert [leg and int(leg[1]) for leg in legs] == list(range(1, len(receipts) + 1)), channel.messages
    assert result is channel.board and is_recap(luck) and replay.files == ["replay.gif"]
    turns = [version.turn for version in channel.history if version.turn]
    assert turns == sorted(turns) and not lost_moves(path, [group])
