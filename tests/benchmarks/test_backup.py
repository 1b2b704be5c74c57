"""Moves in the real process while a database of 1 GB is checked and backed up, and afterwards."""

import asyncio
import os
import shutil
import time
from statistics import median

from bot.storage.backups import daily_backup, daily_backups
from tests.benchmarks.figures import SEED, spread
from tests.mock import seeding
from tests.mock.discord import mock_discord
from tests.mock.players import FEW_ROLLS, playing

LIVE = 20


def test_play_during_the_daily_backup(tmp_path, stored):
    shutil.copy(stored(100_000), path := tmp_path / "camelup.db")
    asyncio.run(seeding.add_live(path, LIVE, seed=SEED, computers=0, ages=range(10)))
    (yesterdays := daily_backup(path, "2020-01-01")).parent.mkdir()
    shutil.copy(path, yesterdays)  # Deleting it is part of the job.
    os.sync()
    with (
        mock_discord(LIVE, latency=0) as discord,
        discord.bot(path, CAMELUP_BACKUPS="1") as bot,
        playing(discord, LIVE, thinking=1, habits=FEW_ROLLS) as groups,
    ):
        start = time.monotonic()
        while yesterdays.exists():
            assert time.monotonic() < start + 1200, bot.output
            time.sleep(0.1)
        bot.says("Backed up")
        took, marks = time.monotonic() - start, [len(group.waits) for group in groups]
        time.sleep(max(took, 30))
    # Each table's first move waits for the drawing process to start.
    during = [wait for group, mark in zip(groups, marks, strict=True) for wait in group.waits[1:mark]]
    after = [wait for group, mark in zip(groups, marks, strict=True) for wait in group.waits[mark:]]
    print(f"\n{daily_backups(path)[0].stat().st_size / 1e6:,.0f} MB checked and backed up in {took:.0f} s")
    for name, waits in (("During", during), ("After", after)):
        print(f"{name}: {len(waits)} moves, {spread(waits)} ms, at worst {1000 * max(waits):.0f} ms")
    shutil.rmtree(tmp_path)
    assert median(during) < 2 * median(after)
    assert max(during) < 100 * median(after)
