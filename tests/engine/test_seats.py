"""People who leave, are kicked or come late."""

import pytest

from bot.engine.limits import DAY, LATECOMERS_PER_TABLE
from tests.cogs.playing import SPREAD
from tests.faults.watching import choosing_rewards, saved_moves


async def ada_has_a_ticket_and_a_bet(world):
    ada, bo, cy = await world.race(start=SPREAD)
    await ada.command("bet", pile="winner", camel="green")
    await bo.tap("Purple")
    await cy.tap("Purple")
    await ada.tap("Yellow")
    return ada, bo, cy


async def test_a_stand_in_keeps_a_leavers_place_tickets_and_bets_until_they_return(world):
    ada, bo, cy = await ada_has_a_ticket_and_a_bet(world)
    await ada.command("leave")
    await ada.tap("My hand")
    assert "`1` Ada 💤 stand-in" in world.board().text, "someone who chose to leave may still watch"
    await bo.tap("Purple")
    await cy.tap("Purple")
    assert "Ada’s stand-in" in world.board().text and world.board().mentions == {bo.id}
    assert "Welcome back" in (await ada.command("join")).text
    hand = (await ada.command("hand")).text
    assert "Yellow 5" in hand and "Green to win" in hand
    await bo.tap("Yellow")
    await cy.tap("Yellow")
    assert world.board().mentions == {ada.id}


async def test_leaving_on_turn_holds_nobody_up_and_passes_the_host_on(world):
    ada, bo, cy = await world.race()
    await ada.command("leave")
    assert saved_moves(world) == 1 and world.board().mentions == {bo.id}
    assert "Only the host" in (await cy.command("pause")).text
    assert "is paused" in (await bo.command("pause")).text


async def test_leaving_while_awaited_for_a_reward_holds_nobody_up(world):
    ada, bo, *_ = await choosing_rewards(world)
    await bo.tap("Take 1", bo.dms[-1])
    await ada.command("leave")
    assert "copied from Bo +5" in world.said("Leg 1:").text


async def test_a_kicked_player_has_no_way_back(world):
    ada, bo, cy = await ada_has_a_ticket_and_a_bet(world)
    assert "Only the host" in (await cy.command("kick", player="Bo")).text
    await ada.command("kick", player="Bo")
    assert (
        world.board().mentions == {cy.id} and "Purple 5" in world.board().text.split("`2`")[1].split("\n")[0]
    )
    for answer in (await bo.command("join"), await bo.tap("Roll"), await bo.command("resume")):
        assert "You were removed" in answer.text
    assert "Bo 💤 stand-in" in world.board().text


async def test_a_moderator_can_kick_the_host(world):
    await world.race()
    await world.person("Mod", permissions={"manage_messages": True}).command("kick", player="Ada")
    assert "**Bo** (host)" in world.board().text


async def test_someone_who_left_the_server_is_waited_for_only_once(world):
    ada, bo, cy = await ada_has_a_ticket_and_a_bet(world)
    await world.happens("remove_member", world.server.id, ada.id)
    await bo.tap("Purple")
    await cy.tap("Purple")
    await world.wait(180)
    assert "Ada 💤 stand-in" in world.board().text and "**Bo** (host)" in world.board().text
    assert "🃏 1" in world.board().text and world.board().mentions == {bo.id}


async def test_leaving_the_server_is_noticed_with_the_clock_off_too(world):
    ada, bo, _ = await world.race(pace="off")
    await world.happens("remove_member", world.server.id, ada.id)
    await world.wait(3 * DAY)
    await bo.tap("Resume")
    assert "Ada’s stand-in" in world.board().text and world.board().mentions == {bo.id}


async def test_with_the_clock_off_an_absent_host_cannot_leave_the_rest_stuck(world):
    ada, _, cy = await world.race(pace="off")
    await ada.tap("Red")
    await world.wait(3 * DAY)
    await cy.tap("Resume")
    await cy.command("kick", player="Bo")
    assert world.board().mentions == {cy.id}


@pytest.mark.parametrize("reposter", [0, 1])
async def test_with_the_clock_off_reposting_the_board_does_not_keep_a_host_who_stalls(world, reposter):
    ada, bo, _ = people = await world.race(pace="off")
    await world.wait(2 * DAY)
    await people[reposter].command("board")
    await world.wait(DAY)
    await ada.tap("Resume")
    assert "The pace is live" in (await bo.command("pace", pace="live")).text


async def test_a_lobby_passes_its_host_on_and_closes_when_empty(world):
    ada, bo = await world.lobby(2, ["easy"])
    await ada.tap("Leave")
    assert "Bo (host)" in world.board().text
    await bo.tap("Leave")
    assert world.said("everyone left") and not world.boards()
    assert "lobby is open" in (await ada.command("new")).text


async def test_a_latecomer_takes_a_computers_seat_if_the_host_agrees(world):
    ada, bo = await world.race(2, ["easy"])
    late, later = world.person("Late"), world.person("Later")
    await late.command("join")
    knock = world.said("🚪.*Late")
    await later.command("join")
    second_knock = world.said("🚪.*Later")
    assert knock.mentions == {ada.id}
    assert "already asked" in (await late.command("join")).text
    assert "Only the host" in (await late.tap("Dune", knock)).text
    await ada.tap("Dune", knock)
    assert "already been answered" in (await ada.tap("Dune", knock)).text
    assert "has taken that seat" in (await ada.tap("Dune", second_knock)).text
    await ada.tap("Not this time", second_knock)
    await ada.tap("Red")
    await bo.tap("Red")
    assert world.board().mentions == {late.id} and "Later" not in world.board().text
    assert "no computer's seat" in (await later.command("join")).text


async def test_only_so_many_latecomers_can_ping_the_host(world):
    await world.race(2, ["easy"])
    answers = [await world.person(f"Late {n}").command("join") for n in range(LATECOMERS_PER_TABLE + 1)]
    assert "already waiting" in answers[-1].text
    assert sum("🚪" in message.text for message in world.messages()) == LATECOMERS_PER_TABLE
