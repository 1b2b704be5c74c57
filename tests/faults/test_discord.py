"""Discord fails. The game carries on, or waits, names what is missing, and resumes once it is back."""

import asyncio

import aiohttp
import pytest

from bot.engine.limits import BOARD_DELETIONS, DAY, HOUR, MINUTE
from tests.cogs.playing import ON_THE_LINE, QUIET_LEG, SPREAD, about_to_finish, roll
from tests.faults.watching import (
    ACKNOWLEDGE,
    EDIT,
    SEND,
    choosing_rewards,
    rows,
    saved_moves,
    time_left,
    watching,
)
from tests.sim import refusal

FAULTS = {
    "503": {"fault": refusal(503)},
    "timeout": {"fault": TimeoutError()},
    "timeout after taking effect": {"fault": TimeoutError(), "after_effect": True},
    "lost connection": {"fault": aiohttp.ServerDisconnectedError()},
}
EXPIRED = {"fault": refusal(401, 50027)}
THROUGH_A_TOKEN = r"\w+ /(interactions|webhooks)/.*"


# Each sets a scene, and returns a step that makes requests and what the newest board then says.


async def a_tap(world, ada, bo, cy):
    return lambda: world.together(ada.tapping("Red")), "Ada took the Red"


async def a_command(world, ada, bo, cy):
    return lambda: world.together(ada.commanding("ticket", camel="red")), "Ada took the Red"


async def a_panel(world, ada, bo, cy):
    panel = await ada.tap("Tile")
    return lambda: ada.pick("Space 9", panel, "Boo"), "Ada put a booing tile"


async def an_edit(world, ada, bo, cy):
    return lambda: world.together(bo.commanding("leave")), "Bo 🚪"


async def a_missed_turn(world, ada, bo, cy):
    await world.wait(179)
    return lambda: world.wait(1), "Ada (by stand-in)"


async def a_legs_end(world, ada, bo, cy):
    await roll(world, (ada, bo, cy), *QUIET_LEG[:4])
    world.dice.load(QUIET_LEG[4])
    return lambda: world.together(bo.tapping("Roll")), "Leg 1 is paid out"


@pytest.mark.parametrize("scene", [a_tap, a_command, a_panel, an_edit, a_missed_turn, a_legs_end])
@pytest.mark.slow
async def test_any_one_request_may_fail_in_any_way(world, scene):
    people = [world.person(name) for name in ("Ada", "Bo", "Cy")]

    async def play(nth=None, fault=None, after_effect=False):
        """In a channel of its own, with the step's nth request failing. Returns the step's requests."""
        world.channel = world.server.create_text_channel("camels")
        step, outcome = await scene(world, *await world.race(people, start=SPREAD))
        requests = []

        def intercept(request, send):
            requests.append(request)
            if len(requests) - 1 != nth:
                return send()
            if after_effect:
                send()
            raise fault

        world.intercept, world.faulty, moves = intercept, True, saved_moves(world)
        await step()
        world.intercept = None
        await world.wait(12)
        if scene is a_missed_turn and nth == 0:  # Discord was out of reach, so the turn is kept.
            assert saved_moves(world) == moves
            await world.wait(180)
        board, table = world.boards()[-1], await world.table()
        assert outcome in board.text and board.id == table.posted.board, (nth, fault)
        [call] = world.calls()
        assert call.pings == board.mentions and len(world.boards()) == 1, (nth, fault)
        assert saved_moves(world) - moves == (scene is not an_edit)
        assert sum("Leg 1:" in message.text for message in world.messages()) == (scene is a_legs_end)
        await world.happens("delete_channel", world.channel.id)
        return requests

    for nth, request in enumerate(await play()):
        faults = [FAULTS["503"], FAULTS["timeout after taking effect"]]
        for fault in faults + [EXPIRED] * bool(request.matches(THROUGH_A_TOKEN)):
            await play(nth, **fault)


@pytest.mark.parametrize("fault", ["503", "timeout", "lost connection"])
async def test_the_clock_waits_for_the_call_and_tries_grow_rare(world, fault):
    ada, bo, _ = await world.race(pace="slow")
    with watching(world, SEND, **FAULTS[fault]) as posts:
        ada.commanding("roll")
        await world.wait(160)
        assert "not answering" in ada.private[-1].text
    assert 5 <= len(posts) <= 6, "after up to 10, 20, 40 and 80 s"
    await world.wait(180)
    [call] = world.calls()
    assert saved_moves(world) == 1 and call.pings == {bo.id} and time_left(world) > DAY - 180


async def test_tables_that_fail_together_do_not_retry_together(world):
    channels = [world.server.create_text_channel("camels") for _ in range(5)]
    hosts = [(await world.race(channel=channel))[0] for channel in channels]
    with watching(world, "PATCH /channels/.*", refusal(503)):
        await world.together(*(host.commanding("roll") for host in hosts))
    assert len({(await world.table(channel)).failures.retry_at for channel in channels}) == 5


async def test_a_press_brings_the_board_back_without_waiting_for_the_next_try(world):
    ada, bo, _ = await world.race()
    with watching(world, f"{EDIT}|{SEND}", refusal(503)):
        await ada.tap("Red")
        await world.wait(2 * HOUR)
    assert "already been played" in (await bo.tap("Roll")).text
    assert world.board().mentions == {bo.id} and time_left(world) == 180 and saved_moves(world) == 1


async def test_a_request_that_hangs_is_given_up(world):
    ada, bo, _ = await world.race()

    async def hang(method, path):
        if path.startswith("/webhooks"):
            await asyncio.sleep(DAY)

    world.on_request = hang
    await ada.tap("Red")
    world.on_request = None
    await world.wait(22)
    assert world.board().mentions == {bo.id} == world.calls()[0].pings and saved_moves(world) == 1


async def test_a_command_whose_acknowledgement_only_seemed_to_fail_is_answered(world):
    ada, *_ = await world.race()
    with watching(world, ACKNOWLEDGE, TimeoutError(), times=1, after_effect=True):
        assert "3 coins" in (await ada.command("hand")).text


async def test_a_failed_look_at_the_commands_does_not_keep_the_bot_from_its_games(world):
    ada, bo, _ = await world.race()
    with watching(world, r"GET /applications/\d+/commands", refusal(503)) as looks:
        await world.restart()
    await ada.command("roll")
    assert looks and world.board().mentions == {bo.id}


async def test_a_turn_is_kept_if_discord_cannot_be_reached_when_it_runs_out(world):
    ada, *_ = await world.race()
    await world.wait(160)
    with watching(world, ".*", TimeoutError()):
        await world.wait(10 * MINUTE)
    await ada.command("board")
    assert saved_moves(world) == 0 and not (await world.table()).seats[0].misses and time_left(world) == 180


async def test_a_board_that_could_not_be_removed_goes_when_tapped(world):
    ada, bo, _ = await world.race()
    with watching(world, "DELETE .*", refusal(503)):
        await ada.command("board")
    assert await ada.tap("Blue", world.boards()[0]) is None
    assert world.board().mentions == {bo.id}


async def test_a_slow_game_does_not_depend_on_editing(world):
    ada, bo, _ = await world.race(pace="slow")
    with watching(world, "PATCH /channels/.*", refusal(429, 30046)):
        await bo.command("leave")
    assert "Bo 🚪" in world.board().text and world.board().mentions == {ada.id}


async def test_the_result_outlasts_an_outage(world):
    ada = await about_to_finish(world)
    world.dice.load("red 1")
    with watching(world, SEND, refusal(503)):
        await ada.tap("Roll")
        await world.wait(HOUR)
    await world.wait(15 * MINUTE)
    assert [message.text.split()[1] for message in world.messages()] == ["Leg", "🏆"]
    assert rows(world.path, "SELECT games FROM ratings") == [(1,)] * 3


@pytest.mark.parametrize("stage", ["lobby", "race"])
@pytest.mark.parametrize("event", ["delete_message", "bulk_delete_messages"])
async def test_a_deleted_board_is_put_back(world, stage, event):
    await getattr(world, stage)()
    old = world.board()
    await world.happens(event, world.channel.id, old.id if event == "delete_message" else [old.id])
    assert world.board().id != old.id and world.board().text == old.text


async def test_a_board_deleted_the_moment_it_is_posted_is_put_back(world):
    ada, *_ = await world.race(pace="off")
    deleted = []

    def delete_at_once(request, send):
        answer = send()
        if request.matches(SEND) and not deleted:
            deleted.append(world.env.backend.delete_message(world.channel.id, int(answer["id"])))
        return answer

    world.intercept = delete_at_once
    await ada.command("board")
    assert deleted and world.board().mentions == {ada.id}


async def test_a_board_deleted_while_the_bot_was_down_is_put_back(world):
    ada, *_ = await world.race(pace="off")
    await world.crash()
    world.env.backend.delete_message(world.channel.id, world.board().id)
    await world.start_again()
    assert world.board().mentions == {ada.id}


async def test_the_bot_does_not_fight_something_that_keeps_deleting_the_board(world):
    ada, *_ = await world.race()
    for _ in range(BOARD_DELETIONS + 1):
        await world.happens("delete_message", world.channel.id, world.board().id)
    await world.wait(DAY)
    assert not world.boards() and saved_moves(world) == 0
    assert "keeps deleting the board" in ada.dms[-1].text
    await ada.command("board")
    assert world.board().mentions == {ada.id} and time_left(world) == 180


@pytest.mark.parametrize("in_thread", [False, True])
@pytest.mark.parametrize("noticed", [True, False], ids=["at once", "after a restart"])
async def test_a_game_ends_quietly_with_its_channel(world, in_thread, noticed):
    channel = await world.thread() if in_thread else world.channel
    await world.race(channel=channel)
    with watching(world, r"\w+ /channels/.*") as requests:
        if noticed:
            await world.happens("delete_channel", channel.id)
        else:
            await world.crash()
            world.env.backend.delete_channel(channel.id)
            await world.start_again()
        await world.wait(15 * DAY)
    assert (await world.table(channel)).ending == "channel gone" and saved_moves(world) == 0
    assert len(requests) <= (0 if noticed else 3)


@pytest.mark.parametrize("outage", [True, False], ids=["outage", "removed and invited again"])
async def test_a_game_waits_for_its_server(world, outage):
    ada, *_ = await world.race()
    await world.wait(170)
    with watching(world, rf"\w+ /(channels/{world.channel.id}|guilds)/.*") as requests:
        async with world.without_server(outage=outage):
            await world.wait(DAY)
            assert not requests
    assert saved_moves(world) == 0 and world.board().mentions == {ada.id} and time_left(world) == 180


async def archive(world, thread, archived=True, locked=False):
    await world.happens(
        "edit_channel", thread.id, {}, thread_metadata={"archived": archived, "locked": locked}
    )


async def test_posting_reopens_an_archived_thread(world):
    thread = await world.thread()
    _, bo, _ = await world.race(channel=thread, pace="slow")
    await archive(world, thread)
    await world.wait(DAY)
    assert world.board(thread).mentions == {bo.id}


async def test_a_locked_thread_pauses_its_game_until_it_is_reopened(world):
    thread, other = await world.thread(), await world.thread()
    ada, *_ = await world.race(channel=thread)
    await archive(world, thread, locked=True)
    with watching(world, rf"\w+ /channels/{thread.id}/.*") as requests:
        await world.wait(DAY)
        await archive(world, other, archived=False)
    assert [request.method for request in requests] == [
        "DELETE",
        "PATCH",
        "POST",
    ] and "archived or locked" in ada.dms[-1].text
    await archive(world, thread, archived=False)
    assert saved_moves(world) == 0 and time_left(world, thread) == 180


@pytest.mark.parametrize("code", [50007, 50278, 40003])
async def test_closed_dms_hold_nothing_up(world, code):
    to_a_dm = rf"POST /channels/(?!{world.channel.id})\d+/messages"
    with watching(world, to_a_dm, refusal(403, code)) as dms:
        ada, *_ = await choosing_rewards(world)
        await ada.tap("Take 5", await ada.tap("Choose my reward"))
        await world.wait(30)
    assert "copied from Ada +1" in world.said("Leg 1:").text
    assert len(dms) == 3, "one for being picked and two prompts, none of them retried"


@pytest.mark.parametrize(
    ("permission", "name", "in_thread"),
    [
        ("send_messages", "Send Messages", False),
        ("view_channel", "View Channel", False),
        ("send_messages_in_threads", "Send Messages in Threads", True),
    ],
)
async def test_a_lost_permission_is_named_and_waited_for(world, permission, name, in_thread):
    channel = await world.thread() if in_thread else world.channel
    ada, bo, _ = await world.race(channel=channel)
    await world.deny(permission)
    with watching(world, rf"\w+ /channels/{channel.id}/.*") as requests:
        assert name in (await ada.tap("Red")).text
        await world.wait(13 * DAY)
        for answer in (await bo.tap("Roll"), await bo.command("roll"), await bo.command("resume")):
            assert name in answer.text
    assert not requests and saved_moves(world) == 1
    assert [name in dm.text for dm in ada.dms] == [True]
    await world.deny()
    assert world.board(channel).mentions == {bo.id} and time_left(world, channel) == 180


async def test_a_refusal_that_no_permission_explains_is_retried_rarely_until_it_ends(world):
    ada, bo, _ = await world.race(pace="off")
    with watching(world, f"POST /channels/{world.channel.id}/messages", refusal(403, 50013)) as posts:
        assert "View Channel" in (await ada.command("roll")).text
        await world.wait(12 * HOUR)
    assert len(posts) <= 2 * (7 + 16), "at least 45 minutes apart in the end, with and without the picture"
    await world.wait(HOUR)
    assert world.calls()[0].pings == {bo.id}


@pytest.mark.parametrize(("wait", "then"), [(HOUR, "replaced"), (14 * DAY, "blocked")])
async def test_a_blocked_game_can_be_replaced_and_in_the_end_expires(world, wait, then):
    ada, *_ = await world.race()
    with watching(world, f"POST /channels/{world.channel.id}/messages", refusal(400, 160005)):
        await ada.command("board")
        await world.wait(wait)
    await world.race([ada, "Di", "Ed"])
    assert (await world.table(game=1)).ending == then and (await world.table()).running


async def test_without_attach_files_a_game_is_played_out_in_text(world):
    people = await world.race(start=ON_THE_LINE)
    await world.deny("attach_files")
    with watching(world, f"{SEND}|PATCH .*") as posts:
        await people[0].command("tile", space=8, side="boo")
        text = world.board().text
        assert all(line in text for line in ("`16` 🟥 Red", "` 8` booing tile", "Dice left: Red, Blue"))
        await roll(world, people, "blue 1", "red 1")
    assert world.said("🏆")
    assert not any(post.files for post in posts)


async def test_a_board_shows_the_track_through_every_change_of_permission(world):
    ada, bo, cy = await world.race()
    await world.deny("attach_files")
    await bo.command("leave")
    assert "front to back" in world.board().text and not world.board().files
    await world.deny()
    await cy.command("leave")
    assert "front to back" not in world.board().text and world.board().files
    assert world.board().mentions == {ada.id}


@pytest.mark.parametrize("fault", [refusal(403, 50013), refusal(403, 400001), refusal(413, 40005)])
async def test_a_refused_picture_gives_way_to_the_text_board(world, fault):
    ada, bo, _ = await world.race()
    with watching(world, "PATCH /channels/.*", fault, times=1):
        await ada.command("roll")
    assert "front to back" in world.board().text and world.board().mentions == {bo.id}


async def test_a_call_that_could_not_be_deleted_goes_when_the_game_is_paused(world):
    ada, *_ = await world.race()
    with watching(world, "DELETE /channels/.*", refusal(503)):
        await ada.tap("Red")
    assert world.calls()[0].pings == {ada.id}
    await ada.command("pause")
    assert not world.calls()
