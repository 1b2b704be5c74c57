"""A cup from its first round to its podium."""

import re
from itertools import combinations

import pytest

from bot.cups.limits import BREAK, ROUND_TIME
from bot.engine.limits import Pace
from bot.engine.table import hosting
from bot.engine.table.state import Phase
from tests.cups.playing import Night
from tests.faults.watching import rows


def points_in(message):
    return {
        name: int(points)
        for name, points in re.findall(r"(P\d+)\S*(?: [🚪🐪])? · \*\*(\d+)\*\*", message.text)
    }


def name(person):
    return person.actor.user.name


@pytest.mark.slow
async def test_twenty_people_play_three_rounds_to_a_champion(world):
    night = await Night.announced(world, 20, name="Friday", starts="1h")
    await world.wait(3600)
    threads, earned, played = [t.id for t in night.threads], dict.fromkeys(map(name, night.people), 0), []
    for number in (1, 2, 3):
        assert f"Round {number} of 3" in night.post.text and night.post.text.count("in leg 1") == 4
        assert [thread.id for thread in night.threads] == threads
        before = dict(earned)
        for thread in night.threads:
            call = world.said(f"round {number} of 3", thread)
            assert call.pings == {person.id for person in await night.seated(thread)}
        played.append(tables := await night.play_round())
        assert sorted(name(person) for table in tables for person in table) == sorted(earned)
        for table in tables:
            for person, points in zip(table, (120, 30, 30, 30, 90), strict=True):
                earned[name(person)] += points
        assert points_in(await night.organiser.command("/camel-cup standings")) == earned
        assert list(points_in(night.post).values()) == sorted(earned.values(), reverse=True)[:10]
        assert f"{name(tables[0][0])} **+120**" in world.said("Cup points", night.threads[0]).text
        if number < 3:
            assert f"Round {number + 1} of 3 starts <t:{round(world.now + BREAK)}:R>" in night.post.text
            await world.wait(BREAK - 1)
            assert not world.boards(night.threads[0])
            await world.wait(1)

    first, second = (
        {frozenset(map(name, pair)) for t in r for pair in combinations(t, 2)} for r in played[:2]
    )
    assert len(first & second) == 4, "Five people from four tables can't avoid one repeat"
    seeded = [sorted((before[name(person)] for person in table), reverse=True) for table in played[2]]
    assert [points for table in seeded for points in table] == sorted(before.values(), reverse=True)

    best = {person.id for person in night.people if earned[name(person)] == max(earned.values())}
    assert night.post.pings == night.post.mentions and set() < night.post.pings <= best
    assert "podium.png" in night.post.files and "Friday" in night.post.alt
    assert rows(world.path, "SELECT DISTINCT games FROM ratings") == [(3,)]
    for person in night.people:
        assert ("**1 cup** won" in (await person.command("stats")).text) == (person.id in night.post.pings)
    assert "sign-up is open" in (await night.organiser.command("/camel-cup new")).text


async def test_a_cup_table_has_no_host_hints_kicks_or_rematch(world):
    night = await Night.started(world, 3, rounds=1)
    [thread] = night.threads
    one, two, _ = await night.seated(thread)
    assert "Odds" not in world.board(thread).labels and "(host)" not in world.board(thread).text
    assert "hints are off" in (await one.command("hint")).text
    for command, options in ("pause", {}), ("end", {}), ("pace", {"pace": "slow"}), ("kick", {"player": "2"}):
        assert "runs by itself" in (await one.command(command, **options)).text
    assert "too late to join" in (await world.person("Late").at(thread).command("join")).text
    assert "table 1" in (await two.tap("My table", night.post)).text
    await night.play_round()
    assert "Rematch" not in world.said("wins with", thread).labels


async def test_someone_absent_for_a_whole_round_is_dropped_and_may_come_back(world):
    night = await Night.started(world, 4, pace="quick")
    [thread] = night.threads
    *present, absent = await night.seated(thread)
    while (table := await world.table(thread)).is_open:
        await (present[table.game.turn].command("roll") if table.game.turn < 3 else world.wait(40))
    assert (await world.table(thread)).phase is Phase.FINISHED
    assert world.said("missed that whole round").pings == {absent.id}
    assert f"{name(absent)} 🚪 · **0**" in night.post.text
    late = await night.enter()
    await night.take_break()
    assert {person.id for person in await night.seated(thread)} == {late.id, *(p.id for p in present)}
    assert "You play in round 3" in (await absent.tap("Join", night.post)).text


async def test_a_cup_that_nobody_comes_to_plays_itself_out_and_is_called_off(world):
    night = await Night.started(world, 3, pace="quick")
    await world.wait(ROUND_TIME[Pace.QUICK])
    assert (await world.table(night.threads[0])).phase is Phase.FINISHED
    assert "too few people" in night.post.text and not night.post.files
    assert not rows(world.path, "SELECT * FROM cup_appearances WHERE won")


async def test_stand_ins_finish_a_round_whose_time_is_up(world, monkeypatch):
    monkeypatch.setitem(ROUND_TIME, Pace.LIVE, 100)
    night = await Night.started(world, 6, rounds=1)
    [thread] = night.threads
    people = await night.seated(thread)
    await people[0].command("partner", player="2")
    await people[1].command("ticket", camel="red")
    await world.wait(99)
    assert world.board(thread).mentions == {people[2].id}
    await world.wait(1)
    assert "stand-ins finished this race" in world.said("🏆 .* with", thread).text
    # The turns that the stand-ins took after the limit are held against nobody.
    cup = await night.saved()
    assert {cup.entrants[number].user for number in cup.heats[0].scores} == {people[0].id, people[1].id}
    assert len(cup.still_in) == 6 and night.post.pings


async def test_nobody_takes_a_seat_back_once_time_is_up(world):
    night = await Night.started(world, 3)
    [thread] = night.threads
    one, *_ = await night.seated(thread)
    world.services.engine.set_running(False)  # Or the stand-ins would be done before anyone could try.
    await world.inside(world.services.engine.update((await world.table(thread)).id, hosting.call_time))
    for command in "roll", "join":
        assert "Time is up at this table" in (await one.command(command)).text
    assert not (await world.table(thread)).game.moves_played


async def test_the_post_follows_the_tables(world):
    night = await Night.started(world, 8, rounds=1)
    post, (first, second) = night.post, night.threads
    assert post.labels == ["My table", "Standings"]
    await night.play_table(first)
    people = await night.seated(second)
    for turn in range(5):
        await people[turn % 4].command("roll")
    assert night.post.id == post.id and re.search(
        r"Table 1.* finished\n.*Table 2.* in leg 2", night.post.text
    )
    link = (await people[0].tap("My table", night.post)).controls[0]["url"]
    assert link.endswith(f"/{second.id}")
    assert "too late to join" in (await world.person("Late").command("/camel-cup join")).text


async def test_leaving_gives_the_seat_to_a_stand_in_and_joining_takes_it_back(world):
    night = await Night.started(world, 4, rounds=2)
    [thread] = night.threads
    leaver = (await night.seated(thread))[-1]
    assert "A stand-in plays" in (await leaver.command("/camel-cup leave")).text
    assert "🚪 left" in world.board(thread).text
    assert "table 1" in (await leaver.command("/camel-cup join")).text
    assert "🚪 left" not in world.board(thread).text
    await night.play_round()
    await leaver.tap("Leave", night.post)
    await night.take_break()
    assert len(await night.seated(thread)) == 3 and f"{name(leaver)} 🚪 · **80**" in night.post.text


async def test_a_cup_with_too_few_left_finishes_early(world):
    night = await Night.started(world, 3)
    [[winner, loser, _]] = await night.play_round()
    await loser.command("/camel-cup leave")
    await night.take_break()
    assert night.post.pings == {winner.id} and "finished early" in night.post.text


async def test_a_moderator_removes_an_entrant(world):
    night = await Night.started(world, 4)
    [thread] = night.threads
    one, two, *_ = await night.seated(thread)
    moderator = world.person("Mod", permissions={"manage_messages": True})
    assert "Only the cup’s organiser" in (await one.command("/camel-cup remove", user=two.actor)).text
    assert "isn’t in this cup" in (await moderator.command("/camel-cup remove", user=moderator.actor)).text
    assert "A stand-in plays" in (await moderator.command("/camel-cup remove", user=two.actor)).text
    assert "🚫 removed" in world.board(thread).text
    assert "were removed" in (await two.command("/camel-cup join")).text
    assert name(two) not in (await one.command("/camel-cup standings")).text


async def test_ending_a_cup_ends_its_games(world):
    night = await Night.started(world, 8)
    assert "Only the cup’s organiser" in (await night.people[0].command("/camel-cup end")).text
    old = night.post
    await night.organiser.tap("End the cup", await night.organiser.command("/camel-cup end"))
    assert "no champion" in night.post.text
    assert all(world.said("ended early", thread) for thread in night.threads)
    assert "That cup is over" in (await night.people[0].tap("Join", old)).text
    await world.wait(3600)
    assert rows(world.path, "SELECT phase FROM games") == [("ended",), ("ended",)]


async def test_someone_who_turned_pings_off_is_never_pinged(world):
    night = await Night.announced(world, 3, starts="20m", rounds=1)
    for person in night.people:
        await person.command("/camel-me settings", pings=False)
    await world.wait(20 * 60)
    await night.play_round()
    assert night.post.mentions and not set().union(*world.pinged.values())


async def test_forgetting_takes_a_person_out_and_leaves_the_cup_whole(world):
    night = await Night.started(world, 4, rounds=2)
    [[leader, *_]] = await night.play_round()
    await night.take_break()
    late = world.person("Late")
    for person in leader, night.organiser:
        await person.tap("Forget me", await person.command("forget"))
    assert "` 1` Former player 🚪 · **120**" in night.post.text
    await world.wait(ROUND_TIME[Pace.LIVE])
    assert (
        "the cup!" in night.post.text and "Former player" in (await late.command("/camel-cup standings")).text
    )
    stored = b"".join(file.read_bytes() for file in world.path.parent.glob("camelup.db*"))
    for secret in name(leader), leader.id, night.organiser.id:
        assert str(secret).encode() not in stored
    assert len(rows(world.path, "SELECT * FROM cup_appearances")) == 3


async def test_a_servers_cups_go_with_its_data(world):
    await Night.announced(world, 1)
    await world.inside(world.services.engine.servers.purge(()))
    world.env.backend.advance_clock(31 * 86400)
    await world.inside(world.services.engine.servers.purge(()))
    assert not rows(world.path, "SELECT * FROM cups") and not rows(
        world.path, "SELECT * FROM cup_appearances"
    )
