"""What release 2.0.0 added carries on too: calls, threads, picks, cups, puzzles, reviews and settings."""

import json
import re
import sqlite3
from contextlib import closing

import pytest

from bot.cups.limits import BREAK
from cogs.commands.taps import ROUTES
from tests.cogs.playing import QUIET_LEG, roll
from tests.cups.playing import Night
from tests.released.opening import HERE, database_of, discord_of, open_released

RELEASE = "2.0.0"
SCENES = sorted(file.stem for file in HERE.glob(f"{RELEASE}/*.json"))
VERBS = """
    join leave start computer no_computer allow_odds roll ticket tile_panel tile bet_panel bet_check bet
    partner_panel partner copy_panel copy always_best hand hint help menu board pace pause resume kick admit
    end_check end rematch record review stats leaderboard share forget cancel new log remove tutorial puzzle
    share_puzzle past_game cup_join cup_leave cup_start cup_standings cup_table cup_end
"""


def shape(control):
    """A control's verb, and how many arguments its id holds."""
    verb, *arguments = control["custom_id"].split(":")
    return verb, len(arguments)


def first_scenes():
    """For each shape of id that the release posted, a scene in which it can be pressed."""
    return {
        shape(control): scene
        for scene in SCENES
        for message in discord_of(scene, RELEASE)["messages"]
        for row in message["components"]
        for control in row["components"]
        if "custom_id" in control and not control.get("disabled")
    }


SHAPES = first_scenes()


async def night_of(world, scene):
    old = await open_released(world, scene, RELEASE)
    return old, Night(world, old.org, [person for name, person in vars(old).items() if name[0] == "p"])


def points_in(message):
    return {name: int(points) for name, points in re.findall(r"(P\d+) · \*\*(\d+)\*\*", message.text)}


def test_every_released_verb_is_among_these_messages_and_still_routed():
    assert set(VERBS.split()) == {verb for verb, _ in SHAPES} <= ROUTES.keys()


@pytest.mark.parametrize("scene", sorted(set(SHAPES.values())))
async def test_every_shape_of_released_id_is_understood(world, scene):
    """One that isn't is logged as an error, which fails the test."""
    old = await open_released(world, scene, RELEASE)
    due = {each for each, where in SHAPES.items() if where == scene}
    person = vars(old).get("ada") or old.org
    for reader, message in old.messages:
        for control in message.controls:
            if "custom_id" in control and not control.get("disabled") and shape(control) in due:
                due.remove(shape(control))
                if "options" in control:
                    label = control["options"][0]["label"]
                    answer = await (reader or person).pick(label, message, control["placeholder"])
                else:
                    answer = await (reader or person).tap(control["label"], message)
                assert not answer or "this version" not in answer.text
    assert not due


async def test_a_race_keeps_its_secret_its_picks_and_its_call_and_is_played_out(world):
    old = await open_released(world, "race", RELEASE)
    assert [call.mentions for call in world.calls()] == [{old.ada.id}]
    assert re.search("Green.* to win", (await old.ada.tap("My hand", old.message("hand"))).text)
    assert not re.search("Green.* to win", (await old.di.tap("My hand", old.message("hand"))).text)
    assert "already picked 🟥 Red" in (await old.zed.tap("Green", old.message("ticket"))).text
    world.dice.load(*QUIET_LEG[:4])
    await old.ada.tap("Confirm", old.message("bet"))
    await world.wait(1)
    assert [call.mentions for call in world.calls()] == [{old.di.id}]
    for person in old.di, old.ed:
        await person.command("leave")
    while not (now := (await world.table()).game).over:
        await (old.ada.command("roll") if now.turn == 0 else world.wait(1))
    assert "crowd (1 of 2)" in world.said("Leg 1:").text
    record = json.loads(*(await old.ada.command("record")).files.values())
    assert record["players"][:5] == ["Ada", "Bo", "Cy", "Di", "Ed"]
    assert [move["camel"] for move in record["moves"] if move["seat"] == 0 and "pile" in move] == [
        "green",
        "red",
    ]


async def test_a_turn_keeps_the_time_that_it_had_left(world):
    await open_released(world, "race", RELEASE, down_for=30 * 86400)
    await world.wait(170)
    assert (await world.table()).game.moves_played == 6 and len(world.calls()) == 1
    await world.wait(45)
    assert (await world.table()).game.moves_played > 6


async def test_a_second_leg_leaves_the_first_ones_receipt_alone(world):
    old = await open_released(world, "second_leg", RELEASE)
    receipt = world.said("Leg 1:")
    await roll(world, [old.ada, old.bo, old.cy], *QUIET_LEG)
    assert (world.said("Leg 1:").id, world.said("Leg 1:").text) == (receipt.id, receipt.text)
    assert receipt.id < world.said("Leg 2:").id < world.board().id and len(world.calls()) == 1


async def test_a_game_in_a_thread_carries_on_and_its_invitation_is_closed(world):
    old = await open_released(world, "in_thread", RELEASE)
    [thread], invitation = world.threads(), world.messages()[0]
    await old.bo.at(thread).tap("Red", old.message("ticket"))
    assert (await world.table(thread)).game.moves_played == 2
    host = old.ada.at(thread)
    await host.tap("End the game", await host.command("end"))
    assert world.messages()[0].id == invitation.id and world.messages()[0].text != invitation.text


@pytest.mark.parametrize("scene", ["recap_due", "replay_due", "finished"])
async def test_a_recap_that_was_due_is_dropped_and_the_game_counts_once(world, scene):
    old = await open_released(world, scene, RELEASE)
    await world.wait(3600)
    await world.restart()
    assert [file for message in world.messages() for file in message.files if file != "board.png"] == []
    assert re.search(r"1,?130 · 1 game", (await old.cy.command("leaderboard")).text)


async def test_a_review_is_worked_out_again_and_a_persons_settings_are_kept(world):
    old = await open_released(world, "finished", RELEASE)
    assert not await world.services.db.rows("SELECT * FROM performances")
    assert "accuracy " in (await old.ada.command("stats")).text
    assert "Take a Purple ticket" in (await old.ada.tap("Tell me", old.message("review"))).text
    settings = (await old.cy.command("/camel-me settings")).text
    assert all(line in settings for line in ("**Words:** on", "**Pings:** off", "**DMs:** off"))


async def test_puzzle_answers_and_streaks_are_kept_and_an_open_puzzle_is_answered(world):
    old = await open_released(world, "learning", RELEASE)
    assert "Streak: 2 days" in (await old.ada.command("/camel-learn puzzle")).text
    assert "Your choice: **Roll**" in (await old.bo.command("/camel-learn puzzle")).text
    chosen = await old.cy.tap("Red wins", await old.cy.tap("Finish bet", old.message("puzzle")))
    solved = await old.cy.tap("Confirm", chosen)
    assert "✅" in solved.text and "2 of 3 answers" in solved.text
    assert "step 3 of 10" in (await old.cy.tap("Red", old.message("tutorial"))).text


async def test_a_cups_sign_up_keeps_its_entrants_and_starts_on_time(world):
    old, night = await night_of(world, "cup_sign_up")
    night.people.append(late := world.person("P004"))
    await late.tap("Join", old.message("cup_join"))
    await world.wait(1)
    assert "**4 entrants**\nP001, P002, P003 and P004" in night.post.text and "Friday" in night.post.text
    await world.wait(3600 - 120)
    assert not night.threads
    await world.wait(120)
    assert {person.id for person in await night.seated(*night.threads)} == {p.id for p in night.people}


@pytest.mark.parametrize("scene", ["cup_round", "cup_break"])
async def test_a_cup_keeps_its_points_and_its_threads_and_plays_to_a_champion(world, scene):
    old, night = await night_of(world, scene)
    threads = [thread.id for thread in night.threads]
    await night.play_round()
    earned = {"P005": 120, "P006": 120, "P001": 80, "P007": 60, "P002": 20, "P003": 20, "P004": 0}
    assert points_in(await old.org.tap("Standings", old.message("cup_standings"))) == earned
    await world.wait(BREAK)
    for thread in night.threads:
        assert sum("Cup points from round 1" in message.text for message in world.messages(thread)) == 1
    assert len(await night.play_round()) == 2 and [thread.id for thread in night.threads] == threads
    assert "podium.png" in night.post.files
    assert sum(points_in(await old.org.command("/camel-cup standings")).values()) == 2 * sum(earned.values())


async def test_a_finished_cup_keeps_its_champion_and_leaves_its_channel_free(world):
    old, night = await night_of(world, "cup_finished")
    champion, *_ = points = points_in(await old.org.tap("Standings", old.message("cup_standings")))
    assert list(points.values()) == [120, 60, 0] and not night.post.files
    assert "**1 cup** won" in (await getattr(old, champion.lower()).command("stats")).text
    moderator = world.person("Mod", permissions={"manage_messages": True})
    assert "sign-up is open" in (await moderator.command("/camel-cup new")).text


@pytest.mark.parametrize("version", [2, 3])
async def test_a_posted_request_stays_until_it_is_withdrawn(world, version):
    old = await open_released(world, "knock", "2.0.0")
    request = world.said("would like to take over")
    await world.inside(world.bot.close())
    world.path.write_bytes(database_of("knock", "2.0.0"))
    with closing(sqlite3.connect(world.path)) as file, file:
        table = json.loads(file.execute("SELECT snapshot FROM games").fetchone()[0])
        table["posted"]["requests"] = dict.fromkeys(table["pending"]["notices"], request.id)
        table["pending"]["notices"] = {}
        file.execute("UPDATE games SET version = ?, snapshot = ?", (version, json.dumps(table)))
    await world.start_again(down_for=600)
    await old.ada.tap("Red")
    assert [m.id for m in world.messages() if "would like" in m.text] == [request.id]
    await old.cy.command("leave")
    assert not [m for m in world.messages() if "would like" in m.text]
