"""The real process, on a real file, killed at random moments while people play."""

import asyncio
import os
import signal
import time
from random import Random

from bot.engine.archive import Archive
from bot.storage.database import Database
from tests.cli.process import eventually
from tests.crowd import stock
from tests.crowd.groups import lost_moves, playing
from tests.crowd.servers import servers
from tests.faults import tally
from tests.faults.watching import rows

TABLES, KILLS = 8, 4
HABITS = {"roll": 1, "ticket": 2, "tile_panel": 2, "bet_panel": 1, "partner_panel": 1}
"""Few rolls, so that the races last."""
SHORT_TURNS = """
from bot.engine.limits import TIMINGS, Pace
TIMINGS[Pace.LIVE] = TIMINGS[Pace.LIVE]._replace(turn=0.6, reminder=0.3)
"""


def on_disk(path):
    """Each channel's race, and how many moves it has."""
    return dict(rows(path, "SELECT channel, (SELECT count(*) FROM moves WHERE game = id) FROM games"))


def on_boards(discord):
    return {
        number: max((message["turn"] or 0 for message in channel.shown), default=None)
        for number, channel in list(discord.channels.items())
    }


async def load(path):
    db = Database(path)
    await db.open()
    try:
        return [await Archive(db, None).load(game) for (game,) in rows(path, "SELECT id FROM games")]
    finally:
        await db.close()


def test_what_was_shown_is_saved_and_what_was_saved_is_shown(tmp_path):
    path, rng, unshown = tmp_path / "camelup.db", Random(1), 0
    asyncio.run(stock.add_live(path, TABLES, computers=0, sizes=[3, 5, 6, 8], ages=[1]))
    with servers(TABLES, latency=0.02) as discord:
        for kill in range(KILLS + 1):
            with discord.bot(path) as bot:
                eventually(lambda: on_boards(discord) == on_disk(path))
                before = sum(on_disk(path).values())
                with playing(discord, TABLES, gap=0.02, habits=HABITS) as groups:
                    eventually(lambda: sum(on_disk(path).values()) > before + TABLES)  # noqa: B023
                    time.sleep(rng.random() * 0.1)
                    if kill < KILLS:
                        assert bot.interrupt(signal.SIGKILL) == -signal.SIGKILL
                    else:
                        os.killpg(bot.process.pid, signal.SIGTERM)
                        assert bot.status() == 0
                        assert on_boards(discord) == on_disk(path)
            unshown += on_boards(discord) != on_disk(path)
            assert not lost_moves(path, groups)
    assert unshown, "No kill fell between saving a move and showing it"
    for table in asyncio.run(load(path)):
        tally.check_shown(discord.channels[table.channel].shown, table, tally.saved_moves_of(path, table.id))
    assert rows(path, "PRAGMA integrity_check") == [("ok",)]


def test_a_spectator_who_keeps_reposting_the_board_does_not_stop_the_clock(tmp_path):
    path = tmp_path / "camelup.db"
    asyncio.run(stock.add_live(path, 1, computers=0, sizes=[3], ages=[1]))
    with servers(1, latency=0.1) as discord, discord.bot(path, SHORT_TURNS):
        eventually(lambda: on_boards(discord) == on_disk(path))
        before, [channel] = on_disk(path), discord.channels.values()
        panel, repost = channel.board | {"flags": tally.PRIVATE}, {"custom_id": "board:1", "type": 2}
        for spectator in range(1, 100):
            discord._do(discord.tap(spectator, panel, repost))
            time.sleep(0.15)
            if on_disk(path) != before:
                break
        assert on_disk(path) != before
