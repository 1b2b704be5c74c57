"""The process is stopped and started again, so this has one of its own."""

import asyncio
import re
import signal
import sqlite3
import sys
from contextlib import closing

import pytest

from bot.engine.limits import DAY, Pace
from tests.cli.process import PLAIN
from tests.integration.conftest import PRELUDE
from tests.integration.races import Race
from tests.integration.test_budget import open_at_once
from tests.mock import seeding
from tests.mock.discord import mock_discord

TABLES = 12
pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="Simulated time needs Linux"),
]


def kill(discord, bot):
    bot.signal(signal.SIGKILL)
    discord.until(lambda: bot.process.poll() is not None)


def boards(channel):
    return [message for message in channel.messages if message.is_board]


def deadlines(channel):
    return [int(time) for message in channel.messages for time in re.findall(r"<t:(\d+)", message.text)]


def test_a_kill_while_a_call_waits_leaves_one_board_and_one_call(tmp_path):
    """The edit of that board is not recorded until its call is."""
    path = tmp_path / "camelup.db"
    with mock_discord(simulated_time=True) as discord:
        with discord.bot(path, PLAIN) as bot:
            race = Race(discord, discord.channels[0])
            board = race.board
            discord.block_globally(15)
            open_at_once(discord, 1)
            discord.wait(0.5)
            race.on_turn.tap("ticket red")
            assert race.board.turn == 1 and not race.is_called
            kill(discord, bot)
        discord.wait(15)
        with discord.bot(path, PLAIN):
            discord.until(lambda: race.is_called)
        assert boards(race.channel) == [board] and board.turn == 1


def test_a_reconnect_while_deadlines_are_corrected_leaves_none_a_day_early(tmp_path):
    path = tmp_path / "camelup.db"
    asyncio.run(seeding.add_live(path, TABLES, computers=0, ages=[1], pace=Pace.SLOW))
    with mock_discord(TABLES, simulated_time=True) as discord:
        with discord.bot(path, PLAIN) as bot:
            discord.until(lambda: all(channel.notifications for channel in discord.channels))
            assert discord.stop(bot) == 0
        discord.wait(DAY)

        def corrected():
            return sum(
                min(deadlines(channel), default=0) > discord.now() + DAY - 60 for channel in discord.channels
            )

        with discord.bot(path, PLAIN):
            discord.until(corrected)
            with discord.hang("GATEWAY resume"):
                discord.hang_up()
                assert corrected() < TABLES
                discord.wait(2)
            discord.until(lambda: corrected() == TABLES, within=30)
        assert all(len(channel.notifications) == 1 for channel in discord.channels)
        assert all(any(m.notified for m in channel.messages) for channel in discord.channels), (
            "the calls stay"
        )


def test_a_kill_just_after_a_post_doubles_no_board_and_no_call(tmp_path):
    path = tmp_path / "camelup.db"
    with mock_discord(2, simulated_time=True) as discord:
        with discord.bot(path, PLAIN + PRELUDE) as bot:
            mid_leg, end_of_leg = races = [
                Race(discord, channel, pace="slow") for channel in discord.channels
            ]
            for _ in range(4):
                end_of_leg.roll()
            with discord.lose_answers(lambda r: r.limited and r.method == "POST" and not r.files) as lost:
                for race in races:
                    race.on_turn.send_control(race.board.controls["roll"][0], race.board)
                discord.until(lambda: lost.struck == 2)
                kill(discord, bot)
        with discord.bot(path, PLAIN + PRELUDE):
            discord.wait(10)
        for race in races:
            assert race.channel.messages == [*race.receipts, race.board, *race.calls]
            assert [call.notified for call in race.calls] == [{race.on_turn.id}]
        assert (len(mid_leg.receipts), len(end_of_leg.receipts)) == (0, 1)


def test_a_kill_just_after_a_buried_board_is_reposted_leaves_one_board(tmp_path):
    path = tmp_path / "camelup.db"
    with mock_discord(2, simulated_time=True) as discord:
        with discord.bot(path, PLAIN + PRELUDE) as bot:
            races = [Race(discord, channel, pace="slow") for channel in discord.channels]
            for race in races * 5:
                race.people[0].say("Come on, Red!")
            with discord.lose_answers(lambda request: request.limited and request.files) as lost:
                for race in races:
                    race.on_turn.send_tap("ticket red")
                discord.until(lambda: lost.struck == 2)
                kill(discord, bot)
        soon, late = races
        dead = late.board
        discord.api.forget_nonce(dead)
        with discord.bot(path, PLAIN + PRELUDE):
            discord.wait(5)
            assert boards(soon.channel) == [soon.board] and len(boards(late.channel)) == 2
            late.people[0].tap("hand", dead)
            assert boards(late.channel) == [late.board] == late.channel.messages[-1:] and late.board.turn == 1


def test_after_a_backup_is_restored_a_tap_leaves_one_live_board(tmp_path):
    path, backup = tmp_path / "camelup.db", tmp_path / "backup.db"
    with mock_discord(simulated_time=True) as discord:
        with discord.bot(path, PLAIN + PRELUDE) as bot:
            race = Race(discord, discord.channels[0], pace="slow")
            with closing(sqlite3.connect(path)) as live:
                live.execute("VACUUM INTO ?", (str(backup),))
            for _ in range(6):
                race.roll()
            dead, mover = race.board, race.on_turn
            assert discord.stop(bot) == 0
        backup.replace(path)
        with discord.bot(path, PLAIN + PRELUDE):
            discord.wait(5)
            assert "already been played" in mover.tap("roll", dead).answer.text
            assert boards(race.channel) == [race.board] == race.channel.messages[-1:] and race.board.turn == 0
            race.roll()
            assert boards(race.channel) == [race.board] and race.board.turn == 1
