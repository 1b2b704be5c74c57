"""The process is stopped and started again, so this has one of its own."""

import asyncio
import re
import sys

import pytest

from bot.engine.limits import DAY, Pace
from tests.mock import seeding
from tests.mock.discord import mock_discord

TABLES = 12
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Simulated time needs Linux")


def deadlines(channel):
    return [int(time) for message in channel.messages for time in re.findall(r"<t:(\d+)", message.text)]


def test_a_reconnect_while_deadlines_are_corrected_leaves_none_a_day_early(tmp_path):
    path = tmp_path / "camelup.db"
    asyncio.run(seeding.add_live(path, TABLES, computers=0, ages=[1], pace=Pace.SLOW))
    with mock_discord(TABLES, simulated_time=True) as discord:
        with discord.bot(path) as bot:
            discord.until(lambda: all(channel.notifications for channel in discord.channels))
            assert discord.stop(bot) == 0
        discord.wait(DAY)

        def corrected():
            return sum(
                min(deadlines(channel), default=0) > discord.now() + DAY - 60 for channel in discord.channels
            )

        with discord.bot(path):
            discord.until(corrected)
            with discord.hang("GATEWAY resume"):
                discord.hang_up()
                assert corrected() < TABLES
                discord.wait(2)
            discord.until(lambda: corrected() == TABLES, within=30)
        assert all(len(channel.notifications) == 1 for channel in discord.channels)
