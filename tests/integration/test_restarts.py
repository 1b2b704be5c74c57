"""The process is stopped and started again, so this has one of its own."""

import asyncio
import re
import signal
import sys

import pytest

from bot.engine.limits import DAY, Pace
from tests.integration.conftest import PRELUDE
from tests.integration.races import Race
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


def test_a_kill_just_after_follow_ups_doubles_no_board_and_no_call(tmp_path):
    path = tmp_path / "camelup.db"
    with mock_discord(2, simulated_time=True) as discord:
        with discord.bot(path, PRELUDE) as bot:
            mid_leg, end_of_leg = races = [
                Race(discord, channel, pace="slow") for channel in discord.channels
            ]
            for _ in range(4):
                end_of_leg.roll()
            with discord.lose_answers(lambda r: r.method == "POST" and not r.files and r.text) as lost:
                for race in races:
                    race.on_turn.send_control(race.board.controls["roll"][0], race.board)
                discord.until(lambda: lost.struck == 2)
                assert all(race.calls[-1].interaction for race in races) and end_of_leg.board.interaction
                bot.signal(signal.SIGKILL)
                discord.until(lambda: bot.process.poll() is not None)
        with discord.bot(path, PRELUDE):
            discord.wait(10)
        for race in races:
            assert race.channel.messages == [*race.receipts, race.board, *race.calls]
            assert [call.notified for call in race.calls] == [{race.on_turn.id}]
        assert (len(mid_leg.receipts), len(end_of_leg.receipts)) == (0, 1)
