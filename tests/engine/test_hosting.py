"""Pausing, expiring, replacing and ending: no game plays itself out, and no channel stays locked."""

import pytest

from bot.engine.limits import DAY, HOUR, MINUTE
from tests.cogs.playing import SPREAD, finished_race, into_the_second_leg
from tests.faults.watching import choosing_rewards, saved_moves, time_left, watching


async def test_a_break_stops_the_clock_until_any_player_resumes(world):
    ada, bo, _ = await world.race()
    await world.wait(170)
    assert "Only the host" in (await bo.command("pause")).text
    await ada.command("pause")
    assert "Paused** for a break" in world.board().text and not world.board().mentions
    assert "paused" in (await ada.command("roll")).text
    await world.wait(13 * DAY)
    assert "aren’t playing" in (await world.person("Passer-by").tap("Resume")).text
    await bo.tap("Resume")
    assert saved_moves(world) == 0 and world.board().mentions == {ada.id} and time_left(world) == 180


async def test_a_break_holds_the_rewards_too(world):
    ada, *_ = await choosing_rewards(world)
    await ada.command("pause")
    await world.wait(HOUR)
    assert "paused" in (await ada.tap("Take 5", ada.dms[-1])).text
    await ada.tap("Resume")
    assert time_left(world) == 30 and "You copy 5" in (await ada.tap("Take 5", ada.dms[-1])).text


@pytest.mark.parametrize(("pace", "idle"), [("live", 15 * MINUTE), ("slow", 3 * DAY), ("off", 3 * DAY)])
async def test_a_game_pauses_when_nobody_acts_and_expires_14_days_later(world, pace, idle):
    ada, *_ = await world.race(4, ["easy"], start=SPREAD, pace=pace)
    await world.wait(idle - 1)
    assert "Paused" not in world.board().text
    await world.wait(1)
    assert "nobody has moved" in world.board().text
    moves = saved_moves(world)
    await world.wait(14 * DAY - 1)
    assert "Resume" in world.board().labels and saved_moves(world) == moves
    await world.wait(1)
    assert world.said("game expired") and not world.boards()
    assert "lobby is open" in (await ada.command("new")).text


async def test_computers_do_not_play_on_without_their_people(world):
    ada, _ = await world.race(2, ["easy"], start=SPREAD)
    await world.wait(DAY)
    assert "while everyone is away" in world.board().text and saved_moves(world) == 5
    await ada.tap("My hand")
    assert world.board().mentions == {ada.id} and "Ada** (host)" in world.board().text


async def test_a_game_that_everyone_leaves_waits_for_them(world):
    ada, bo, cy = await world.race()
    for person in (cy, bo, ada):
        await person.command("leave")
    await world.wait(DAY)
    assert "while everyone is away" in world.board().text and saved_moves(world) == 0
    await bo.tap("Resume")
    assert world.board().mentions == {bo.id}


@pytest.mark.parametrize(("pace", "idle"), [("live", HOUR), ("slow", 2 * DAY), ("off", 2 * DAY)])
async def test_an_idle_lobby_expires(world, pace, idle):
    [ada] = await world.lobby(1, pace=pace)
    await world.wait(idle - 1)
    await world.person("Bo").tap("Join")
    await world.wait(idle - 1)
    lobby = world.board()
    await world.wait(1)
    assert world.said("lobby expired") and not world.boards()
    assert "has ended" in (await ada.tap("Start", lobby)).text


async def test_anyone_may_replace_a_game_that_has_long_been_paused(world):
    ada, *_ = await world.race()
    stranger = world.person("Stranger")
    assert "A game is running" in (await stranger.command("new")).text
    await ada.command("pause")
    paused = world.board()
    await world.wait(HOUR - 5 * MINUTE)
    assert "replace it: 5 minutes" in (await stranger.command("new")).text
    await world.wait(5 * MINUTE)
    await stranger.command("new")
    assert world.said("made way") and "Stranger (host)" in world.board().text
    assert "has ended" in (await ada.tap("Resume", paused)).text


async def test_ending_cancels_the_timers_and_old_buttons_say_so(world):
    ada, bo, cy = await world.race()
    old, panel = world.board(), await ada.tap("Tile")
    await ada.tap("End the game", await ada.command("end"))
    with watching(world) as requests:
        await world.wait(15 * DAY)
    assert not requests
    await world.race([ada, bo, cy])
    board = world.board()
    for label in ("Roll", "Red", "Tile", "My hand", "More"):
        assert "has ended" in (await ada.tap(label, old)).text
    await world.together(ada.picking("Space 8", panel, "Boo"))
    assert saved_moves(world) == 0 and world.board().id == board.id


async def test_nothing_of_a_game_reaches_its_rematch(world):
    with watching(world) as requests:
        ada, *_ = await finished_race(world)
    await world.wait(60)
    await ada.tap("Rematch", world.said("🏆"))
    await ada.tap("Start")
    posted = [
        control["custom_id"]
        for r in requests
        for row in r.body.get("components", ())
        for control in row["components"]
    ]
    first_roll = next(button for button in posted if button.startswith("roll:"))
    assert first_roll != world.board().button("Roll")["custom_id"]
    moves = saved_moves(world)
    await world.wait(89)
    assert saved_moves(world) == moves and time_left(world) == 1
    assert "🎟️" not in world.board().text and world.board().text.count("🪙 3") == 3


@pytest.mark.parametrize("how", ["new", "end"])
async def test_with_nobody_playing_anyone_may_replace_the_game(world, how):
    for person in await into_the_second_leg(world):
        await person.command("leave")
    stranger = world.person("Stranger")
    if how == "end":
        await stranger.tap("End the game", await stranger.command("end"))
    assert "lobby is open" in (await stranger.command("new")).text


async def test_after_a_rated_races_first_leg_ending_it_takes_most_of_those_playing(world):
    ada, bo, cy, _ = await into_the_second_leg(world, 4)
    await cy.tap("Vote to end", await cy.command("end"))
    assert "1 vote to end" in world.board().text
    assert "to end this game: 1" in (await ada.tap("Vote to end", await ada.command("end"))).text
    assert "2 votes to end" in world.board().text and "Your vote is in" in (await ada.command("end")).text
    await bo.tap("End the game", await bo.tap("End game", await bo.tap("More")))
    assert world.said("voted to end") and not world.boards() and not world.calls()
    assert "has counted for" in (await ada.command("stats")).text


async def test_then_only_a_moderator_with_no_seat_ends_it_or_removes_someone_playing(world):
    playing, watching = (world.person(name, permissions={"manage_messages": True}) for name in ("Mo", "Wu"))
    ada, mo, _, di = await into_the_second_leg(world, ["Ada", playing, "Cy", "Di"])
    for person in (ada, mo):
        assert "moderator with no seat" in (await person.command("kick", player="Cy")).text
    await di.command("leave")
    assert list((await ada.tap("More")).options("Remove")) == ["Di"]
    assert "Di is out" in (await ada.command("kick", player="Di")).text
    await mo.tap("Vote to end", await mo.command("end"))
    assert "Cy is out" in (await watching.command("kick", player="Cy")).text
    await watching.tap("End the game", await watching.command("end"))
    assert not world.boards()


async def test_end_game_is_offered_only_to_those_who_may(world):
    ada, bo, cy = await world.race()
    await cy.command("leave")
    offered = ["End game" in (await p.tap("More")).labels for p in (ada, bo, cy, world.person("Di"))]
    assert offered == [True, False, False, False]
