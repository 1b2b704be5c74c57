"""Games that a release saved carry on, by commands and by the buttons that it posted.

A test that names no release is of 1.0.0. What only 2.0.0 had is in the next file.
"""

import json
import re

import pytest

from cogs.commands.taps import ROUTES
from tests.cogs.playing import seated
from tests.released.opening import HERE, open_released

DAY = 86400
VERBS = """
    join leave start computer no_computer allow_odds roll ticket tile_panel tile bet_panel bet_check bet
    partner_panel partner copy_panel copy always_best hand hint help menu board pace pause resume kick admit
    end_check end rematch record review stats leaderboard forget cancel
"""
TROUBLES = sorted(file.stem for file in HERE.glob("1.0.0/trouble_*.json"))


@pytest.fixture(params=["1.0.0", "2.0.0"])
def release(request):
    return request.param


async def game(world):
    return (await world.table()).game


def mentioned(world):
    return {user for message in world.messages() for user in message.mentions}


async def test_a_lobby_keeps_its_seats_and_options(world, release):
    old = await open_released(world, "lobby", release)
    await world.person("Cy").tap("Join", old.message("join"))
    await old.ada.tap("Start", old.message("start"))
    table = await world.table()
    assert [seat.level or seat.name for seat in table.seats] == ["Ada", "Bo", "easy", "Cy"]
    assert table.options.pace == "slow" and table.odds and table.game.coins == (3, 3, 3, 3)


async def test_a_race_keeps_its_secret_and_is_played_to_the_right_payout(world):
    old = await open_released(world, "race")
    assert re.search("Green.* to win", (await old.ada.tap("My hand", old.message("hand"))).text)
    assert not re.search("Green.* to win", (await old.di.tap("My hand", old.message("hand"))).text)
    assert (await game(world)).tiles == {10: "boo"}

    # Bo had left and Cy was kicked, so stand-ins play on to Di. Ed holds what was a computer's seat.
    await old.ada.tap("Yellow", old.message("ticket"))
    await world.wait(1)
    assert (await game(world)).turn == 3
    await old.cy.command("join")
    await old.bo.command("join")
    assert [seat.playing for seat in (await world.table()).seats] == [True, True, False, True, True]
    for person in old.bo, old.di, old.ed:
        await person.command("leave")
    while not (now := await game(world)).over:
        await (old.ada.command("roll") if now.turn == 0 else world.wait(1))
    record = json.loads(*(await old.ada.command("record")).files.values())
    assert record["players"] == ["Ada", "Bo", "Cy", "Di", "Ed"]
    assert {"seat": 0, "pile": "winner", "camel": "green"}.items() <= record["moves"][0].items()
    assert len(record["moves"]) == now.moves_played
    rated = (await old.ada.command("leaderboard")).text
    assert [name in rated for name in record["players"]] == [True, True, False, True, False]


async def test_the_private_panels_of_a_race_still_work(world):
    old = await open_released(world, "race")
    await old.ada.tap("Not this time", old.message("admit"))
    assert not (await world.table()).latecomers
    await old.ada.pick("Slow", old.message("pace"), "Change the pace")
    assert (await world.table()).options.pace == "slow"
    panel = old.message("tile")
    [cheer] = [c["placeholder"] for c in panel.controls if c["custom_id"].endswith("cheer")]
    [seven] = [label for label, value in panel.options(cheer).items() if value == "7"]
    await old.ada.pick(seven, panel, cheer)
    assert (await game(world)).tile_owners[7] == 0


async def test_a_turn_keeps_the_time_that_it_had_left(world):
    await open_released(world, "race", down_for=30 * DAY)
    await world.wait(170)
    assert (await game(world)).moves_played == 5
    await world.wait(45)
    assert (await game(world)).moves_played > 5


async def test_a_rematch_lobby_starts_with_the_same_people(world, release):
    old = await open_released(world, "rematch", release)
    await old.ada.tap("Start", old.message("start"))
    await old.ada.command("ticket", camel="red")
    table = await world.table()
    assert (table.id, seated(table), table.game.turn) == (2, ("Ada", "Bo", "Cy"), 1)
    assert json.loads(*(await old.bo.tap("Record", old.message("record"))).files.values())["moves"]


async def test_a_pause_holds_until_it_is_resumed(world, release):
    old = await open_released(world, "pause", release)
    await world.wait(DAY)
    assert (await game(world)).moves_played == 1
    await old.bo.tap("Resume", old.message("resume"))
    await old.bo.command("ticket", camel="red")
    assert [[ticket.value for ticket in p.tickets] for p in (await game(world)).players] == [[5], [3], []]


async def test_rewards_are_chosen_from_the_dm_and_from_the_board(world, release):
    old = await open_released(world, "reward", release)
    await old.bo.tap("Take 5", old.message("copy", dm=old.bo))
    await old.ada.tap("Take nothing", await old.ada.tap("Choose my reward", old.message("copy_panel")))
    now = await game(world)
    assert (now.leg, now.coins) == (2, (9, 9, 2, 4, 4, 4))


async def test_a_receipt_that_was_due_is_posted_once(world, release):
    old = await open_released(world, "leg_settled", release)
    await world.restart()
    assert len([message for message in world.messages() if "Red ticket +5" in message.text]) == 1
    await old.cy.tap("Roll", old.message("roll"))
    await old.ada.command("ticket", camel="blue")
    now = await game(world)
    assert (now.leg, now.turn, now.coins, now.moves_played) == (2, 1, (9, 5, 5), 7)


async def test_a_partner_who_was_yet_to_be_told_is_told(world, release):
    old = await open_released(world, "partnered", release)
    [told] = old.bo.dms
    assert "Ada" in told.text and not old.ada.dms
    await old.bo.command("ticket", camel="red")
    now = await game(world)
    assert (now.turn, now.players[0].partner) == (2, 1)


async def test_reward_prompts_that_were_due_are_sent(world, release):
    old = await open_released(world, "copy_prompt", release)
    await old.bo.tap("Take 5", old.bo.dms[-1])
    await old.ada.tap("Take 1", old.ada.dms[-1])
    assert (await game(world)).coins == (10, 9, 2, 4, 4, 4)


async def test_a_latecomers_request_that_was_due_reaches_the_host(world, release):
    old = await open_released(world, "knock", release)
    [request] = [m for m in world.messages() if any("admit:" in c["custom_id"] for c in m.controls)]
    assert request.mentions == {old.ada.id}
    await old.ada.tap(request.labels[0], request)
    assert [seat.user for seat in (await world.table()).seats] == [old.ada.id, old.bo.id, old.cy.id]


@pytest.mark.parametrize("trouble", TROUBLES)
async def test_a_game_whose_board_was_held_up_carries_on(world, trouble, release):
    old = await open_released(world, trouble, release)
    await old.bo.command("board")
    assert old.bo.id in mentioned(world)
    await old.bo.tap("Red", world.newest_board(world.channel))
    assert [[ticket.value for ticket in p.tickets] for p in (await game(world)).players] == [[5], [3], []]


@pytest.mark.parametrize("trouble", ["trouble_no_answer", "trouble_outage", "trouble_fault"])
async def test_a_board_that_was_to_be_tried_again_is(world, trouble, release):
    old = await open_released(world, trouble, release)
    await world.wait(30)
    assert old.bo.id in mentioned(world) and (await game(world)).moves_played == 1


@pytest.mark.parametrize("name", ["recap_due", "finished"])
async def test_a_finished_game_posts_no_recap_and_counts_once(world, name):
    old = await open_released(world, name)
    await world.wait(3600)
    await world.restart()
    files = [file for message in world.messages() for file in message.files]
    assert (files.count("replay.gif"), files.count("chances.png")) == (0, 0)
    ratings = (await old.cy.command("leaderboard")).text
    assert re.search(r"Ada.*1,?130.*\n.*Bo.*976.*\n.*Cy.*976", ratings)
    stats = (await old.bo.command("stats")).text
    assert re.search(r"\b1 game\b", stats) and "4.0" in stats and re.search(r"Luck\D*\+1\.0", stats)
    assert (await old.ada.tap("My review", old.message("review"))).private
    await old.ada.tap("Rematch", old.message("rematch"))
    assert seated(await world.table()) == ("Ada", "Bo", "Cy") and not await game(world)


async def test_an_ended_game_stays_ended_and_leaves_its_channel_free(world, release):
    old = await open_released(world, "ended", release)
    assert (await world.table()).phase == "ended"
    assert [message.id for message in world.messages()] == [m.id for _, m in old.messages if not m.private]
    await old.bo.command("new")
    assert (await world.table()).id == 2


async def test_forgetting_reaches_into_a_released_database(world, release):
    old = await open_released(world, "finished", release)
    await old.cy.tap("Forget me", await old.cy.command("forget"))
    # The copy that is kept before an upgrade is the owner's to delete, as the privacy page says.
    files = [file.read_bytes() for file in world.path.parent.iterdir() if file.suffix != ".backup"]
    assert not any(str(old.cy.id).encode() in file or b'"Cy"' in file for file in files)
    assert "Cy" not in (await old.ada.command("leaderboard")).text


def test_every_released_verb_is_still_routed():
    assert set(VERBS.split()) <= ROUTES.keys()
