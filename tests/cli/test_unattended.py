"""The real process looks after itself: outages, a full disk, damage, backups, and telling its owner."""

import os
import sqlite3
import sys
import time
from contextlib import closing
from datetime import date

import pytest

from bot.cli.setup import NEEDS_OWNER
from bot.storage.backups import back_up_daily, daily_backup, daily_backups
from bot.storage.files import check_file
from bot.storage.migrate import migrate
from tests.cli.calls import call, output, refusal
from tests.cli.home import home  # noqa: F401
from tests.cli.process import PLAIN, Camelup, eventually
from tests.mock.discord import mock_discord, pointed_at
from tests.mock.model import TOKEN
from tests.storage.crash import query, zero_page

HURRIED = """
import discord.backoff, bot.cli.run.heartbeat, bot.cli.run.maintenance, bot.storage.database
discord.backoff.ExponentialBackoff.delay = lambda _: 0.01
discord.Client.before_identify_hook = lambda *_, **__: __import__("asyncio").sleep(0)
bot.cli.run.heartbeat.INTERVAL = bot.storage.database.LOCK_WAIT = 0.05
bot.cli.run.maintenance.RETRIES = bot.runtime.retry.Backoff(0.3, 0.3)
"""


@pytest.fixture
def mock():
    with mock_discord(latency=0) as mock:
        yield mock


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setenv("CAMELUP_DB", str(tmp_path / "camelup.db"))
    migrate(tmp_path / "camelup.db")
    return tmp_path / "camelup.db"


@pytest.fixture
def camelup(tmp_path, mock, path):
    def start(prelude="", **settings):
        env = {"DISCORD_TOKEN": TOKEN, "CAMELUP_DB": str(path)} | settings
        return Camelup(tmp_path, env=env, prelude=pointed_at(mock.port) + PLAIN + HURRIED + prelude)

    return start


def test_it_reconnects_however_the_gateway_fails(camelup, mock):
    with camelup(CAMELUP_BACKUPS="0") as bot:
        bot.says("Connected to Discord")
        for faults in (["503", "op 7"], ["503", "close"], ["close", "op 7", "503", "close", "close"]):
            mock.gateway.faults = list(faults)
            with mock.hang("GATEWAY connect"):  # Or it could be back before it has logged that it is away.
                mock.hang_up(4000)
                bot.says("Not connected")
            bot.says("Connected to Discord")
            assert not mock.gateway.faults
        assert bot.interrupt() == 0
    assert bot.output.count("Attempting a reconnect") == 9  # Each after a pause.
    assert not mock.owner.dms and "Backed up" not in bot.output


def test_while_nothing_can_be_saved_health_fails_and_the_owner_is_told_once(camelup, mock, path):
    with camelup() as bot:
        bot.says("Connected to Discord")
        for _ in range(2):
            with closing(sqlite3.connect(path)) as other:
                other.execute("BEGIN IMMEDIATE")
                bot.says("Nothing can be saved, because another program has locked")
                eventually(lambda: mock.owner.dms and call("health")[0])
                assert "can't save" in refusal("health")
                time.sleep(0.3)
            bot.says("Saving works again")
            eventually(lambda: call("health")[0] == 0)
        assert bot.interrupt() == 0
    [dm] = mock.owner.dms
    assert "can’t save, because another program has locked" in dm.text


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can limit the files of another process")
def test_a_full_disk_is_noticed_while_nobody_plays(camelup, mock):
    import resource

    with camelup(CAMELUP_BACKUPS="0") as bot:
        bot.says("Connected to Discord")
        before = resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))
        eventually(lambda: mock.owner.dms)
        assert "can't save" in refusal("health") and "the disk is full" in mock.owner.dms[0].text
        resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, before)
        eventually(lambda: call("health")[0] == 0)


@pytest.mark.slow
def test_damage_stops_it_with_a_way_to_restore_that_works(camelup, mock, path):
    query(path, "REPLACE INTO notes VALUES ('kept', 'yes')")
    with camelup() as bot:
        bot.says("Backed up the database")
        assert bot.interrupt() == 0
    zero_page(path, "leaderboards")
    for _ in range(2):
        asked = len(mock.requests())
        with camelup() as bot:
            assert bot.status() == NEEDS_OWNER
        assert "the database is damaged" in bot.output
    assert len(mock.requests()) == asked  # The second start knew without logging in.
    [dm] = mock.owner.dms
    assert "damaged" in dm.text and "restore" in dm.text
    refusal("health")

    output(*bot.says(r"run: camelup (.*)\n")[1].split())
    with camelup() as bot:
        bot.says("Connected to Discord")
        assert bot.interrupt() == 0
    assert query(path, "SELECT value FROM notes WHERE key = 'kept'") == [("yes",)]


def test_the_way_to_restore_survives_a_pipe_that_cannot_encode_the_folder(camelup, tmp_path, monkeypatch):
    migrate(path := tmp_path / "Łukasz 🐫" / "camelup.db")
    monkeypatch.setenv("CAMELUP_DB", str(path))
    back_up_daily(path, date(2027, 1, 2), 7)
    path.write_bytes(path.read_bytes()[:-1000])
    with camelup(CAMELUP_DB=str(path), PYTHONIOENCODING="cp1252") as bot:
        output(*bot.says(r"run: camelup (.*)\n")[1].split())
    check_file(path)


@pytest.mark.slow
def test_a_backup_that_fails_is_reported_once_and_tried_again(camelup, mock, path):
    (obstacle := path.with_name("backups")).touch()
    with camelup() as bot:
        bot.says("(?s)The daily backup failed.*The daily backup failed")
        assert bot.interrupt() == 0
    with camelup() as bot:
        bot.says("The daily backup failed")
        obstacle.unlink()
        bot.says("Backed up the database")
        assert bot.interrupt() == 0
    [dm] = mock.owner.dms
    assert "backup failed" in dm.text and len(daily_backups(path)) == 1


def test_each_day_brings_a_backup_and_the_oldest_goes(camelup, path):
    tomorrow = "import os, time; time.time = lambda now=time.time: now() + 86400 * os.path.exists('tomorrow')"
    (oldest := daily_backup(path, "2020-01-01")).parent.mkdir()
    oldest.touch()
    with camelup(tomorrow, CAMELUP_BACKUPS="2") as bot:
        first = bot.says("Backed up the database to (.*)\n")[1]
        assert oldest.exists()
        path.with_name("tomorrow").touch()
        second = bot.says("Backed up the database to (.*)\n")[1]
    assert list(map(str, daily_backups(path))) == [first, second]


@pytest.mark.slow
def test_the_owner_hears_of_over_an_hour_offline(camelup, mock, path):
    def start_after(minutes):
        then = int(time.time()) - 60 * minutes
        os.utime(path.with_name("camelup.db.offline"), (then, then))
        with camelup(CAMELUP_BACKUPS="0") as bot:
            bot.says("Connected to Discord")
            assert bot.interrupt() == 0
        return then, bot.output

    path.with_name("camelup.db.offline").touch()
    start_after(55)
    assert not mock.owner.dms
    then, _ = start_after(65)
    [dm] = mock.owner.dms
    assert f"offline from <t:{then}:f>" in dm.text
    mock.owner.dms_closed = True
    assert "Can't message the owner (error 50007)" in start_after(65)[1]
