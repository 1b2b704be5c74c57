"""The copies that upgrades and restores leave: none is overwritten, and none stays for ever."""

import asyncio
import json
import logging
import os
import sys
import time
from subprocess import run

import pytest

from bot.cli.run import maintenance
from bot.storage import migrate as migrating
from bot.storage.copies import KEPT_FOR, age_copies, kept_copies
from bot.storage.database import Database
from bot.storage.migrate import migrate, migrations
from tests.cli.calls import output
from tests.cli.home import home  # noqa: F401
from tests.cli.process import LAUNCHER
from tests.released.opening import HERE, database_of
from tests.storage.crash import crash_after, query

MONTH = KEPT_FOR.total_seconds()


@pytest.fixture
def path(tmp_path, monkeypatch):
    (path := tmp_path / "data" / "camel[1].db").parent.mkdir()
    monkeypatch.setenv("CAMELUP_DB", str(path))
    path.write_bytes(database_of("finished", "1.0.0"))
    return path


def phases(path):
    return [phase for (phase,) in query(path, "SELECT phase FROM games")]


def test_a_second_upgrade_keeps_the_first_ones_copy_and_each_is_restored_by_name(path, tmp_path, caplog):
    caplog.set_level(logging.INFO)
    migrate(path)
    assert "v1.backup. The bot deletes it after 30 days of running" in caplog.text
    (tmp_path / "older.db").write_bytes(database_of("lobby", "1.0.0"))
    assert "deletes it after 30 days of running" in output("restore", "older.db")
    migrate(path)
    for name, phase in ("v1", "finished"), ("v1-2", "lobby"):
        output("restore", f"{path.name}.{name}.backup")
        assert phases(path) == [phase]


def test_an_upgrade_that_keeps_failing_makes_one_copy(path, monkeypatch):
    monkeypatch.setattr(migrating, "migrations", lambda: [migrations()[0], "SELECT no_such_column;"])
    for _ in range(3):
        with pytest.raises(Exception, match="no_such_column"):
            migrate(path)
    assert [copy.name for copy in kept_copies(path)] == [f"{path.name}.v1.backup"]


@pytest.mark.parametrize("args", [[], ["restore", "other.db"]])
def test_the_next_start_clears_away_the_draft_of_a_copy_that_was_killed(path, tmp_path, args):
    (tmp_path / "other.db").write_bytes(path.read_bytes())
    dying = LAUNCHER.format(
        prelude="import os, bot.storage.backups as b; b.check_file = lambda _: os._exit(9)"
    )
    env = os.environ | {"DISCORD_TOKEN": "unused", "PYTHONPATH": str(HERE.parents[1])}
    assert run([sys.executable, "-c", dying, *args], env=env).returncode == 9
    for of_2_0_0 in f".{path.name}.v1.backup-k3j2", f"backups/.{path.name}.2027-01-01.backup-k3j2":
        (path.parent / of_2_0_0).mkdir(parents=True)
        (path.parent / of_2_0_0 / "draft").touch()
    assert len(list(path.parent.rglob("draft"))) == 3
    migrate(path)
    assert not list(path.parent.rglob(".*")) and phases(path) == ["finished"]


def test_copies_go_with_their_logs_after_30_days_of_running_whatever_their_dates(path, caplog):
    caplog.set_level(logging.INFO)
    migrate(path)
    output("backup", "mine.db")
    crash_after(path, "INSERT INTO notes VALUES ('in', 'the log')")
    output("restore", "mine.db")
    owners = {path.with_name(path.name + end) for end in (".v1.backup.keep", ".replaced-by-me", ".old")}
    for file in owners:
        file.touch()
    for copy, date in zip(kept_copies(path), (1, 2**32), strict=True):
        os.utime(copy, (date, date))
    caplog.clear()
    ages = age_copies(path, age_copies(path, None, 12 * MONTH), MONTH - 1)
    assert len(kept_copies(path)) == caplog.text.count("deletes it after 30 days of running") == 2
    age_copies(path, ages, 1)
    assert {file for file in path.parent.iterdir() if file.suffix != ".lock"} == {path, *owners}


def test_a_new_copy_under_an_old_name_starts_afresh(path):
    migrate(path)
    ages = age_copies(path, age_copies(path, None, 0), MONTH - 1)
    [copy] = kept_copies(path)
    os.utime(copy, (1, 1))
    age_copies(path, ages, 1)
    assert copy.exists()


async def test_running_time_adds_up_over_restarts_and_the_date_does_not_count(path, monkeypatch):
    async def run_for(seconds):
        async def sleep(_):
            if not steps:
                raise asyncio.CancelledError
            nonlocal skipped
            skipped += steps.pop()
            monkeypatch.setattr(time, "time", lambda now=time.time: now() + 12 * MONTH)

        steps = [seconds / 2] * 2
        await (db := Database(path)).open()
        with monkeypatch.context() as patch, pytest.raises(asyncio.CancelledError):
            patch.setattr(asyncio, "sleep", sleep)
            await maintenance.expire_copies(db, path)
        ages = json.loads(await db.note("copies"))
        await db.close()
        return [round(age / MONTH, 2) for age in ages.values()]

    skipped = 0
    monkeypatch.setattr(asyncio.get_running_loop(), "time", lambda: time.monotonic() + skipped)
    assert await run_for(0.6 * MONTH) == [0.6]
    skipped += MONTH  # Switched off.
    assert await run_for(0.3 * MONTH) == [0.9] and kept_copies(path)
    await run_for(0.11 * MONTH)
    assert not kept_copies(path)
