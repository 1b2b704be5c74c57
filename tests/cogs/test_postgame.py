"""The recap, reviews, stats, ratings and being forgotten."""

import re
import sqlite3
from contextlib import closing
from io import BytesIO

import pytest
from PIL import Image

from bot.game.record import Record
from bot.storage import ratings
from tests.cogs.playing import ON_THE_LINE, finished_race, on_turn, roll
from tests.sim import Person


async def points(world, *people):
    standings = [await ratings.standing(world.services.db, world.server.id, person.id) for person in people]
    return [standing and standing.points for standing in standings]


async def test_the_recap_is_behind_the_results_buttons_and_its_parts_add_up(world):
    ada, bo, _ = await finished_race(world)
    result = world.messages()[-1]
    recap, replay = await ada.tap("Luck", result), await bo.tap("Replay", result)
    assert recap.private and replay.private
    assert "🏆" in result.text and recap.files["chances.png"] and recap.alt and replay.alt
    assert Image.open(BytesIO(replay.files["replay.gif"])).n_frames > 1
    rows = re.findall(r"🪙 (\d+) · judgement (\S+) · luck (\S+)", recap.text.replace("−", "-"))
    assert [int(coins) for coins, *_ in rows] == [8, 4, 4]
    assert all(round(3 + float(judgement) + float(luck), 6) == int(coins) for coins, judgement, luck in rows)
    assert all(line in recap.text for line in ("Best call", "Luckiest break", "Turning roll"))


@pytest.mark.logs_errors
async def test_a_recap_that_fails_loses_nothing_and_is_given_up(world, monkeypatch):
    attempts = []

    def broken(table, *_, **__):
        attempts.append(table)
        raise MemoryError

    monkeypatch.setattr(world.services.workers.recaps, "run", broken)
    ada, *_ = await finished_race(world)
    await world.wait(3600)
    assert len(attempts) == 3 and world.said("🏆")
    stats = (await ada.command("stats")).text
    assert "1 win** · 1 game" in stats
    assert (await ada.command("record")).files


async def test_my_review_names_my_costliest_turn(world):
    ada, *_ = await finished_race(world, tickets=("purple", "red"))
    review = await ada.tap("My review", world.said("🏆"))
    assert review.private and "You chose “Take a Purple ticket”" in review.text
    assert "those who played" in (await world.person("Di").tap("My review", world.said("🏆"))).text


async def test_a_game_is_rated_once_and_ties_are_ties(world):
    people = await finished_race(world)
    ada, bo, cy = await points(world, *people)
    assert ada > bo == cy
    await world.restart()
    await world.wait(3600)
    assert await points(world, *people) == [ada, bo, cy]
    board = await people[2].command("leaderboard")
    assert f"` 1` Ada · {ada} · 1 game" in board.text and f"` 2` **Cy** · {cy}" in board.text
    assert "You are in place **2**, with a rating of" in board.text and not board.mentions


async def test_stats_add_up_over_games_and_belong_to_one_server(world):
    ada, bo, _ = people = await finished_race(world)
    await finished_race(world, people, tickets=("purple", "red"))
    text = (await bo.command("stats", user=ada.actor)).text
    assert "### Ada" in text and "**1 win** · 2 games" in text and "**5.0 coins**" in text
    assert "**50%** (1 of 2)" in text and "Luck" in text
    elsewhere = world.env.create_guild()
    there = Person(world, elsewhere.add_member(ada.actor.user), elsewhere.create_text_channel("x"))
    assert "has counted for" in (await there.command("stats")).text


async def test_alone_against_computers_counts_for_stats_but_is_not_rated(world):
    [ada] = await world.race(1, ["easy", "hard"], start=ON_THE_LINE)
    await roll(world, [ada], "red 1")
    text = (await ada.command("stats")).text
    assert "ahead of easy: **100%** (1 of 1)" in text and "ahead of hard" in text and "medium" not in text
    assert await points(world, ada) == [None] and "Not rated: that takes two" in world.said("🏆").text
    assert "Nobody on this server is rated" in (await ada.command("leaderboard")).text


async def test_leaving_does_not_dodge_a_loss_and_a_late_seat_does_not_count(world):
    ada, bo = await world.race(2, ["easy"], start=ON_THE_LINE)
    late = world.person("Late")
    await late.command("join")
    await ada.tap("Dune’s seat", world.said("would like"))
    await ada.tap("Red")
    await bo.tap("Purple")
    await bo.command("leave")
    await roll(world, [late], "red 1")
    won, lost, not_counted = await points(world, ada, bo, late)
    assert won > lost and not_counted is None
    assert "Late 🪙 4 · not counted: joined mid-race" in world.said("🏆").text
    assert "if you start it and make a move" in (await late.command("stats")).text


async def test_a_rematch_counts_only_for_those_who_turn_up(world):
    ada, bo, cy = people = await finished_race(world)
    await ada.tap("Rematch", world.said("🏆"))
    await ada.tap("Start")
    while world.boards():
        present = [person for person in (ada, bo) if person.id in world.board().mentions]
        await (present[0].tap("Roll") if present else world.wait(90))
    games = [re.search(r"· (\d) game", (await person.command("stats")).text)[1] for person in people]
    assert games == ["2", "2", "1"] and "not counted: made no move" in world.said("🏆").text
    assert "no move yourself" in (await cy.tap("My review", world.said("🏆"))).text


async def test_being_forgotten_does_not_take_the_win_from_a_rival(world):
    ada, bo = await world.race(2, ["easy"], start=ON_THE_LINE)
    await ada.command("bet", pile="winner", camel="red")
    await bo.tap("Purple")
    await bo.tap("Forget me", await bo.command("forget"))
    while world.boards():
        await ada.tap("Roll")
    won, gone = await points(world, ada, bo)
    assert won > 1000 and gone is None


async def test_a_stand_ins_best_call_is_not_its_owners(world):
    ada, bo, _ = await world.race(start=ON_THE_LINE)
    await ada.command("leave")
    await roll(world, [bo], "red 1")
    assert (
        "“Take a Red ticket”, by the computer in Ada’s seat" in (await bo.tap("Luck", world.said("🏆"))).text
    )


async def test_the_leaderboard_is_paged_and_shows_my_own_place(world):
    await finished_race(world, 8, tickets=("red",) * 4 + ("blue",) * 3)
    *_, last = await finished_race(world, [f"New{n}" for n in range(4)], tickets=("red", "purple", "blue"))
    first = await last.command("leaderboard")
    assert first.text.count("1 game") == 10 and first.labels[0] == "Next" and "You are in place" in first.text
    second = await last.tap("Next", first)
    assert (
        second.text.count("1 game") == 2 and second.labels[0] == "Previous" and "Page 2 of 2" in second.text
    )


async def test_forget_removes_a_person_everywhere_and_leaves_the_games_whole(world):
    people = gone, bo, cy = await finished_race(world, ["Zebedee", "Bo", "Cy"])
    lobby, race = (world.server.create_text_channel(name) for name in ("lobby", "race"))
    await world.lobby(people, channel=lobby)
    await world.race([gone, bo, cy], ["easy"] * 3, channel=race)
    await gone.at(race).tap("Always take the best", await gone.at(race).command("hand"))
    before = await points(world, bo, cy)

    await gone.tap("Cancel", await gone.command("forget"))
    assert await points(world, gone) != [None]
    await gone.tap("Forget me", await gone.at(None).command("forget"))

    on_disk = b"".join(file.read_bytes() for file in world.path.parent.glob("camelup.db*"))
    assert b"Bo" in on_disk and b"Zebedee" not in on_disk and str(gone.id).encode() not in on_disk
    with closing(sqlite3.connect(world.path)) as file:
        dump = "".join(file.iterdump())
    assert str(bo.id) in dump and str(gone.id) not in dump
    assert await points(world, gone, bo, cy) == [None, *before]
    [file] = (await bo.command("record")).files.values()
    record = Record.from_json(file)
    assert record.players == ("Former player", "Bo", "Cy") and record.replay().coins == (8, 4, 4)
    assert "Bo (host)" in world.board(lobby).text and "Zebedee" not in world.board(lobby).text
    assert "Former player (by stand-in)" in world.board(race).text and world.board(race).mentions == {bo.id}


async def test_the_result_shows_each_ratings_change(world):
    people = await finished_race(world)
    before = await points(world, *people)
    await finished_race(world, people, tickets=("purple", "red"))
    shown = re.findall(r"(\w+) 🪙 \d+ · rating (\d+) \((\S+)\)", world.said("🏆").text.replace("−", "-"))
    after = await points(world, *people)
    assert sorted((name, int(now), int(change)) for name, now, change in shown) == [
        (name, new, new - old) for name, old, new in zip(("Ada", "Bo", "Cy"), before, after, strict=True)
    ]


async def test_a_game_with_hints_counts_but_is_not_rated(world):
    people = await finished_race(world, odds=True)
    assert await points(world, *people) == [None] * 3 and "odds and hints were on" in world.said("🏆").text
    assert "1 win" in (await people[0].command("stats")).text


@pytest.mark.parametrize("moved", [True, False])
async def test_a_game_counts_for_someone_whom_a_moderator_removed_only_if_they_made_a_move(world, moved):
    ada, bo, cy = await world.race(start=ON_THE_LINE)
    await ada.tap("Red")
    if moved:
        await bo.tap("Purple")
    await world.person("Mod", permissions={"manage_messages": True}).command("kick", player="Bo")
    world.dice.load("red 1")
    await cy.tap("Roll")
    assert [rating is not None for rating in await points(world, ada, bo, cy)] == [True, moved, True]


async def test_someone_who_misses_their_first_turn_of_a_rematch_still_gets_their_result(world):
    ada, _, cy = people = await finished_race(world)
    await cy.tap("Rematch", world.said("🏆"))
    await cy.tap("Start")
    await world.wait(90)
    while world.boards():
        await on_turn(world, people).tap("Roll")
    assert "2 games" in (await ada.command("stats")).text


@pytest.mark.parametrize(("pace", "pinged"), [("live", False), ("slow", True)])
async def test_only_a_slow_games_result_pings_its_players(world, pace, pinged):
    people = await finished_race(world, pace=pace)
    assert world.messages()[-1].pings == {person.id for person in people if pinged}
