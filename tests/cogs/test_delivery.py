"""The board stays put, one line calls the next person, and private messages don't pile up."""

import asyncio
import gc
from collections import Counter
from unittest.mock import patch

import discord
import pytest

from bot.engine.limits import HOUR
from tests.cogs.playing import QUIET_LEG, SPREAD, finished_race, roll
from tests.faults.watching import EDIT, SEND, saved_moves, time_left, watching
from tests.sim import refusal, simulate

LIMITED = r"\w+ /(?!interactions|webhooks).*"
"""The requests that count against Discord's global limit."""


async def test_moves_by_buttons_spend_the_budget_only_on_calls(world):
    ada, bo, cy, di, ed = people = await world.race(5, ["easy"], start=SPREAD)
    await ada.tap("Purple")
    board = world.board()
    with watching(world, rf"\w+ /channels/{world.channel.id}.*|\w+ /guilds.*") as limited:
        await bo.pick("Space 9", await bo.tap("Tile"), "Boo")
        await cy.tap("Confirm", await cy.tap("Red wins", await cy.tap("Finish bet")))
        await di.pick("Ada", await di.tap("Partner"))
        await ed.tap("Red")
    assert [request.method for request in limited] == ["DELETE", "POST"] * 4
    assert saved_moves(world) == 6 and world.board().id == board.id
    assert not any(message.controls for person in people for message in person.private), (
        "a panel goes once its move is made"
    )
    assert not bo.private


async def test_a_whole_race_against_computers_needs_the_channel_only_for_new_boards(world):
    with watching(world, LIMITED) as limited:
        [ada] = await world.lobby(1)
        await ada.tap("Easy", await ada.tap("Start"))
        while world.boards():
            await ada.tap("Roll")
    methods, posted = Counter(request.method for request in limited), len(world.messages())
    assert methods["POST"] == posted and methods.keys() == {"POST", "PATCH"}
    assert methods["PATCH"] <= 2 * posted, "only the computers' moves on a board that Ada hasn't tapped yet"


async def test_a_legs_end_turns_the_board_into_the_receipt(world):
    people = await world.race(start=SPREAD)
    old = world.board()
    with watching(world, LIMITED) as limited:
        await roll(world, people, *QUIET_LEG)
    assert [r.method for r in limited if r.files or r.method not in ("POST", "DELETE")] == ["POST"]
    receipt, board, _ = world.messages()
    assert receipt.id == old.id and not receipt.controls and board.is_board
    await world.wait(1)
    assert "already been played" in (await people[0].tap("Roll", old)).text
    assert world.said("### Leg 1").id == old.id, "a late tap doesn't take it for an old board"


@pytest.mark.parametrize(("messages", "moves"), [(4, False), (5, True)])
async def test_a_buried_board_is_posted_anew_with_the_next_move(world, messages, moves):
    ada, bo, _ = await world.race()
    old = world.board()
    for _ in range(messages):
        await bo.actor.send(world.channel, "hello")
    await ada.tap("Red")
    assert (world.board().id != old.id) == moves == world.messages()[-2].is_board


async def test_a_board_an_hour_old_is_posted_anew_and_the_new_one_is_edited(world):
    ada, bo, _ = await world.race(pace="slow")
    old = world.board()
    await world.wait(HOUR)
    with watching(world, rf"PATCH /channels/.*/{old.id}") as edits:
        await ada.tap("Red")
    new, call = world.messages()
    assert not edits and call.pings == {bo.id}
    await bo.tap("Red")
    assert old.id < new.id == world.board().id


async def test_a_movers_second_tap_within_a_second_is_ignored(world):
    ada, *_ = await world.race()
    old = world.board()
    assert await world.together(ada.tapping("Red"), ada.tapping("Red")) == [None, None]
    await world.wait(0.5)
    assert await ada.tap("Roll") is None and saved_moves(world) == 1
    await world.wait(1)
    assert "already been played" in (await ada.tap("Red", old)).text


async def test_my_next_private_message_replaces_my_last(world):
    ada, bo, _ = await world.race()
    await bo.tap("My hand")
    for look in (ada.tap("Help"), ada.command("hand"), ada.tap("Tile"), ada.command("/help"), ada.tap("Log")):
        last = await look
        assert [message.id for message in ada.private] == [last.id]
    assert len(bo.private) == 1


async def test_my_panel_or_my_look_goes_when_i_move(world):
    ada, bo, _ = await world.race()
    await ada.tap("Tile")
    await ada.tap("Red")
    await bo.tap("Log")
    await bo.tap("Red")
    assert (len(ada.private), len(bo.private)) == (0, 0)


@pytest.mark.parametrize("look", ["My hand", "Help", "Log", "More", "Tile", "/hand"])
async def test_looks_do_not_wait_behind_a_stalled_post(world, look):
    ada, bo, _ = await world.race()
    board = world.board()
    async with world.holding("PATCH /channels/.*") as held:
        ada.commanding("roll")
        await world.until(lambda: held)
        bo.commanding(look[1:]) if look.startswith("/") else bo.tapping(look, board)
        await world.until(lambda: bo.private)
    await world.wait()
    assert world.board().mentions == {bo.id}


async def test_few_pictures_wait_for_the_budget_and_a_tap_waits_for_none_of_them(tmp_path, monkeypatch):
    monkeypatch.setattr("cogs.transport.messenger.DRAWN_AHEAD", 2)
    async with simulate(tmp_path / "camelup.db") as world:
        ada, *_ = await world.race()
        channels = [world.server.create_text_channel(f"other-{n}") for n in range(4)]
        hosts = [(await world.race(channel=channel))[0] for channel in channels]
        before = [world.board(channel).id for channel in channels]
        async with world.holding(rf"POST /channels/(?!{world.channel.id}).*") as held:
            commands = [host.commanding("board") for host in hosts]
            await world.until(lambda: len(held) == 2)
            ada.tapping("Red")
            await world.until(lambda: "Red · 3" in world.board().labels)
            assert len(held) == 2
        await world.together(*commands)
        assert all(world.board(channel).id > old for channel, old in zip(channels, before, strict=True))


async def test_a_move_leaves_no_message_for_the_garbage_collector(world):
    """Under load those would fill the memory, and each collection would stall every table."""
    ada, *_ = await world.race()

    def held():
        return sum(type(each) in (discord.Message, discord.ui.Button) for each in gc.get_objects())

    gc.collect()
    gc.disable()
    try:
        await ada.tap("Red")
        before = held()
        gc.collect()
        assert held() == before
    finally:
        gc.enable()


async def test_a_tap_that_is_undecided_after_a_second_is_deferred_privately(world):
    ada, bo, _ = await world.race()
    board = world.board()
    identify = world.services.engine.people.identify

    async def slowly(*who):
        await asyncio.sleep(130)
        return await identify(*who)

    with patch.object(world.services.engine.people, "identify", slowly):
        ada.tapping("Red")
        await world.wait(1.1)
    thinking = ada.private[-1]
    await world.wait(150)
    assert not thinking.text and thinking.id not in [message.id for message in ada.private]
    assert world.board().id == board.id and world.board().mentions == {bo.id}


async def test_a_call_that_could_not_be_deleted_before_a_restart_goes_before_the_next(world):
    ada, bo = await world.race(2, ["easy"], start=SPREAD)
    await ada.tap("Red")
    world.fail("DELETE", "/channels/*/messages/*", times=None)
    await bo.tap("Red")
    world.mend()
    await world.restart()
    await world.wait(30)
    assert [call.pings for call in world.calls()] == [{ada.id}]


async def test_an_alert_that_a_move_overtakes_is_still_posted_and_goes_with_the_next(world):
    ada, bo, cy, di = await world.race(4, start=SPREAD)
    await ada.tap("Red")
    async with world.holding("PATCH .*") as held:
        presses = [bo.tapping("Blue")]
        await world.until(lambda: held)
        presses.append(ada.commanding("leave"))
        await world.until(lambda: presses[-1][1].responded)
        presses.append(cy.commanding("ticket", camel="green"))
        await world.until(lambda: presses[-1][1].responded)
    await world.together(*presses)
    assert world.said("You are now the host").pings == {bo.id}
    await di.tap("Yellow")
    assert not [message for message in world.messages() if "You are now the host" in message.text]


def slow_deletions(world):
    async def delay(method, path):
        if method == "DELETE" and path.startswith("/channels"):
            await asyncio.sleep(19)

    world.on_request = delay


async def test_the_board_after_an_animation_does_not_wait_for_a_call(world):
    world.animated = True
    people = await world.race(start=SPREAD)
    await roll(world, people, *QUIET_LEG[:3])
    slow_deletions(world)
    for person, die in zip(people, QUIET_LEG[3:], strict=False):
        world.dice.load(die)
        person.tapping("Roll")
        await world.wait(3)
    boards = world.boards()
    await world.wait(60)
    assert [board.mentions for board in boards] == [call.pings for call in world.calls()] == [{people[2].id}]


async def test_a_boards_next_try_does_not_wait_for_a_call(world):
    ada, bo, cy = await world.race(start=SPREAD)
    slow_deletions(world)
    ada.tapping("Red")
    await world.wait(2)
    with watching(world, EDIT, refusal(503)):
        bo.tapping("Red")
        await world.wait(1)
    await world.wait(11)
    board = world.board()
    await world.wait(60)
    assert [board.mentions] == [call.pings for call in world.calls()] == [{cy.id}]


@pytest.mark.parametrize("fault", [None, refusal(403, 50013)])
async def test_later_boards_do_not_delete_the_last_call_again(world, fault):
    ada, bo = await world.race(2, ["easy"], start=SPREAD)
    with watching(world, "DELETE /channels.*", fault) as deletions:
        await bo.command("leave")
        deletions.clear()
        await world.wait(100)
        await ada.tap("Red")
    assert saved_moves(world) == 3 and not deletions


async def test_a_closed_request_that_is_tapped_goes_after_an_outage(world):
    ada, _ = await world.race(2, ["easy"])
    cy = world.person("Cy")
    await cy.command("join")
    with watching(world, "DELETE .*", refusal(403, 50013)):
        await cy.command("leave")
    with watching(world, "DELETE .*", refusal(503)):
        await ada.tap("Not this time", world.said("would like"))
    await world.wait(60)
    assert "would like" not in str(world.messages())


@pytest.mark.parametrize("failing", [EDIT, SEND])
async def test_a_call_comes_back_if_an_outage_stops_the_reminder_that_it_made_way_for(world, failing):
    ada, *_ = await world.race()
    timing = (await world.table()).timing
    await world.wait(time_left(world) - timing.reminder - 1)
    with watching(world, failing, refusal(503)) as failed:
        await world.wait(2)
    await world.wait(10)
    assert failed and [call.pings for call in world.calls()] == [{ada.id}] and time_left(world) > 170


async def test_a_replay_that_hangs_leaves_the_rematchs_board_alone(world):
    people = ada, bo, _ = await finished_race(world)
    result = world.said("🏆")
    replay = await bo.tap("Replay", result)
    with watching(world, "POST /channels/.*/messages", TimeoutError()):
        await bo.tap("Share", replay)
    await ada.tap("Rematch", result)
    await ada.tap("Start")
    await roll(world, people, *QUIET_LEG)
    before = [message.id for message in world.messages()]
    await world.restart()
    await world.wait(20)
    assert [message.id for message in world.messages()] == before and "Leg 2 begins" in world.board().text
