"""The real process on the strict mock, in simulated time. Tests share it, each on a server of its own."""

import re
import sys

import pytest

from tests.mock.discord import mock_discord

FOLLOW_UP = "POST /webhooks/"
PRELUDE = """
import random, bot.client, bot.engine.engine
bot.client.SystemRandom = lambda: random.Random(1)
bot.engine.engine.TICK = 20  # Each tick is a step of simulated time.
"""


@pytest.fixture(scope="session")
def running(tmp_path_factory):
    if sys.platform != "linux":
        pytest.skip("Simulated time needs Linux")
    path = tmp_path_factory.mktemp("integration") / "camelup.db"
    with mock_discord(simulated_time=True) as discord, discord.bot(path, PRELUDE) as bot:
        yield discord, bot, path
        assert discord.stop(bot) == 0


@pytest.fixture
def bot(running):
    return running[1]


@pytest.fixture
def path(running):
    return running[2]


@pytest.fixture
def discord(running):
    """Afterwards the faults end, and the test's games go with their channels."""
    discord, bot, _ = running
    discord.api.requests.clear()
    bot.news()
    yield discord
    for fault in discord.network.faults:
        fault.end()
    discord.gateway.muted, discord.api.limits.blocked_until = False, 0
    discord.network.faults, discord.network.uplink = [], None
    discord.wait(2)
    channels = [channel for channel in discord.store.channels.values() if channel.server]
    orphans = [message for channel in channels for message in channel.messages if message.orphaned]
    for channel in channels:
        discord.delete_channel(channel)
    discord.wait(2)
    breaches, discord.api.breaches = discord.api.breaches, []
    assert not breaches and not orphans
    assert all("That is saved, but" in request.text for request in discord.requests(FOLLOW_UP))
    log = bot.news()
    assert not re.search(" ERROR (?!Attempting a reconnect)", log), log


@pytest.fixture
def channel(discord):
    return discord.add_channel(locale="en-US")
