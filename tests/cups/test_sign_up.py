"""Announcing a cup, entering it, and its start."""

import re

import pytest

from bot.cups import entries
from bot.cups.limits import GRACE
from bot.engine.limits import DAY, HOUR
from bot.engine.table.seat import Person
from tests.cups.playing import Night


async def test_the_sign_up_shows_the_entrants_and_the_start(world):
    night = await Night.announced(world, name=" @everyone *Cup*\n", starts="3 days")
    first = night.post
    assert f"<t:{round(world.now + 3 * DAY)}:F>" in first.text and "3 rounds" in first.text
    assert first.text.startswith("## 🏆 \\@\u200beveryone \\*Cup\\*\n") and not first.pings
    ada, bo = world.person("Ada"), world.person("Bo", nick="_Bo_")
    assert "You’re in" in (await ada.tap("Join", first)).text
    assert "already in" in (await ada.command("/camel-cup join")).text
    await bo.command("/camel-cup join")
    assert night.post.id == first.id and "**2 entrants**\nAda and \\_Bo\\_" in night.post.text
    await ada.tap("Leave", night.post)
    assert "Ada" not in night.post.text
    assert "aren’t in this cup" in (await ada.command("/camel-cup leave")).text


async def test_who_may_announce_and_start_a_cup_and_where(world):
    ada = world.person("Ada")
    assert "no cup in this channel" in (await ada.command("/camel-cup standings")).text
    assert "Manage Events" in (await ada.command("/camel-cup new")).text
    night = await Night.announced(world, 2)
    organiser = night.organiser
    assert "already has a cup" in (await organiser.command("/camel-cup new")).text
    assert "text channel" in (await organiser.at(await world.thread()).command("/camel-cup new")).text
    assert "at least 3 people" in (await organiser.tap("Start", night.post)).text
    elsewhere = organiser.at(world.server.create_text_channel("other"))
    assert "isn’t clear" in (await elsewhere.command("/camel-cup new", starts="Friday")).text
    assert not world.messages(elsewhere.channel)
    await night.enter()
    assert "Only the cup’s organiser" in (await ada.tap("Start", night.post)).text
    await world.together(*(organiser.tapping("Start", night.post) for _ in range(2)))
    assert len((await night.saved()).rounds) == 1
    assert "already started" in (await organiser.command("/camel-cup start")).text


async def test_create_events_is_enough_to_announce_and_run_ones_own_cup_only(world):
    ada, bo = (world.person(name, permissions={"create_events": True}) for name in ("Ada", "Bo"))
    assert "sign-up is open" in (await ada.command("/camel-cup new")).text
    assert "Only the cup’s organiser" in (await bo.command("/camel-cup end")).text
    assert "is ended" in (await ada.tap("End the cup", await ada.command("/camel-cup end"))).text


async def test_permissions_and_room_are_checked_when_announced_and_at_the_start(world, monkeypatch):
    night = await Night.announced(world, 7)
    elsewhere = night.organiser.at(world.server.create_text_channel("other"))
    for channel in world.channel, elsewhere.channel:
        await world.deny("create_public_threads", channel=channel)
    assert "Create Public Threads" in (await elsewhere.command("/camel-cup new")).text
    assert "Create Public Threads" in (await night.organiser.command("/camel-cup start")).text
    for channel in world.channel, elsewhere.channel:
        await world.deny(channel=channel)
    monkeypatch.setattr("bot.engine.servers.TABLES_PER_SERVER", 1)
    assert "past its limit" in (await night.organiser.command("/camel-cup start")).text
    await elsewhere.command("new")
    assert "at its limit" in (await elsewhere.command("/camel-cup new")).text
    assert not night.threads


async def test_two_hundred_entrants_are_listed_and_reminded_and_no_more_get_in(world):
    night = await Night.announced(world, starts="1h")
    users = range(10**18, 10**18 + 200)

    def fill(cup):
        for user in users:
            cup = entries.join(cup, Person(user, f"{'*' * 29}{user % 1000:03}"))
        return cup

    await world.inside(world.services.cups.update((await night.saved()).id, fill))
    assert "200 entrants" in night.post.text and "and 160 others" in night.post.text
    late = world.person("Late")
    assert "full at 200" in (await late.tap("Join", night.post)).text
    page, listed = await late.tap("All entrants", night.post), []
    while listed.extend(re.findall(r"\*(\d{3})$", page.text, re.MULTILINE)) or "Next" in page.labels:
        page = await late.tap("Next", page)
    assert listed == [f"{number:03}" for number in range(200)]

    await world.wait(HOUR - 601)
    assert not any(message.pings for message in world.messages())
    await world.wait(1)
    reminders = [message.pings for message in world.messages() if message.pings]
    assert sorted(user for pings in reminders for user in pings) == list(users)
    assert len(reminders) == 3 and world.messages()[-1].id == night.post.id


@pytest.mark.parametrize(("down_for", "still_to_wait"), [(DAY, DAY), (3 * DAY, 0)])
async def test_the_start_is_calendar_time_whatever_downtime_there_is(world, down_for, still_to_wait):
    night = await Night.announced(world, 3, starts="2d")
    await world.restart(down_for=down_for)
    if still_to_wait:
        await world.wait(still_to_wait - 1)
        assert not night.threads
        await world.wait(1)
    assert "Round 1 of 3" in night.post.text and world.board(night.threads[0])


async def test_a_cup_that_is_short_of_people_starts_as_soon_as_it_has_them(world):
    night = await Night.announced(world, 2, starts="5m")
    await world.wait(300 + GRACE - 1)
    assert world.said(r"(?s)^⏳.*at least 3 people").pings == {night.organiser.id}
    await night.enter()
    assert world.board(night.threads[0])


async def test_a_cup_that_cannot_post_at_its_start_tells_its_organiser_and_is_called_off(world):
    night = await Night.announced(world, 3, starts="5m")
    await world.deny("send_messages")
    await world.wait(301)
    [dm] = night.organiser.dms
    assert "Send Messages" in dm.text
    await world.wait(GRACE + 1)
    await world.deny()
    await world.wait(120)
    assert "called off" in night.post.text and "Send Messages" in night.post.text and not night.threads


async def test_a_sign_up_that_nobody_starts_expires(world):
    night = await Night.announced(world, 3)
    await world.restart(down_for=30 * DAY + 1)
    assert "expired" in night.post.text and not night.post.labels


async def test_a_crash_does_not_lengthen_the_wait_for_a_late_start(world):
    night = await Night.announced(world, 2, starts="5h")
    await world.wait(5 * HOUR + 1)
    await world.crash()
    await world.start_again()
    await world.wait(GRACE + 1)
    assert "This cup is called off" in night.post.text
