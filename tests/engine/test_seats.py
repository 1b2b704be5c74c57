"""People who leave, are kicked or come late."""

import pytest

from bot.engine.limits import DAY
from bot.game.moves import Shake
from tests.cogs.playing import ON_THE_LINE, QUIET_LEG, SPREAD, roll
from tests.faults.watching import saved_moves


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
    assert "`1` Ada 🚪 left" in world.board().text, "someone who chose to leave may still watch"
    await bo.tap("Purple")
    await cy.tap("Purple")
    assert "Ada (by stand-in)" in world.board().text and world.board().mentions == {bo.id}
    assert "The seat is yours" in (await ada.command("join")).text
    hand = (await ada.command("hand")).text
    assert "Yellow 5" in hand and "Green to win" in hand
    await bo.tap("Yellow")
    await cy.tap("Yellow")
    assert world.board().mentions == {ada.id}


async def test_leaving_on_turn_holds_nobody_up_and_passes_the_host_on(world):
    ada, bo, cy = await world.race()
    await ada.command("leave")
    assert saved_moves(world) == 1 and world.board().mentions == {bo.id}
    assert "Ada left." in world.board().text and "Bo is now the host." in world.board().text
    assert world.said("You are now the host").pings == {bo.id}
    assert "Only the host" in (await cy.command("pause")).text
    assert "is paused" in (await bo.command("pause")).text


async def test_a_kicked_player_has_no_way_back(world):
    ada, bo, cy = await ada_has_a_ticket_and_a_bet(world)
    assert "Only the host" in (await cy.command("kick", player="Bo")).text
    await ada.command("kick", player="Bo")
    assert world.board().mentions == {cy.id} and "🟪P 5" in world.board().text.split("`2`")[1].split("\n")[0]
    await world.wait(1)
    for answer in (await bo.command("join"), await bo.tap("Roll"), await bo.command("resume")):
        assert "You were removed" in answer.text
    assert "Bo 🚫 removed" in world.board().text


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
    assert "Ada 🚪 left" in world.board().text and "**Bo** (host)" in world.board().text
    assert "🃏 1" in world.board().text and world.board().mentions == {bo.id}


async def test_leaving_the_server_is_noticed_with_the_clock_off_too(world):
    ada, bo, _ = await world.race(pace="off")
    await world.happens("remove_member", world.server.id, ada.id)
    await world.wait(3 * DAY)
    await bo.tap("Resume")
    assert "Ada (by stand-in)" in world.board().text and world.board().mentions == {bo.id}


async def test_with_the_clock_off_someone_absent_cannot_leave_the_rest_stuck(world):
    ada, _, cy = await world.race(pace="off")
    await ada.tap("Red")
    await world.wait(3 * DAY)
    await cy.tap("Resume")
    assert world.board().mentions == {cy.id} and "Bo 💤 away" in world.board().text


@pytest.mark.parametrize("reposter", [0, 1])
async def test_with_the_clock_off_reposting_the_board_does_not_keep_a_host_who_stalls(world, reposter):
    ada, bo, _ = people = await world.race(pace="off")
    await world.wait(2 * DAY)
    await people[reposter].command("board")
    await world.wait(DAY)
    await ada.tap("Resume")
    assert "The pace is now Live" in (await bo.command("pace", pace="live")).text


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
    request = world.said("🚪.*Late")
    await later.command("join")
    assert request.pings == {ada.id}
    assert "Only the host" in (await late.tap("Dune", request)).text
    await ada.tap("Dune", request)
    assert "already been answered" in (await ada.tap("Dune", request)).text
    assert world.said("You’re in").pings == {late.id} and world.said("no seat for you").pings == {later.id}
    assert "Late took over" in world.board().text and not any(
        "would like" in m.text for m in world.messages()
    )
    await ada.tap("Red")
    await bo.tap("Red")
    assert world.board().mentions == {late.id} and "Later" not in world.board().text
    assert "no computer’s seat" in (await later.command("join")).text


async def test_a_request_follows_the_host_and_can_be_repeated_and_withdrawn(world):
    ada, bo = await world.race(2, ["easy"], pace="off")
    late = world.person("Late")

    def requests():
        return [message for message in world.messages() if "would like" in message.text]

    await late.command("join")
    await ada.command("leave")
    [first] = requests()
    assert first.pings == {bo.id}
    await late.command("join")
    [second] = requests()
    await late.command("join")
    [third] = requests()
    assert first.id < second.id < third.id and not third.pings, "no move has been made since"
    await late.tap("Withdraw", await late.tap("More"))
    assert not requests()
    await late.command("join")
    await bo.tap("End the game", await bo.command("end"))
    assert not requests()


async def test_old_lines_keep_their_author_when_a_seat_is_taken_over(world):
    ada, bo = await world.race(2, ["easy"], start=SPREAD)
    await ada.tap("Red")
    await bo.tap("Red")
    [line] = [line for line in world.board().text.splitlines() if "Dune" in line and "`" not in line]
    gus = world.person("Gus")
    await gus.command("join")
    await ada.tap("Dune", world.said("would like"))
    assert line in world.board().text and line.split(" ", 1)[1] in (await gus.command("log")).text


async def test_a_receipt_says_when_a_stand_in_rolled(world, monkeypatch):
    people = await world.race(start=SPREAD)
    await roll(world, people, *QUIET_LEG[:4])
    monkeypatch.setattr("bot.engine.timers.timeouts.choose", lambda view, seat, *_, **__: Shake(seat))
    await world.wait(180)
    assert "Bo (by stand-in) rolled" in world.said("### Leg 1").text


async def test_someone_who_left_is_seated_again_only_by_a_move_that_is_accepted(world):
    _, bo, _ = await world.race()
    await bo.command("leave")
    for label in ("Roll", "Tile"):
        assert "isn’t your turn" in (await bo.tap(label)).text
    assert "Bo 🚪 left" in world.board().text


@pytest.mark.parametrize(("typed", "asks"), [("b", True), ("ben", False), ("2", False), ("2. Ben", False)])
async def test_a_kick_is_confirmed_unless_given_a_whole_name_or_seat(world, typed, asks):
    ada, ben, _ = await world.lobby(["Ada", "Ben", "Cy"])
    answer = await ada.command("kick", player=typed)
    if asks:
        assert "Remove Ben?" in answer.text and "` Ben" in world.board().text
        answer = await ada.tap("Remove Ben", answer)
    assert "Ben is out" in answer.text and "Ben was removed" in world.board().text
    assert world.said("You were removed").pings == {ben.id}
    assert "You were removed" in (await ben.tap("Join")).text


async def test_someone_removed_cannot_call_the_rematch_and_has_no_seat_in_it(world):
    ada, bo, cy = await world.race(start=ON_THE_LINE)
    await ada.command("kick", player="Cy")
    await roll(world, [ada, bo], "red 1")
    assert "You were removed" in (await cy.tap("Rematch", world.said("🏆"))).text
    await bo.tap("Rematch", world.said("🏆"))
    assert "Cy" not in world.board().text


async def test_forgetting_reaches_someone_who_is_only_in_a_lobbys_log(world):
    ada, gone, _ = await world.lobby(["Ada", "Zebedee", "Cy"])
    await ada.command("kick", player="Zebedee")
    await gone.tap("Forget me", await gone.command("forget"))
    on_disk = b"".join(file.read_bytes() for file in world.path.parent.glob("camelup.db*"))
    assert b"Zebedee" not in on_disk and str(gone.id).encode() not in on_disk


async def test_a_latecomer_is_turned_down_when_everyone_has_gone(world):
    people = await world.race(2, ["easy"])
    late = world.person("Late")
    await late.command("join")
    for person in people:
        await person.command("leave")
    assert world.said("no seat for you").pings == {late.id} and "would like" not in str(world.messages())


async def test_forgetting_reaches_a_latecomer_at_a_blocked_table(world):
    await world.race(2, ["easy"])
    late = world.person("Late")
    await late.command("join")
    await world.deny("send_messages")
    await late.tap("Forget me", await late.command("forget"))
    assert not any(
        str(late.id).encode() in file.read_bytes() for file in world.path.parent.glob("camelup.db*")
    )
    await world.deny()
    assert "would like" not in str(world.messages())
