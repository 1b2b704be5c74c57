"""An entrant who never leaves their thread always knows what happens next."""

import re

import pytest

from bot.cups.limits import BREAK
from tests.cups.playing import Night
from tests.cups.test_night import name
from tests.faults.watching import SEND, watching


def link_in(message):
    return int(message.controls[0]["url"].rpartition("/")[2])


async def test_a_table_that_finishes_early_gets_its_points_and_follows_the_others(world):
    night = await Night.started(world, 13, rounds=2)
    first, second, third = night.threads
    winner, *_ = await night.play_table(first)
    note = world.said("Cup points", first)
    assert f"{name(winner)} **+120**" in note.text and "2 tables are still racing" in note.text
    standings = await winner.tap("Standings", note)
    assert standings.text.count(" 🐪 · ") == 8 and f"{name(winner)}__ · **120**" in standings.text
    assert "You play in round 2" in (await winner.tap("My next table", note)).text
    await night.play_table(second)
    assert "1 table is still racing" in world.said("Cup points", first).text
    await night.play_table(third)
    for thread in night.threads:
        assert f"starts <t:{round(world.now + BREAK)}:R>" in world.said("Cup points", thread).text
    assert "You play in round 2" in (await winner.tap("My next table", note)).text
    await night.take_break()
    assert not [m for thread in night.threads for m in world.messages(thread) if "Break" in m.text]
    assert world.said("Cup points", first).id == note.id
    assert link_in(await winner.tap("My next table", note)) == first.id


async def test_a_tables_points_wait_for_its_result(world):
    night = await Night.started(world, 3)
    [thread] = night.threads
    with watching(world, SEND) as posted:
        await night.play_round()
    said = [request.body.get("content", "") for request in posted if str(thread.id) in request.path]
    assert re.findall("wins with|Cup points", " ".join(said)) == ["wins with", "Cup points"]


@pytest.mark.parametrize("how", ["ended in a round", "ended in a break", "too few", "finished"])
async def test_every_thread_is_told_how_the_cup_ended(world, how):
    night = await Night.started(world, 8, rounds=1 if how == "finished" else 3)
    await (night.play_table(night.threads[0]) if how == "ended in a round" else night.play_round())
    if how == "too few":
        for person in night.people[2:]:
            await person.command("/camel-cup leave")
        await night.take_break()
    elif how != "finished":
        await night.organiser.tap("End the cup", await night.organiser.command("/camel-cup end"))
    for thread in night.threads:
        told = world.said("no champion" if "ended" in how else "the cup!", thread)
        assert told.mentions == night.post.pings and not told.pings and told.labels == ["Standings"]
        assert all(name(person) in told.text for person in night.people if person.id in told.mentions)
        assert not [m for m in world.messages(thread) if re.search("Break|still racing", m.text)]
    assert (await night.saved()).settled


async def test_someone_at_the_wrong_table_is_linked_to_their_own_or_told_how_to_enter(world):
    night = await Night.started(world, 8)
    first, second = night.threads
    lost, outsider = (await night.seated(second))[0].at(first), world.person("Late").at(first)
    for answer in (
        await lost.tap("Roll"),
        await lost.tap("Red"),
        await lost.tap("My hand"),
        await lost.command("roll"),
        await lost.command("join"),
    ):
        assert link_in(answer) == second.id
    for answer in await outsider.tap("Roll"), await outsider.command("join"):
        assert "`/camel-cup join` enters you" in answer.text
    assert "camel-cup" not in (await outsider.tap("Red")).text, "A spectator still picks a camel"


async def test_a_thread_that_is_left_over_links_to_the_table_that_is_racing(world):
    night = await Night.started(world, 7)
    first, second = night.threads
    _, (waiting, leaver, _) = await night.play_round()
    assert "You play in round 2" in (await waiting.command("roll")).text
    await leaver.command("/camel-cup leave")
    await night.take_break()
    assert link_in(await waiting.command("roll")) == first.id
    assert "Round 2 of 3** · 1 table is still racing" in world.said("Cup points", second).text


async def test_a_game_of_somebodys_own_in_a_cups_thread_is_left_alone(world):
    night = await Night.started(world, 3)
    [[entrant, *_]] = await night.play_round()
    await world.person("Ada").at(night.threads[0]).command("new")
    assert "aren’t playing in this game" in (await entrant.command("leave")).text


async def test_tables_are_listed_in_order(world, monkeypatch):
    monkeypatch.setattr("cogs.cups.post.TABLES_LISTED", 2)
    night = await Night.started(world, 25)
    assert [thread.name[:7] for thread in night.threads] == [f"Table {n}" for n in range(1, 6)]
    await night.play_table(night.threads[0])
    await night.play_first_leg(night.threads[1])
    assert "3 tables · in leg 1\n1 table · in leg 2\n1 table · finished" in night.post.text


async def test_someone_with_pings_off_is_named_and_added_to_their_thread(world):
    night = await Night.announced(world, 3, rounds=1)
    assert f"Org (<@{night.organiser.id}>)" in night.post.text
    quiet = night.people[0]
    await quiet.command("/camel-me settings", pings=False)
    with watching(world, r"PUT /channels/\d+/thread-members/.*") as added:
        await night.organiser.command("/camel-cup start")
    [thread] = night.threads
    assert [request.path for request in added] == [f"/channels/{thread.id}/thread-members/{quiet.id}"]
    call = world.said("This is your table", thread)
    assert f"{name(quiet)} (<@{quiet.id}>)" in call.text and len(call.pings) == 2
