"""The club on the strict mock: who is notified, the silent flag, midnight, a kill and a lost channel."""

import pytest

from bot.engine.limits import DAY
from tests.faults.watching import rows
from tests.mock.discord import mock_discord
from tests.mock.model import MANAGE_SERVER, SEND_MESSAGES, SILENT

PRELUDE = """
import bot.engine.engine, bot.learning.daily
from tests.cogs.test_puzzle import red_wins
bot.learning.daily.puzzle_for = red_wins
bot.engine.engine.TICK = 20
"""


def test_an_invitation_notifies_the_list_and_nobody_else(discord, channel):
    ada, bo, cy = (discord.person(name, channel) for name in ("Ada", "Bo", "Cy"))
    ada.command("new")
    for person in ada, bo, cy:
        person.tap("notify")
    cy.command("/camel-me settings", pings=False)
    with discord.lose_answers("POST /channels", times=1):
        ada.tap("invite")
        discord.wait(60)
    [invitation] = channel.said("looking for players")
    bo.tap("accept", invitation)
    assert channel.notifications == [bo.id] and "Bo" in channel.board.text and not invitation.deleted


@pytest.fixture
def alone():
    with mock_discord(0, simulated_time=True) as discord:
        yield discord


def test_homes_get_one_silent_post_at_midnight_through_a_kill_unless_they_are_lost(alone, tmp_path):
    discord, path = alone, tmp_path / "camelup.db"
    kept, closed, deleted = channels = [discord.add_channel(locale="en-US") for _ in range(3)]
    managers = [discord.person("Max", channel, permissions=MANAGE_SERVER) for channel in channels]
    discord.wait((-120 - discord.now()) % DAY)
    with discord.bot(path, PRELUDE) as bot:
        for manager in managers:
            manager.command("/camel-admin home", on=True)
        discord.change(closed, denied=SEND_MESSAGES)
        discord.wait(1)
        discord.gateway.muted = True  # So the bot doesn't hear that the channel is deleted.
        discord.delete_channel(deleted)
        with discord.lose_answers(f"POST /channels/{kept.id}/"):
            discord.until(lambda: len(kept.messages) == 2, within=150)
            discord.wait(1)
            bot.process.kill()
            bot.process.wait()
    assert discord.now() % DAY < 5 and len(closed.messages) == 1
    discord.gateway.muted = False
    discord.wait(600)
    with discord.bot(path, PRELUDE) as bot:
        discord.wait(30)
        assert [post.flags & SILENT for post in kept.messages] == [SILENT] * 2
        assert all(post.files == ["board.png"] for post in kept.messages)
        assert "could not post" in managers[1].command("/camel-admin check").answer.text
        assert discord.stop(bot) == 0
    assert not discord.answered(403) and len(discord.answered(404)) == 1
    assert rows(path, "SELECT loss FROM homes ORDER BY id") == [(None,), ("closed",), ("gone",)]
