"""A cup under the limits that only the strict mock has."""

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
