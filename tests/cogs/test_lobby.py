import pytest

from tests.cogs.playing import finished_race, seated


async def test_the_lobby_counts_down_to_three_players(world):
    ada, bo, cy = (world.person(name) for name in ("Ada", "Bo", "Cy"))
    await ada.command("new")
    lobby = world.board()
    assert "2 more players needed" in lobby.text
    assert {"Join", "Leave", "Start", "Rules"} <= set(lobby.labels)
    await bo.tap("Join")
    assert "1 more player needed" in world.board().text
    await cy.command("join")
    assert "Ready" in world.board().text
    await bo.tap("Leave")
    assert "1 more player needed" in world.board().text and "` Bo" not in world.board().text
    assert "Bo left." in world.board().text
    assert world.board().id == lobby.id, "the lobby stays put under people's fingers"
    assert not world.board().mentions


async def test_one_person_starts_against_computers_with_two_taps(world):
    [ada] = await world.lobby(1)
    await ada.tap("Easy", await ada.tap("Start"))
    board = world.board()
    assert board.mentions == {ada.id} and board.text.count("🤖 easy") == 2
    assert "Odds are on" in board.text


async def test_computers_are_added_and_removed(world):
    ada, bo = await world.lobby(2, ["hard"])
    await bo.tap("Add easy")
    assert "Dune 🤖 hard" in world.board().text and "Mirage 🤖 easy" in world.board().text
    await ada.tap("Remove computer")
    assert "Dune" in world.board().text and "Mirage" not in world.board().text
    assert "aren’t playing" in (await world.person("Cy").tap("Add hard")).text


async def test_a_table_seats_eight(world):
    [ada] = await world.lobby(1, ["easy"] * 7)
    assert "full at 8" in (await world.person("Bo").tap("Join")).text
    assert "full at 8" in (await ada.command("computer")).text
    assert len((await world.table()).seats) == 8


async def test_the_host_role_passes_on_and_an_empty_lobby_closes(world):
    ada, bo = await world.lobby(2, ["easy"])
    await ada.tap("Leave")
    assert "Bo (host)" in world.board().text
    await bo.command("leave")
    assert not world.boards() and world.said("closed when everyone left")
    await ada.command("new")
    assert "Ada (host)" in world.board().text


async def test_the_host_can_kick_from_the_lobby_by_menu(world):
    ada, *_ = await world.lobby(3)
    await ada.tap("Remove Bo", await ada.pick("Bo", await ada.tap("More"), "Remove"))
    assert seated(await world.table()) == ("Ada", "Cy")


async def test_seats_are_shuffled(world):
    world.dice.shuffle_seats = True
    await world.race(8)
    names = seated(await world.table())
    assert sorted(names) == ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"] != list(names)


async def test_end_asks_first_and_frees_the_channel(world):
    ada, bo, _ = await world.race()
    await ada.tap("Keep playing", await ada.command("end"))
    assert world.board()
    await ada.tap("End the game", await ada.command("end"))
    assert not world.boards() and world.said("ended early")
    await bo.command("new")
    assert "Bo (host)" in world.board().text


async def test_channels_have_their_own_games(world):
    other = world.server.create_text_channel("other")
    here = await world.race()
    there = await world.race(here, channel=other)
    await there[0].tap("Red")
    assert "Red 5" in world.board(other).text and "Red 5" not in world.board().text


async def test_a_rematch_is_a_lobby_with_the_same_players_and_options(world):
    _, bo, cy = await finished_race(world, 3, ["hard"], pace="slow", odds=True)
    assert "Only its players" in (await world.person("Di").tap("Rematch", world.said("🏆"))).text
    await bo.tap("Rematch", world.said("🏆"))
    lobby = world.board().text
    assert all(part in lobby for part in ("Ada", "Bo (host)", "Cy", "Dune 🤖 hard", "Slow", "Odds are on"))
    assert "already a lobby" in (await cy.tap("Rematch", world.said("🏆"))).text
    await cy.tap("Leave")
    await world.person("Ed").tap("Join")
    await bo.tap("Start")
    table = await world.table()
    assert seated(table) == ("Ada", "Bo", "Dune", "Ed") and table.game.coins == (3, 3, 3, 3)


@pytest.mark.parametrize(
    ("people", "odds", "on"), [(1, None, True), (2, None, False), (1, False, False), (3, True, True)]
)
async def test_odds_are_on_by_default_only_for_one_person(world, people, odds, on):
    options = {} if odds is None else {"odds": odds}
    ada, *_ = await world.race(people, ["easy"] * (3 - people), **options)
    assert ("Odds" in world.board().labels) == on
    assert f"Odds are {'on' if on else 'off'}" in world.board().text
    for command in ("odds", "hint"):
        assert ("Ticket" if on else "are off") in (await ada.command(command)).text


async def test_the_host_turns_odds_on_by_button(world):
    ada, bo, _ = await world.lobby()
    assert "Turn odds on" not in (await bo.tap("More")).labels
    await ada.tap("Turn odds on", await ada.tap("More"))
    await ada.tap("Start")
    assert "Odds" in world.board().labels


async def test_the_lobby_says_how_long_it_takes_what_a_first_timer_gets_and_what_is_rated(world):
    ada, *_ = await world.lobby(4, pace="quick")
    text = world.board().text
    assert (
        "20 seconds a turn" in text and "First-timers get 40 seconds" in text and "about 10 minutes" in text
    )
    assert "It is rated if it counts for two or more people and odds are off." in text
    await ada.command("pace", pace="live")
    assert "about 25 minutes" in world.board().text and "The pace is now Live" in world.board().text


async def test_those_seated_by_a_rematch_are_pinged(world):
    ada, bo, cy = await finished_race(world)
    await ada.tap("Rematch", world.said("🏆"))
    assert world.said("seat in the rematch").pings == {bo.id, cy.id}


async def test_the_rematch_of_a_game_alone_has_no_odds_once_a_friend_joins(world):
    [ada] = await finished_race(world, 1, ["easy", "easy"], tickets=())
    await ada.tap("Rematch", world.said("🏆"))
    await world.person("Bo").tap("Join")
    assert "Odds are off" in world.board().text


async def test_anyone_seated_may_start_once_the_host_has_been_absent(world):
    _, bo, _ = await world.lobby()
    await world.wait(9 * 60)
    assert "Time until then: 60 seconds" in (await bo.tap("Start")).text
    await world.wait(60)
    assert "aren’t playing" in (await world.person("Di").tap("Start")).text
    await bo.tap("Start")
    assert "Bo (host)" in world.board().text and "Roll · +1" in world.board().labels
