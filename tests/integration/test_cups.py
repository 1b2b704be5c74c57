"""A cup under the limits that only the strict mock has."""

import re

from tests.mock.model import MANAGE_MESSAGES


def test_a_rush_of_joins_edits_an_old_sign_up_and_never_reposts_it(discord, channel):
    discord.person("Ada", channel, permissions=MANAGE_MESSAGES).command("/camel-cup new")
    [post] = channel.messages
    discord.wait(3601)
    for number in range(12):
        discord.person(f"Entrant {number}", channel).tap("cup_join", post)
    discord.until(lambda: "12 entrants" in post.text, within=30)
    assert list(channel.messages) == [post] and not post.deleted
    assert len(discord.requests("PATCH /channels/")) < 12 and not discord.answered(429)


def test_a_freeze_too_short_for_a_reconnect_puts_off_the_time_on_the_post(discord, bot, channel):
    def round_ends():
        return max(map(int, re.findall(r"<t:(\d+)", post.text)), default=0)

    ada = discord.person("Ada", channel, permissions=MANAGE_MESSAGES)
    ada.command("/camel-cup new")
    [post] = channel.messages
    for person in (ada, discord.person("Bo", channel), discord.person("Cy", channel)):
        person.tap("cup_join", post)
    ada.tap("cup_start", post)
    discord.wait(15)
    [post] = channel.said("Round 1")
    before = round_ends()
    discord.freeze(bot, 35, suspended=True)
    discord.until(lambda: round_ends() >= before + 30, within=30)
