"""A cup every week."""

import asyncio
import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.cups.limits import GRACE
from bot.engine.limits import DAY, HOUR, MINUTE
from tests.cups.playing import Night
from tests.faults.watching import rows

BERLIN = ZoneInfo("Europe/Berlin")


def at(local):
    return datetime.fromisoformat(f"2026-{local}").replace(tzinfo=BERLIN).timestamp()


async def until(world, local):
    await world.wait(at(local) - world.now)


async def set_zone(world):
    manager = world.person("Manager", permissions={"manage_guild": True})
    await manager.command("/camel-admin settings", timezone="Europe/Berlin")


async def fridays(world, entrants=0):
    """The simulator starts on Thursday 1 January 2026."""
    await set_zone(world)
    return await Night.announced(
        world, entrants, name="Fri", starts="Friday 20:00", repeat="weekly", rounds=1
    )


def sign_ups(night):
    """The start of each that is open."""
    found = (re.search(r"Starts <t:(\d+):F>", post.text) for post in night.posts)
    return [int(start[1]) for start in found if start]


async def play(night, local):
    for person in night.people:
        await person.command("/camel-cup join")
    await until(night.world, local)
    await night.play_round()
    assert "wins the cup" in night.posts[-1].text


async def end(person, label):
    return await person.tap(label, await person.command("/camel-cup end"))


async def test_a_month_brings_four_cups_at_one_local_time_through_daylight_saving(world):
    await world.restart(down_for=at("03-12 12:00") - world.now)
    night = await fridays(world, 3)
    assert "held every week" in night.post.text
    for person in night.people:
        await person.command("/camel-me notify", on=True)
    await play(night, "03-13 20:00")
    for opens, starts in ("03-18", "03-20"), ("03-25", "03-27"), ("04-01", "04-03"):
        assert f"next cup starts <t:{at(f'{starts} 20:00'):.0f}:F>" in night.posts[-1].text
        said = len(world.messages())
        await until(world, f"{opens} 19:59")
        assert len(world.messages()) == said
        await world.wait(MINUTE)
        sign_up, invitation = world.messages()[said:]
        assert sign_ups(night) == [at(f"{starts} 20:00")] and "Nobody has joined" in sign_up.text
        assert invitation.pings == {person.id for person in night.people} and not sign_up.pings
        await world.restart()
        assert len(world.messages()) == said + 2
        await play(night, f"{starts} 20:00")
    assert len(night.posts) == len(night.threads) == 4
    assert rows(world.path, "SELECT count(*) FROM cup_appearances WHERE won") == [(4,)]


async def test_the_invitation_still_joins_and_stays_after_the_sign_up_has_moved(world):
    night = await fridays(world, 1)
    await night.people[0].command("/camel-me notify", on=True)
    await until(world, "01-09 19:55")
    invitation = world.said("📣")
    assert invitation.id < night.posts[-1].id
    assert "You’re in" in (await night.people[0].tap("Join", invitation)).text
    assert world.said("📣").id == invitation.id


async def test_it_stops_after_two_in_a_row_are_called_off(world):
    night = await fridays(world, 3)
    await night.people[0].command("/camel-cup leave")
    await until(world, "01-08 12:00")
    await play(night, "01-09 20:00")
    await until(world, "01-17 12:00")
    assert "called off" in night.posts[-1].text and "next cup starts" in night.posts[-1].text
    await until(world, "01-24 12:00")
    assert "two in a row" in night.posts[-1].text
    said = len(world.messages())
    await world.wait(30 * DAY)
    assert len(world.messages()) == said and len(night.posts) == 4
    assert "sign-up is open" in (await night.organiser.command("/camel-cup new")).text


@pytest.mark.parametrize(
    ("label", "played", "goes_on"),
    [("End the cup", False, False), ("End only this week’s", False, True), ("Stop repeating", True, False)],
)
async def test_ending_asks_how_much(world, label, played, goes_on):
    night = await fridays(world, 3)
    await end(night.organiser, label)
    assert ("🔁" in night.post.text) == goes_on
    await until(world, "01-02 20:00")
    assert bool(await night.play_round()) == played
    await until(world, "01-08 12:00")
    assert sign_ups(night) == [at("01-09 20:00")] * goes_on


async def test_between_cups_it_keeps_its_channel_until_a_moderator_stops_it(world):
    night = await fridays(world, 3)
    await play(night, "01-02 20:00")
    podium, moderator = night.post.id, world.person("Mod", permissions={"manage_messages": True})
    await world.wait(DAY)
    assert "has a weekly cup" in (await moderator.command("/camel-cup new")).text
    assert "Only the cup’s organiser" in (await night.people[0].command("/camel-cup end")).text
    assert "no longer repeats" in (await end(moderator, "Stop repeating")).text
    await world.wait(14 * DAY)
    assert night.post.id == podium and "wins the cup" in night.post.text and "🔁" not in night.post.text
    assert "is over" in (await moderator.command("/camel-cup end")).text


async def test_stopping_brings_back_no_deleted_podium(world):
    night = await fridays(world, 3)
    await play(night, "01-02 20:00")
    await world.happens("delete_message", world.channel.id, night.post.id)
    await end(night.organiser, "Stop repeating")
    assert not night.posts


async def test_an_answer_given_after_the_next_has_opened_still_stops_it(world):
    night = await fridays(world)
    await until(world, "01-07 19:59")
    question = await night.organiser.command("/camel-cup end")
    await world.wait(2 * MINUTE)
    await night.organiser.tap("Stop repeating", question)
    assert sign_ups(night) and "🔁" not in night.posts[-1].text


async def test_a_cup_that_is_started_early_is_not_held_twice_that_week(world):
    night = await fridays(world, 3)
    await night.organiser.command("/camel-cup start")
    await night.play_round()
    await until(world, "01-07 19:59")
    assert not sign_ups(night)


@pytest.mark.parametrize(
    ("back", "starts"), [("01-09 18:00", "01-09"), ("01-09 19:30", None), ("02-05 12:00", "02-06")]
)
async def test_weeks_lost_to_downtime_are_not_made_up(world, back, starts):
    night = await fridays(world, 3)
    await play(night, "01-02 20:00")
    await world.restart(down_for=at(back) - world.now)
    assert sign_ups(night) == ([at(f"{starts} 20:00")] if starts else [])
    if not starts:
        await until(world, "01-14 20:00")
        assert sign_ups(night) == [at("01-16 20:00")]
    assert len(night.posts) == 2


@pytest.mark.parametrize("down_for", [HOUR, 2 * DAY - 5 * MINUTE])
async def test_a_kill_just_after_the_sign_up_is_posted_and_a_long_downtime_do_not_double_it(world, down_for):
    def killed(request, send):
        answer = send()
        if "Nobody has joined" in request.body.get("content", ""):
            raise asyncio.CancelledError
        return answer

    night = await fridays(world)
    await until(world, "01-07 19:59")
    world.intercept = killed
    await world.wait(MINUTE)
    await world.crash()
    world.intercept = None
    await world.start_again(down_for=down_for)
    await night.enter()
    assert sign_ups(night) == [at("01-09 20:00")] and "**1 entrant**" in night.posts[-1].text


async def test_a_sign_up_that_opens_just_after_the_last_cups_end_leaves_its_post_alone(world):
    night = await fridays(world)
    await until(world, "01-02 20:01")
    await world.restart(down_for=6 * DAY)
    await world.wait(GRACE)
    assert "called off" in night.posts[0].text and sign_ups(night) == [at("01-09 20:00")]


async def test_it_needs_a_start_and_takes_up_a_time_zone_that_is_set_later(world):
    await world.restart(down_for=at("03-27 19:00") - world.now)
    organiser = world.person("Org", permissions={"create_events": True})
    assert "needs `starts`" in (await organiser.command("/camel-cup new", repeat="weekly")).text
    answer = await organiser.command("/camel-cup new", repeat="weekly", starts="1h")
    assert "ignores daylight saving" in answer.text and "settings timezone" in answer.text
    await set_zone(world)
    await until(world, "04-02 12:00")
    assert sign_ups(Night(world, organiser, [])) == [at("04-03 20:00")]


async def test_a_forgotten_organiser_is_in_none_of_its_cups_and_it_goes_on(world):
    night = await fridays(world, 3)
    await play(night, "01-02 20:00")
    await until(world, "01-08 12:00")
    assert "Organiser: Org" in night.posts[-1].text
    await night.organiser.tap("Forget me", await night.organiser.command("forget"))
    await until(world, "01-15 12:00")
    assert sign_ups(night) == [at("01-16 20:00")] and "Organiser" not in night.posts[-1].text
    stored = str(rows(world.path, "SELECT * FROM cups") + rows(world.path, "SELECT * FROM cup_appearances"))
    assert str(night.organiser.id) not in stored and "Org" not in stored


@pytest.mark.parametrize("heard", [True, False])
async def test_it_ends_with_its_channel(world, heard):
    night = await fridays(world)
    await end(night.organiser, "End only this week’s")
    if not heard:
        await world.crash()
    world.env.backend.delete_channel(world.channel.id)
    await (world.wait() if heard else world.start_again())
    await world.wait(30 * DAY)
    expected = [("settled", None, None)] * (1 if heard else 2)
    assert rows(world.path, "SELECT phase, due, due_date FROM cups") == expected


async def test_the_purge_takes_the_series_and_the_time_zone(world):
    night = await fridays(world)
    await world.wait(2 * DAY + GRACE + HOUR)
    assert "next cup starts" in night.post.text
    async with world.without_server():
        await world.wait(31 * DAY)
        await world.inside(world.services.engine.servers.purge([]))
        assert not rows(world.path, "SELECT id FROM cups UNION SELECT id FROM servers")
