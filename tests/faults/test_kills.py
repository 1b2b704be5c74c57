"""The real process, on a real file, killed at random moments while people play."""

import asyncio
import os
import signal
import time
from random import Random

import pytest

from bot.engine.repository import Repository
from bot.scheduling.scheduler import Scheduler
from bot.storage.database import Database
from tests.cli.process import eventually, posix_only
from tests.faults import tally
from tests.faults.watching import rows
from tests.mock import seeding
from tests.mock.discord import mock_discord
from tests.mock.players import lost_moves, playing

TABLES, KILLS = 8, 4
HABITS = {"roll": 1, "ticket": 2, "tile_panel": 2, "bet_panel": 1, "partner_panel": 1}
"""Few rolls, so that the races last."""


def on_disk(path):
    """Each channel's race, and how many moves it has."""
    return dict(rows(path, "SELECT channel, (SELECT count(*) FROM moves WHERE game = id) FROM games"))


def on_boards(discord):
    return {channel.id: channel.board and channel.board.turn for channel in discord.channels}


async def load(path):
    db = Database(path)
    await db.open()
    try:
        return [
            await Repository(Scheduler(db, None, None)).load(game)
            for (game,) in rows(path, "SELECT id FROM games")
        ]
    finally:
        await db.close()


@posix_only
@pytest.mark.slow
def test_what_was_shown_is_saved_and_what_was_saved_is_shown(tmp_path):
    path, rng, unshown = tmp_path / "camelup.db", Random(1), 0
    asyncio.run(seeding.add_live(path, TABLES, computers=0, sizes=[3, 5, 6, 8], ages=[1]))
    with mock_discord(TABLES, latency=0.02) as discord:
        for kill in range(KILLS + 1):
            with discord.bot(path) as bot:
                eventually(lambda: on_boards(discord) == on_disk(path))
                before = sum(on_disk(path).values())
                with playing(discord, TABLES, thinking=0.02, habits=HABITS) as groups:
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
        shown = [version._asdict() for version in discord.store.channels[table.place.channel].history]
        tally.check_shown(shown, table, tally.saved_moves_of(path, table.id))
    assert rows(path, "PRAGMA integrity_check") == [("ok",)]
