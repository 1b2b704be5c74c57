"""Rolls and the finish are seen, and nothing stale is left under the board."""

import re
from io import BytesIO
from random import Random
from statistics import fmean

import pytest
from PIL import Image

from tests.cogs.playing import QUIET_LEG, SPREAD, about_to_finish, finished_race, on_turn, roll
from tests.faults.watching import EDIT, choosing_rewards, rows, saved_moves, time_left, watching


@pytest.fixture
def animated(world):
    world.animated = True
    return world


async def test_a_roll_is_animated_and_other_moves_and_reposts_are_stills(animated):
    world = animated
    people = ada, bo, _ = await world.race(start=SPREAD)
    await roll(world, people, "red 3")
    assert Image.open(BytesIO(world.board().files["board.gif"])).n_frames > 5 and world.board().alt
    await ada.command("board")
    assert list(world.board().files) == ["board.png"]
    await bo.tap("Red")
    assert list(world.board().files) == ["board.png"]


async def test_a_server_can_turn_animation_off(animated):
    world = animated
    await world.person("Boss", permissions={"manage_guild": True}).command(
        "/camel-admin settings", animation=False
    )
    await finished_race(world)
    assert [list(message.files) for message in world.messages()] == [["board.png"], ["finish.png"]]


async def test_a_computer_waits_until_the_roll_has_played(animated):
    world = animated
    people = await world.race(1, ["easy", "easy"], start=SPREAD)
    await roll(world, people, "red 3")
    await world.wait(0.5)
    assert saved_moves(world) == 1
    await world.wait(1.5)
    assert saved_moves(world) > 1


async def test_a_legs_last_roll_plays_on_the_receipt_and_the_next_board_waits_with_no_clock(animated):
    world = animated
    people = await world.race(start=SPREAD)
    await roll(world, people, *QUIET_LEG)
    [receipt] = world.messages()
    assert "board.gif" in receipt.files and (await world.table()).timers.deadline is None
    await world.wait(2)
    assert list(world.board().files) == ["board.png"] and time_left(world) >= 179 and world.calls()


async def test_the_finish_gives_nothing_away_until_one_edit_brings_the_result(animated):
    world = animated
    ada = await about_to_finish(world)
    await ada.command("pace", pace="slow")
    await roll(world, [ada], "red 1")
    blank, finale = world.messages()
    assert not blank.files and not blank.controls and not finale.controls and "finish.gif" in finale.files
    assert not re.search("Red|Ada|Bo|Cy", f"{blank.text} {finale.text} {finale.alt}")
    assert rows(world.path, "SELECT games FROM ratings") == [(1,)] * 3, "the result is saved first"
    with watching(world, EDIT) as edits:
        await world.wait(12)
    receipt, result, ping = world.messages()
    assert (receipt.id, result.id, len(edits)) == (blank.id, finale.id, 2) and "### Leg 1" in receipt.text
    assert "🏆" in result.text and "Rematch" in result.labels and len(ping.pings) == 3


async def test_after_a_restart_the_result_comes_at_once(animated):
    world = animated
    await roll(world, [await about_to_finish(world)], "red 1")
    ids = [message.id for message in world.messages()]
    await world.crash()
    await world.start_again()
    assert [message.id for message in world.messages()] == ids and world.said("🏆").id == ids[-1]


async def test_the_tutorial_animates_its_rolls(world):
    ada = world.person("Ada")
    lesson = await ada.command("/camel-learn tutorial")
    while "Roll · +1" not in lesson.labels:
        lesson = await ada.tap(lesson.labels[0], lesson)
    assert "board.gif" in (await ada.tap("Roll", lesson)).files


@pytest.mark.parametrize("picture", ["Replay", "Luck"])
async def test_the_replay_and_the_luck_chart_are_shared_once(world, picture):
    ada, bo, _ = await finished_race(world)
    result = world.said("🏆")
    hers, his = await ada.tap(picture, result), await bo.tap(picture, result)
    assert "Share" not in (await ada.tap("Share", hers)).labels
    await world.restart()
    assert "already shared" in (await bo.tap("Share", his)).text
    assert [message.files for message in world.messages() if message.id > result.id] == [hers.files]


async def test_a_board_of_four_averages_under_45_words(world):
    people, rng, counts = await world.race(4), Random(1), []
    while world.boards():
        text = re.sub(r"<[^>]*>|[🟥🟦🟩🟨🟪]\w", "", world.board().text)
        counts.append(len(re.findall(r"[A-Za-z’]+", text)))
        labels = [label for label in world.board().labels[:5] if label[-1].isdigit()]
        await on_turn(world, people).tap(rng.choice(labels + ["Roll"] * 4))
    assert fmean(counts) < 45


async def test_the_small_print_is_in_the_lobby_on_the_first_board_and_under_more(world):
    def has_it(message):
        return all(said in message.text for said in ("Pace: Live", "Odds are off", "pays its number"))

    ada, *_ = await world.lobby()
    assert has_it(world.board())
    await ada.tap("Start")
    assert has_it(world.board())
    await ada.tap("Red")
    assert "Pace" not in world.board().text and has_it(await ada.tap("More"))


async def test_the_bet_panel_tells_the_legs_apart(world):
    people = await world.race(start=SPREAD)
    for dice in (QUIET_LEG[:4], QUIET_LEG[4:]):
        await roll(world, people, *dice)
        await on_turn(world, people).command("bet", pile="winner", camel="red")
    panel = await on_turn(world, people).tap("Finish bet")
    assert re.findall(r"leg (\d)", panel.text) == ["1", "2"]


async def test_the_bet_panel_lists_each_pile_in_order_with_who_led_then(world):
    people = ada, bo, cy = await world.race(start=SPREAD)
    await ada.command("bet", pile="winner", camel="green")
    await roll(world, people, "blue 3")
    await cy.command("bet", pile="winner", camel="yellow")
    await ada.command("bet", pile="loser", camel="red")
    assert (await bo.tap("Finish bet")).text.splitlines()[:5] == [
        "**Winner pile**",
        "1\\. Ada · leg 1 · Red led",
        "2\\. Cy · leg 1 · Blue led",
        "**Loser pile**",
        "1\\. Ada · leg 1 · Purple was last",
    ]


async def test_a_legs_figure_counts_a_tiles_coins_on_the_board_the_log_and_the_receipt(world):
    people = ada, _, _ = await world.race(start=SPREAD)
    await ada.command("tile", space=8, side="cheer")
    await roll(world, people, *QUIET_LEG)
    assert "**Ada** 🪙 3 → **5**" in world.said("### Leg 1").text and "5 (+2 in leg 1)" in world.board().text
    assert "Payouts: Ada +2" in (await world.person("Di").tap("Log")).text


async def test_in_words_the_position_is_rewritten_and_i_am_called_when_my_turn_comes(world):
    ada = world.person("Ada")
    await ada.command("/camel-me settings", words=True)
    await world.race([ada], ["easy", "easy"], start=SPREAD)
    await ada.tap("Red")
    position, [call] = ada.private[-1], world.calls()
    assert position.text.endswith("It is Ada’s turn.") and call.pings == {ada.id} and "<t:" not in call.text
    await world.wait(600)
    assert saved_moves(world) == 3


async def test_a_notice_goes_when_it_is_spent_and_the_log_keeps_it(world):
    ada, bo, _, di, ed = await world.lobby(5)
    await ada.command("kick", player="Ed")
    await ada.tap("Leave")
    assert world.said("now the host").pings == {bo.id}
    await bo.tap("Start")
    assert len(world.messages()) == 2
    await bo.command("kick", player="Di")
    assert world.said("You were removed").pings == {di.id}
    await bo.tap("Red")
    assert len(world.messages()) == 2
    log = (await ed.tap("Log")).text
    assert re.search("(?s)Ed was removed.*Ada left.*Bo is now the host.*Di was removed.*Bo took", log)


async def test_a_latecomers_request_follows_the_board_into_the_next_leg(world):
    people = ada, _, _ = await world.race(3, ["easy"], start=SPREAD)
    late = world.person("Late")
    await late.command("join")
    while not [message for message in world.messages() if "### Leg 1" in message.text]:
        await on_turn(world, people).tap("Roll")
    [request] = [message for message in world.messages() if "would like" in message.text]
    assert request.id > world.board().id and not request.pings
    await ada.tap("Dune’s seat", request)
    assert (await world.table()).seat_of(late.id) == 3


async def test_someone_who_misses_two_turns_is_told_once_until_they_return(world):
    def told():
        return [message.pings for message in world.messages() if "Tap the board to return" in message.text]

    ada, bo, cy = await world.race()
    for wait in (180, 180, 0, 0):
        await world.wait(wait)
        await bo.tap("Blue" if wait else "Green")
        await cy.tap("Yellow" if wait else "Purple")
    assert told() == [{ada.id}]
    await ada.tap("My hand")
    assert not told()


async def test_the_reward_dm_has_a_deadline_and_loses_its_buttons_once_the_leg_is_settled(world):
    _, bo, *_ = await choosing_rewards(world)
    assert f"<t:{round(world.now) + 30}:R>" in bo.dms[-1].text and "rolls" in bo.dms[-1].text
    await world.wait(30)
    assert (bo.dms[-1].text, bo.dms[-1].labels) == ("You copy 1 coin.", ["Back to the game"])


async def test_the_roll_command_says_what_came_up(world):
    ada, *_ = await world.race(start=SPREAD)
    world.dice.load("blue 3")
    assert "Blue moves 3 spaces to 7" in (await ada.command("roll")).text


async def test_the_invitation_to_a_thread_that_was_ended_names_it(world):
    ada = world.person("Ada")
    await ada.command("new", thread=True)
    [thread] = world.threads()
    await ada.at(thread).tap("End the game", await ada.at(thread).command("end"))
    assert world.messages()[0].text.startswith(f"🐪 The game in <#{thread.id}>:")


async def test_a_tap_that_crossed_a_roll_does_not_cut_it_short(animated):
    people = await animated.race(start=SPREAD)
    before = animated.board()
    await roll(animated, people, "red 3")
    await animated.person("Fan").tap("My hand", before)
    assert list(animated.board().files) == ["board.gif"]


async def test_a_legs_last_roll_plays_at_the_foot_of_a_busy_channel(animated):
    world = animated
    people = await world.race(start=SPREAD)
    await roll(world, people, *QUIET_LEG[:-1])
    for _ in range(6):
        chat = await people[0].actor.send(world.channel, "Go on!")
    await roll(world, people, QUIET_LEG[-1])
    [receipt] = (message for message in world.messages() if message.files)
    assert receipt.id > chat.id and "### Leg 1" in receipt.text and ".gif" in "".join(receipt.files)


async def test_neither_the_roll_command_nor_the_log_is_ahead_of_the_finish(animated):
    ada = await about_to_finish(animated)
    animated.dice.load("red 1")
    assert "when the leg ends" not in (await ada.command("roll")).text
    assert "wins" not in (await ada.command("log")).text
    await animated.wait(12)
    assert "wins" in (await ada.command("log")).text


async def test_a_replay_that_cannot_be_attached_keeps_its_one_share(world):
    ada, *_ = await finished_race(world)
    replay = await ada.tap("Replay", world.said("🏆"))
    await world.deny("attach_files")
    assert "Attach Files" in (await ada.tap("Share", replay)).text
    assert not any("The race again" in message.text for message in world.messages())
    assert "Share" in " ".join((await ada.tap("Replay", world.said("🏆"))).labels).split()


async def test_requests_for_seats_do_not_bury_the_board(world):
    ada, *_ = await world.race(3, ["easy"], start=SPREAD)
    for number in range(5):
        await world.person(f"Latecomer {number}").command("join")
    board = world.board().id
    await ada.tap("Red")
    assert world.board().id == board


async def test_the_notice_that_someone_is_away_goes_with_the_game(world):
    _, bo, cy = await world.race()
    for _ in range(2):
        await world.wait(180)
        await bo.tap("Blue")
        await cy.tap("Yellow")
    assert world.said("Tap the board to return")
    await bo.tap("End the game", await bo.command("end"))
    assert not any("Tap the board to return" in message.text for message in world.messages())
