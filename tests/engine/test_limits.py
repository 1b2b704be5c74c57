"""Tables per server, and a member who floods."""

import asyncio
import time
from functools import partial

from bot.engine.limits import TABLES_PER_SERVER
from bot.runtime.workers import BOARDS_AT_ONCE, Workers
from cogs.ui.throttle import AT_ONCE, BURST
from tests.faults.watching import SEND, watching
from tests.sim import POOLS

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
    answers = [await bo.command("hand") for _ in range(BURST + 1)]
    assert [FLOODING in answer.text for answer in answers] == [False] * BURST + [True]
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
        await world.until(lambda: all(record.responded for _, record in flood))
    with watching(world, SEND) as posts:
        answers = await world.together(*flood)
    assert sum(not answer or FLOODING not in answer.text for answer in answers) == AT_ONCE >= len(posts)


async def test_posting_the_board_over_and_over_does_not_hold_off_a_stand_in(world, monkeypatch):
    ada, bo, _ = await world.race()
    thoughts, think = [], world.services.workers.computers.run

    async def interrupted(job):
        thoughts.append(job)
        if len(thoughts) < 5:
            before = world.board().id
            ada.commanding("board")
            while before in [board.id for board in world.boards()]:  # noqa: ASYNC110
                await asyncio.sleep(0)
        return await think(job)

    monkeypatch.setattr(world.services.workers.computers, "run", interrupted)
    await world.wait(180)
    assert len(thoughts) == 1 and world.board().mentions == {bo.id}


async def test_thinking_waits_while_boards_queue_to_be_drawn(workers):
    queues = Workers(POOLS)
    draw = partial(time.sleep, 0.02)
    boards = [asyncio.create_task(queues.drawing.run(draw)) for _ in range(BOARDS_AT_ONCE + 3)]
    await asyncio.sleep(0)
    drawn_first = await queues.thinking.run(lambda: sum(board.done() for board in boards))
    await asyncio.gather(*boards)
    queues.close()
    assert drawn_first >= 3
