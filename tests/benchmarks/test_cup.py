"""A round of 200 people being seated, on a bot that is busy with other tables."""

import asyncio

from tests.benchmarks.figures import SEED, spread
from tests.mock import seeding
from tests.mock.discord import mock_discord
from tests.mock.model import MANAGE_MESSAGES
from tests.mock.players import playing

ENTRANTS, TABLES, OTHER_TABLES, GAP = 200, 34, 20, 2


def test_seating_two_hundred_people(tmp_path):
    """In real time. The other tables' waits are compared with their own before the round."""
    path = tmp_path / "camelup.db"
    asyncio.run(seeding.add_live(path, OTHER_TABLES, seed=SEED, computers=0, sizes=[4], ages=range(10)))
    with mock_discord(OTHER_TABLES + 1, latency=0.1) as discord, discord.bot(path):
        channel = discord.channels[-1]
        organiser = discord.person("Org", channel, permissions=MANAGE_MESSAGES)
        organiser.command("/camel-cup new")
        [post] = discord.until(lambda: channel.messages)
        people = [discord.person(f"Entrant {number}", channel) for number in range(ENTRANTS)]
        joins = discord.call(lambda: [person.send_tap("cup_join", post) for person in people])
        discord.until(lambda: all(tap.answer for tap in joins) and "200 entrants" in post.text)

        def threads():
            return [each for each in list(discord.store.channels.values()) if each.parent is channel]

        def seated():
            return sum(bool(thread.board and thread.said("Your turn!")[1:]) for thread in threads()) == TABLES

        with playing(discord, OTHER_TABLES, GAP) as groups:
            discord.wait(20)
            before = [len(group.waits) for group in groups]
            start = organiser.send_tap("cup_start", post).sent
            discord.until(seated, within=120)
            took = discord.now() - start
            discord.wait(1)
        limited = discord.requests(lambda request: request.limited, start)
        refused = discord.answered(429, since=start)
        called = {user for thread in threads() for message in thread.messages for user in message.notified}

    usual = [wait for group, count in zip(groups, before, strict=True) for wait in group.waits[:count]]
    during = [wait for group, count in zip(groups, before, strict=True) for wait in group.waits[count:]]
    busiest = max(sum(0 <= other.at - request.at < 1 for other in limited) for request in limited)
    print(f"\nSeated in {took:.1f} s: {len(limited)} limited requests, at most {busiest} in a second")
    print(f"Other tables, tap to board in ms, before: {spread(usual)} ({len(usual)} moves)")
    print(f"Other tables, tap to board in ms, meanwhile: {spread(during)} ({len(during)} moves)")
    print(f"Everyone's Join at once, acknowledged in ms: {spread([t.acknowledged - t.sent for t in joins])}")
    assert called == {person.id for person in people} and not refused
    assert not any(group.lost_taps for group in groups)
    assert took < 30
