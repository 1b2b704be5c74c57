"""Whole races among chatter and reposts, while requests and the gateway fail at random."""

import os
import re
from random import Random

import pytest

from tests.mock.model import BOT
from tests.mock.players import HABITS, Group, lost_moves

SEEDS = range(int(os.environ.get("FAULTY_RACES", "1")))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.slow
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

    def chatter():
        for _ in range(3):
            host.say("Come on, Red!")

    def repost():
        host.send_command("board")

    def silence():
        with discord.hang():
            discord.clock.run_until(finished, discord.now() + rng.uniform(0, 40))

    with (
        discord.fail(lambda _: rng.random() < 0.08),
        discord.lose_answers(lambda _: rng.random() < 0.04),
    ):
        play = discord.spawn(group.play())
        for _ in range(500):
            discord.clock.run_until(finished, discord.now() + rng.uniform(0, 20))
            if finished():
                break
            rng.choice([chatter, repost, repost, discord.hang_up, silence])()
        play.cancel()
        discord.wait(60)
    discord.wait(900)

    *receipts, result = [m for m in channel.messages if m.author is BOT]
    legs = [re.match(r"### Leg (\d+)", receipt.text) for receipt in receipts]
    shown = [message.text[-60:] for message in receipts]
    assert [leg and int(leg[1]) for leg in legs] == list(range(1, len(receipts) + 1)), shown
    assert result is channel.board
    turns = [version.turn for version in channel.history if version.turn]
    assert turns == sorted(turns) and not lost_moves(path, [group])
