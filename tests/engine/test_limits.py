"""Tables per server, a member who floods, and the requests that a move costs."""

import asyncio
import time
from functools import partial

import pytest
from bot.engine.workers import BOARDS_AT_ONCE, Workers

from bot.engine.limits import PRESSES_AT_ONCE, PRESSES_IN_HAND, TABLES_PER_SERVER
from tests.cogs.playing import SPREAD
from tests.faults.watching import ANY_POST, saved_moves, watching

FLOODING = "a lot of presses"


async def test_a_server_has_only_so_many_tables_even_if_all_ask_at_once(world):
    channels = [world.server.create_text_channel(f"c{n}") for n in range(TABLES_PER_SERVER + 2)]
    hosts = [world.person(f"Host {n}").at(channel) for n, channel in enumerate(channels)]
    answers = await world.together(*(host.commanding("new") for host in hosts))
    refused = [
        host for host, answer in zip(hosts, answers, strict=True) if "lobby is open" not in answer.text
    ]
    assert len(refused) == 2
    assert f"limit of {TABLES_PER_SERVER} games" in (await refused[0].command("new", thread=True)).text
    assert not refused[0].channel.threads

    elsewhere = world.env.create_guild("Elsewhere")
    stranger = world.person("Stranger", server=elsewhere).at(elsewhere.create_text_channel("camels"))
    await world.wait()
    assert "lobby is open" in (await stranger.command("new")).text
    await next(host for host in hosts if host not in refused).command("leave")
    assert "lobby is open" in (await refused[0].command("new")).text


async def test_a_flood_is_refused_past_its_limit_and_forgiven_with_time(world):
    _, bo, _ = await world.race()
    await world.wait(5)
    answers = [await bo.command("hand") for _ in range(PRESSES_IN_HAND + 1)]
    assert [FLOODING in answer.text for answer in answers] == [False] * PRESSES_IN_HAND + [True]
    await world.wait(1)
    assert FLOODING not in (await bo.command("hand")).text


async def test_a_flood_at_a_stalled_table_is_refused_at_once_and_other_tables_play_on(world):
    _, flooder, _ = await world.race()
    other = world.server.create_text_channel("other")
    di, ed, _ = await world.race(["Di", "Ed", "Flo"], channel=other)
    async with world.holding(f"POST /channels/{world.channel.id}/messages") as held:
        flood = [flooder.commanding("board") for _ in range(50)]
        di.tapping("Red")
        await world.until(lambda: held and [board.mentions for board in world.boards(other)] == [{ed.id}])
        assert all(record.responded for _, record in flood)
    with watching(world, ANY_POST) as posts:
        answers = await world.together(*flood)
    assert sum(FLOODING not in answer.text for answer in answers) == len(posts) == PRESSES_AT_ONCE


async def test_posting_the_board_over_and_over_does_not_hold_off_a_stand_in(world, monkeypatch):
    ada, bo, _ = await world.race()
    thoughts, think = [], world.bot.engine.workers.thinking.run

    async def interrupted(job):
        thoughts.append(job)
        if len(thoughts) < 5:
            before = world.board().id
            ada.commanding("board")
            while before in [board.id for board in world.boards()]:  # noqa: ASYNC110
                await asyncio.sleep(0)
        return await think(job)

    monkeypatch.setattr(world.bot.engine.workers.thinking, "run", interrupted)
    await world.wait(180)
    assert len(thoughts) == 1 and world.board().mentions == {bo.id}


async def test_thinking_waits_while_boards_queue_to_be_drawn():
    workers = Workers()
    draw = partial(time.sleep, 0.02)
    boards = [asyncio.create_task(workers.drawing.run(draw)) for _ in range(BOARDS_AT_ONCE + 3)]
    await asyncio.sleep(0)
    drawn_first = await workers.thinking.run(lambda: sum(board.done() for board in boards))
    await asyncio.gather(*boards)
    workers.close()
    assert drawn_first >= 3


def against_the_global_limit(requests):
    return [request for request in requests if not request.matches(r"\w+ /(interactions|webhooks)/.*")]


@pytest.mark.parametrize("label", ["Roll", "Red"])
async def test_a_roll_or_ticket_tap_is_three_requests_that_the_global_limit_spares(world, label):
    ada, *_ = await world.race()
    with watching(world) as requests:
        await ada.tap(label)
    assert len(requests) == 3 and not against_the_global_limit(requests)


async def test_any_other_move_is_at_most_two_requests_against_the_global_limit(world):
    ada, bo, cy, di, ed = await world.race(5, ["easy"], start=SPREAD)

    async def tile():
        await ada.pick("Space 9", await ada.tap("Tile"), "Boo")

    async def bet():
        await bo.tap("Confirm", await bo.tap("Red wins", await bo.tap("Finish bet")))

    async def partner():
        await cy.pick("Ada", await cy.tap("Partner"))

    for move in (tile, bet, partner, lambda: di.command("roll"), lambda: ed.tap("Red")):
        moves = saved_moves(world)
        with watching(world, rf"\w+ /channels/{world.channel.id}.*|\w+ /guilds.*") as requests:
            await move()
        assert saved_moves(world) > moves and len(requests) == 2
    assert "Dune" in world.board().text.split("\n\n")[0], "the last two requests were a computer's"
