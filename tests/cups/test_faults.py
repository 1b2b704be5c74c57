"""A cup while things go wrong: kills, deletions, lost permissions and Discord's faults."""

import asyncio
import re
from collections import Counter
from contextlib import asynccontextmanager
from unittest.mock import AsyncMock

import pytest

from bot.cups.limits import BREAK, ROUND_TIME
from bot.engine.limits import BOARD_DELETIONS, HOUR, PAUSED_LIFE, Pace
from tests.cups.playing import Night
from tests.faults.test_storage import full_disk
from tests.faults.watching import SEND, locked, rows, watching
from tests.sim import World, refusal

MAKE_THREAD = r"POST /channels/\d+/threads"
IN_CHANNELS = r"\w+ /channels/.*"


async def killed_at_every_request(world, begin):
    """Kill the bot just before each request to a channel, and again just after it has taken effect."""
    tries, dead, kills = Counter(), [], 0

    def intercept(request, send):
        key = request.method, request.path, request.body.get("name") or request.body.get("content", "")[:8]
        if not request.matches(IN_CHANNELS) or (tries[key] == 2 and not dead):
            return send()
        if not dead:
            dead.append(request)
            tries[key] += 1
            if tries[key] == 2:
                send()
        world.services.engine.set_running(False)
        raise asyncio.CancelledError

    world.intercept, world.faulty = intercept, True
    await begin
    while dead:
        kills += 1
        assert kills < 100, f"It gets no further than {dead}"
        await world.crash()
        dead.clear()
        await world.start_again(down_for=1)
    world.intercept = None
    return kills


@pytest.mark.slow
async def test_a_kill_at_any_request_repeats_nothing_and_loses_nothing(world):
    night = await Night.announced(world, 7, rounds=2, starts="2m")
    kills = await killed_at_every_request(world, world.wait(60))
    kills += await killed_at_every_request(world, world.wait(60))
    first, second = night.threads
    await night.play_table(first)
    # The last game of a round ends, and the cup never hears of it.
    world.services.engine._repository.listeners.clear()
    await night.play_table(second)
    kills += await killed_at_every_request(world, world.restart())
    kills += await killed_at_every_request(world, world.wait(BREAK))
    world.services.engine._repository.listeners.clear()
    await night.play_round()
    kills += await killed_at_every_request(world, world.restart())

    assert kills > 40 and len(night.threads) == 2
    assert rows(world.path, "SELECT phase FROM games") == [("finished",)] * 4
    cup = await night.saved()
    assert sum(s.points for heats in cup.rounds for heat in heats for s in heat.scores.values()) == 2 * 7 * 60
    assert cup.settled and "podium.png" in night.post.files
    assert sum(message.text.startswith("⏰") for message in world.messages()) == 1
    for thread in night.threads:
        said = [message.text for message in world.messages(thread)]
        assert (
            sum("This is your table" in text for text in said)
            == sum("Cup points" in text for text in said)
            == 2
        )


async def test_a_break_and_a_round_stand_still_while_the_bot_is_down(world):
    night = await Night.started(world, 3, pace="quick")
    await world.restart(down_for=5000)
    assert f"<t:{round(world.now + ROUND_TIME[Pace.QUICK])}:t>" in night.post.text
    await night.play_round()
    await world.restart(down_for=5000)
    assert f"starts <t:{round(world.now + BREAK)}:R>" in night.post.text


async def test_a_table_whose_thread_is_deleted_in_its_first_leg_is_void_and_gets_a_new_thread(world):
    night = await Night.started(world, 8)
    lost, kept = night.threads
    await world.happens("delete_channel", lost.id)
    await night.play_table(kept)
    assert night.post.text.count("**0** · 🪙 0") == 4
    await night.take_break()
    assert len(night.threads) == 2 and all(world.board(thread) for thread in night.threads)


@pytest.mark.parametrize("mishap", ["locked", "taken", "archived"])
async def test_a_thread_that_cannot_be_used_after_a_break_is_replaced(world, mishap):
    night = await Night.started(world, 3)
    [old] = night.threads
    await night.play_round()
    if mishap == "taken":
        await world.person("Ada").at(old).command("new")
    else:
        await world.happens("edit_channel", old.id, {}, thread_metadata={mishap: True})
    await night.take_break()
    assert len(night.threads) == (1 if mishap == "archived" else 2)
    assert world.said("round 2 of 3", night.threads[-1]) and world.board(night.threads[-1]).mentions


async def test_one_locked_thread_does_not_hold_up_the_others_and_drops_nobody(world, monkeypatch):
    monkeypatch.setitem(ROUND_TIME, Pace.LIVE, 100)
    night = await Night.started(world, 8)
    shut, other = night.threads
    await (await night.seated(shut))[0].command("roll")
    await world.happens("edit_channel", shut.id, {}, thread_metadata={"locked": True})
    await (await night.seated(shut))[0].command("board")
    await night.play_table(other)
    await world.wait(100)
    cup = await night.saved()
    assert "Break" in night.post.text and len(cup.still_in) == 8 and cup.heats[0].scores == {}
    assert (await world.table(shut)).game.moves_played == 1


@asynccontextmanager
async def threads_denied(world):
    await world.deny("send_messages_in_threads")
    yield
    await world.deny()


@pytest.mark.parametrize("fault", [threads_denied, World.without_server, full_disk])
async def test_a_rounds_time_stands_still_while_no_move_can_be_made_or_saved(world, monkeypatch, fault):
    monkeypatch.setitem(ROUND_TIME, Pace.QUICK, 100)
    night = await Night.started(world, 3, rounds=1, pace="quick")
    async with fault(world):
        await world.wait(300)
    await world.wait(15)
    [thread] = night.threads
    assert not (await world.table(thread)).game.moves_played
    await world.restart()
    assert 30 < int(re.search(r"<t:(\d+):t>", night.post.text)[1]) - world.now <= 100
    [[winner, *_]] = await night.play_round()
    assert night.post.pings == {winner.id}


async def test_a_round_that_nobody_could_ever_play_has_no_champion(world):
    night = await Night.started(world, 3, rounds=1)
    await world.deny("send_messages_in_threads")
    await world.wait(200)
    assert "time stands still" in night.post.text and "stand-ins" not in night.post.text
    await world.wait(PAUSED_LIFE)
    assert "has no champion" in night.post.text and not rows(world.path, "SELECT * FROM moves")


@pytest.mark.logs_errors
@pytest.mark.parametrize("replaced", [False, True])
async def test_a_damaged_cup_carries_on_once_it_is_repaired(world, replaced):
    night = await Night.started(world, 3, rounds=1)
    await world.services.db.write("UPDATE cups SET snapshot = 'x' || snapshot")
    await world.restart()
    assert "damaged" in (await night.people[0].command("/camel-cup standings")).text
    if replaced:
        await night.organiser.command("/camel-cup new")
    await world.services.db.write("UPDATE cups SET snapshot = substr(snapshot, 2) WHERE id = 1")
    await world.restart()
    if replaced:
        assert rows(world.path, "SELECT phase FROM cups ORDER BY id") == [("settled",), ("open",)]
        assert world.said("no champion", night.threads[0])
    else:
        [[winner, *_]] = await night.play_round()
        assert night.post.pings == {winner.id}


async def test_a_cup_does_nothing_between_its_events(world):
    night = await Night.started(world, 3)
    [(due, saved_at)] = rows(world.path, "SELECT due, saved_at FROM cups")
    assert due == (await night.saved()).due == pytest.approx(saved_at + ROUND_TIME[Pace.LIVE], abs=1)
    steps = []
    world.services.cups._schedule.handler = AsyncMock(side_effect=steps.append)
    await world.wait(170)
    assert not steps


@pytest.mark.parametrize(
    ("code", "cause"), [(160006, "active threads"), (160007, "active threads"), (20031, "thread’s name")]
)
async def test_a_thread_that_is_refused_names_the_cause(world, code, cause):
    night = await Night.announced(world, 3)
    with watching(world, "POST .*/threads", refusal(400, code)):
        await night.organiser.command("/camel-cup start")
        assert cause in night.post.text and "Send Messages" not in night.post.text
        assert cause in (await night.organiser.command("new", thread=True)).text
    await world.wait(5)
    assert world.board(night.threads[0])


async def test_an_old_sign_up_is_edited_and_refused_edits_are_merged_into_the_next_try(world):
    night = await Night.announced(world, 1)
    post = night.post
    await world.wait(2 * HOUR)
    await night.enter()
    assert night.post.id == post.id and "2 entrants" in night.post.text
    with watching(world, r"PATCH /channels/.*", refusal(429, 30046), times=1) as edits:
        for _ in range(5):
            await night.enter()
        assert "2 entrants" in night.post.text
        await world.wait(6)
    assert night.post.id == post.id and "7 entrants" in night.post.text and len(edits) == 2


async def test_a_deleted_post_is_put_back_but_not_for_ever(world):
    night = await Night.announced(world, 1)
    for _ in range(BOARD_DELETIONS + 1):
        await world.happens("delete_message", world.channel.id, night.post.id)
    assert not night.posts
    await night.enter()
    post = night.post
    await world.crash()
    world.env.backend.delete_message(world.channel.id, post.id)
    await world.start_again()
    assert night.post.text == post.text


async def test_deleting_the_channel_calls_the_cup_off_and_frees_its_tables(world):
    night = await Night.started(world, 3)
    await world.happens("delete_channel", world.channel.id)
    assert (await night.saved()).settled and rows(world.path, "SELECT phase FROM games") == [("ended",)]


@pytest.mark.parametrize("after_effect", [False, True])
@pytest.mark.parametrize("pattern", [MAKE_THREAD, SEND])
async def test_an_outage_while_seating_only_delays_the_round(world, pattern, after_effect):
    night = await Night.announced(world, 7)
    with watching(world, pattern, refusal(503), after_effect=after_effect) as tried:
        await night.organiser.command("/camel-cup start")
        await world.wait(100)
    assert len(tried) < 30
    await world.wait(60)
    assert "Round 1" in night.post.text and "⏳" not in night.post.text and len(night.threads) == 2
    assert all(world.board(thread) and len(world.messages(thread)) == 3 for thread in night.threads)


async def test_a_name_that_automod_refuses_gives_way_to_a_neutral_one(world):
    night = await Night.announced(world, 3, name="Rude")

    def automod(request, send):
        if "Rude" in request.body.get("name", ""):
            raise refusal(400, 200001)
        return send()

    world.intercept = automod
    await night.organiser.command("/camel-cup start")
    assert [thread.name for thread in night.threads] == ["Table 1 · Camel Up"]


async def test_a_later_round_waits_for_room_and_says_so(world, monkeypatch):
    night = await Night.started(world, 3)
    await night.play_round()
    with monkeypatch.context() as patched:
        patched.setattr("bot.engine.servers.TABLES_PER_SERVER", 0)
        await night.take_break()
        assert "can’t open yet" in night.post.text and "past its limit" in night.post.text
        assert "being seated" in (await night.people[0].tap("My table", night.post)).text
    await world.wait(5)
    assert world.board(night.threads[0]) and "⏳" not in night.post.text


async def test_a_locked_database_refuses_a_join_and_only_delays_the_start(world, monkeypatch):
    night = await Night.announced(world, 3, starts="1m")
    await world.services.db.write("PRAGMA busy_timeout = 0")
    with locked(world.path):
        assert "wasn’t saved" in (await world.person("Late").command("/camel-cup join")).text
        await world.wait(70)
    await world.wait(60)
    assert len(await night.seated(night.threads[0])) == 3


@pytest.mark.logs_errors
async def test_a_damaged_cup_frees_its_channel_and_goes_when_someone_in_it_is_forgotten(world):
    night = await Night.announced(world, 1)
    await world.services.db.write("UPDATE cups SET snapshot = substr(snapshot, 2)")
    await world.restart()
    [person] = night.people
    assert "damaged" in (await person.tap("Leave", night.post)).text
    assert "sign-up is open" in (await night.organiser.command("/camel-cup new")).text
    await person.tap("Forget me", await person.command("forget"))
    assert rows(world.path, "SELECT id FROM cups") == [(2,)]


async def test_a_table_that_is_down_to_two_before_it_opens_is_void(world):
    night = await Night.announced(world, 7, rounds=1)
    with watching(world, MAKE_THREAD, refusal(503)):
        await night.organiser.command("/camel-cup start")
        cup = await night.saved()
        leaver = cup.entrants[cup.heats[1].entrants[0]].user
        await next(person for person in night.people if person.id == leaver).command("/camel-cup leave")
    await world.wait(60)
    await night.play_round()
    assert len(night.threads) == 1 and night.post.text.count("**0** · 🪙 0") == 3


async def test_someone_who_left_before_their_table_opened_is_not_sent_to_it(world):
    night = await Night.announced(world, 4)
    with watching(world, MAKE_THREAD, refusal(503)):
        await night.organiser.command("/camel-cup start")
        await night.people[0].command("/camel-cup leave")
    await world.wait(60)
    assert len(await night.seated(night.threads[0])) == 3
    assert "You play in round 2" in (await night.people[0].command("/camel-cup join")).text


async def test_nobody_wins_a_cup_in_which_no_race_was_run(world):
    night = await Night.announced(world, 3, rounds=1)
    with watching(world, MAKE_THREAD, refusal(503)):
        await night.organiser.command("/camel-cup start")
        await night.people[0].command("/camel-cup leave")
    assert "too few people" in night.post.text and not night.post.pings


async def test_a_cup_whose_first_tables_never_open_is_called_off(world, monkeypatch):
    monkeypatch.setitem(ROUND_TIME, Pace.LIVE, 100)
    night = await Night.announced(world, 3)
    with watching(world, MAKE_THREAD, refusal(503)):
        await night.organiser.command("/camel-cup start")
        await world.wait(99)
        assert "can’t open yet" in night.post.text and "stand-ins" not in night.post.text
        await world.wait(10)
    assert "couldn’t start" in night.post.text and (await night.saved()).settled


async def test_a_later_round_whose_tables_never_open_ends_the_cup_as_it_stands(world, monkeypatch):
    monkeypatch.setitem(ROUND_TIME, Pace.LIVE, 100)
    night = await Night.started(world, 3)
    [[winner, *_]] = await night.play_round()
    monkeypatch.setattr("bot.engine.servers.TABLES_PER_SERVER", 0)
    await world.wait(BREAK + 110)
    assert night.post.pings == {winner.id} and "**120**" in night.post.text
    assert "next round couldn’t start" in night.post.text and "past its limit" in night.post.text
    assert (await night.saved()).settled


async def test_only_the_champions_who_are_named_are_pinged(world, monkeypatch):
    for module in "post", "presenter":
        monkeypatch.setattr(f"cogs.cups.{module}.CHAMPIONS_NAMED", 2)
    night = await Night.started(world, 5, rounds=1)
    sent = []
    world.intercept = lambda request, send: sent.append(request) or send()
    [thread] = night.threads
    await night.play_first_leg(thread)
    await world.happens("delete_channel", thread.id)
    assert "and 3 others share the cup" in night.post.text
    [posted] = [
        request
        for request in sent
        if "share the cup" in request.body.get("content", "") and str(world.channel.id) in request.path
    ]
    assert len(posted.body["allowed_mentions"]["users"]) == 2


async def test_someone_who_is_forgotten_while_their_table_opens_is_taken_out_of_it(world):
    night = await Night.announced(world, 3)
    leaver = night.people[0]
    question = await leaver.command("forget")
    async with world.holding(MAKE_THREAD) as held:
        night.organiser.tapping("Start", night.post)
        await world.until(lambda: held)
        leaver.tapping("Forget me", question)
        await world.until(
            lambda: not rows(world.path, "SELECT 1 FROM cup_appearances WHERE user = ?", leaver.id)
        )
    await world.wait()
    assert "Former player" in world.board(night.threads[0]).text
    assert not rows(world.path, "SELECT 1 FROM appearances WHERE user = ?", leaver.id)
