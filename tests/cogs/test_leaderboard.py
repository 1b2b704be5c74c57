"""The month's leaderboard, and sharing either one."""

import re
from datetime import UTC, datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.storage.months import Month
from tests.cogs.playing import finished_race

MANAGER = {"manage_guild": True}


def rows(message):
    return re.findall(r"^` ?(\d+)` (.*)", message.text.replace("**", ""), re.MULTILINE)


async def month(person):
    return await person.command("leaderboard", period="month")


async def next_month(world):
    await world.restart(down_for=Month.at(world.now).end - world.now + 1)


@settings(derandomize=True, deadline=None)
@given(st.datetimes(datetime(2020, 1, 1), datetime(2100, 1, 1)))
def test_months_follow_one_another_at_midnight_utc(moment):
    this = Month.at(moment.replace(tzinfo=UTC).timestamp())
    following = Month.at(this.end)
    assert this == (moment.year, moment.month) == Month.at(this.end - 1) == following.previous
    assert this.key < following.key


async def test_a_point_for_each_person_beaten_and_fewer_games_break_a_tie(world):
    ada, bo, cy = await finished_race(world)
    assert rows(await month(ada)) == [
        ("1", "Ada · 2 points · 1 game"),
        ("2", "Bo · 0 points · 1 game"),
        ("2", "Cy · 0 points · 1 game"),
    ]
    await finished_race(world, [world.person("Di"), bo, ada])
    board = await month(cy)
    assert [(place, row[:2]) for place, row in rows(board)] == [
        ("1", "Di"),
        ("2", "Ad"),
        ("3", "Cy"),
        ("4", "Bo"),
    ]
    assert "A point for each person you beat" in board.text and "place **3**" in board.text


async def test_an_unrated_game_counts_for_nothing(world):
    ada, *_ = await finished_race(world, odds=True)
    board = await month(ada)
    assert "No rated game" in board.text and board.labels == ["All time"]


async def test_a_new_month_starts_empty_and_crowns_the_last(world):
    ada, bo, _ = await finished_race(world)
    assert "month" not in (await ada.command("stats")).text
    await next_month(world)
    board = await month(bo)
    assert not rows(board) and "Last month’s champion: **Ada**, with 2 points" in board.text
    assert "**1 month** won" in (await ada.command("stats")).text
    assert "month" not in (await bo.command("stats")).text
    assert len(rows(await bo.tap("All time", board))) == 3
    await next_month(world)
    assert "champion" not in (await month(bo)).text
    assert "**1 month** won" in (await ada.command("stats")).text


async def test_namesakes_who_share_a_month_are_told_apart(world):
    sams = [world.person(f"sam{number}", nick="Sam") for number in range(2)]
    bo, cy = world.person("Bo"), world.person("Cy")
    for sam in sams:
        await finished_race(world, [sam, bo, cy])
    tags = [f"Sam \\#{str(sam.id)[-4:]}" for sam in sams]
    board = await month(bo)
    assert all(tag in board.text for tag in tags)
    await next_month(world)
    assert f"champions: **{tags[0]}** and **{tags[1]}**" in (await month(bo)).text


async def test_namesakes_on_different_pages_are_told_apart(world, monkeypatch):
    monkeypatch.setattr("cogs.stats.leaderboard.PAGE", 1)
    people = [world.person(f"user{n}", nick=nick) for n, nick in enumerate(["Sam", "Bo", "sam"])]
    await finished_race(world, people)
    pages = [await people[1].command("leaderboard")]
    for _ in range(2):
        pages.append(await people[1].tap("Next", pages[-1]))
    names = {re.search(r"\d` \**(.*?)\** · ", page.text)[1] for page in pages}
    assert names == {f"Sam \\#{str(people[0].id)[-4:]}", "Bo", f"sam \\#{str(people[2].id)[-4:]}"}


@pytest.mark.parametrize("how", ["unrank", "forget"])
async def test_someone_taken_off_leaves_this_month_and_crowns_nobody_else(world, how):
    ada, bo, cy = await finished_race(world)
    await finished_race(world, [ada, bo, cy])
    await finished_race(world, [bo, ada, cy])
    await next_month(world)
    await finished_race(world, [ada, bo, cy])
    if how == "unrank":
        await world.person("Boss", permissions=MANAGER).command("/camel-admin unrank", user=ada.actor)
    else:
        check = await ada.command("forget")
        await ada.tap(check.labels[0], check)
    board = await month(bo)
    assert [place for place, _ in rows(board)] == ["1", "1"]
    assert "Ada" not in board.text and "champion" not in board.text
    assert "month" not in (await bo.command("stats")).text + (await ada.command("stats")).text
    assert not await world.services.db.value("SELECT count(*) FROM months WHERE user = ?", ada.id)


async def test_the_month_is_paged(world):
    for game in range(4):
        *_, last = await finished_race(world, [f"P{game}{seat}" for seat in range(3)])
    first = await month(last)
    second = await last.tap("Next", first)
    assert [place for place, _ in rows(first) + rows(second)] == ["1"] * 4 + ["5"] * 8
    assert len(set(rows(first) + rows(second))) == 12 and "Page 2 of 2" in second.text


@pytest.mark.parametrize("period", ["all", "month"])
async def test_sharing_posts_it_once_and_pings_nobody(world, period):
    loud = world.person("loud", nick="@everyone")
    _, bo, cy = await finished_race(world, [loud, "Bo", "Cy"])
    board, before = await bo.command("leaderboard", period=period), len(world.messages())
    await bo.tap("Share", board)
    after = await bo.tap("Share", board)
    [shared] = world.messages()[before:]
    assert rows(shared) == rows(board) and "Shared by Bo" in shared.text and "You are" not in shared.text
    assert not shared.pings and not shared.mentions and "@everyone" not in shared.text
    assert "Share" not in after.labels
    assert "You are in place" in (await cy.tap("My place", shared)).text
    assert world.messages()[-1].text == shared.text


async def test_a_share_that_cannot_be_posted_says_so(world):
    ada, *_ = await finished_race(world)
    board = await month(ada)
    await world.deny("send_messages")
    assert "Send Messages" in (await ada.tap("Share", board)).text
    await world.deny()
    world.fail("POST", f"/channels/{world.channel.id}/messages", status=403, code=50013)
    assert "could not be posted" in (await ada.tap("Share", board)).text
    await ada.tap("Share", board)
    assert world.said("Shared by Ada")


async def test_someone_who_may_not_write_here_may_not_share(world):
    ada, *_ = await finished_race(world)
    board = await month(ada)
    world.denying("send_messages", whom=ada)
    await world.wait()
    assert "Only those who may write" in (await ada.tap("Share", board)).text
