import os
import shutil
import sqlite3
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest
from filelock import FileLock

from bot.cli.setup import restore_advice
from bot.storage import backups
from bot.storage.backups import (
    SPARE_BYTES,
    back_up,
    back_up_daily,
    backup_folder,
    daily_backup,
    daily_backups,
)
from bot.storage.errors import StorageError
from bot.storage.migrate import migrate
from tests.cli.process import posix_only
from tests.storage.crash import query, zero_page

DAYS = [date(2026, 12, 27) + timedelta(days) for days in range(10)]


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "camel[1].db"
    migrate(path)
    query(path, "INSERT INTO notes VALUES ('big', zeroblob(500000))")
    return path


def disk_with_room_for(monkeypatch, path, copies):
    """Beyond what must stay free, and counting what the folder of backups already holds."""
    capacity = SPARE_BYTES + (copies + 0.1) * path.stat().st_size

    def usage(_):
        used = sum(file.stat().st_size for file in path.with_name("backups").rglob("*") if file.is_file())
        return SimpleNamespace(free=capacity - used)

    monkeypatch.setattr(shutil, "disk_usage", usage)


def kept(path):
    return [day for day in DAYS if daily_backup(path, day).exists()]


def test_the_last_seven_are_kept_and_no_other_file_is_touched(path):
    folder = path.with_name("backups")
    (abandoned := folder / f".{daily_backup(path, DAYS[0]).name}-x1").mkdir(parents=True)
    (abandoned / "draft").touch()
    others = {folder / name for name in ("camelup-20200101-000000.000.db", "camel1.db.2020-01-01.backup")}
    for other in others:
        other.touch()
    for day in DAYS:
        back_up_daily(path, day, 7)
    assert set(folder.iterdir()) == others | {daily_backup(path, day) for day in DAYS[3:]}
    assert query(daily_backups(path)[-1], "SELECT max(length(value)) FROM notes") == [(500000,)]


def test_a_clock_that_was_ahead_does_not_cost_todays_backup(path):
    for day in (DAYS[8], DAYS[9], DAYS[0]):
        back_up_daily(path, day, 2)
    assert kept(path) == [DAYS[0], DAYS[9]]


@pytest.mark.parametrize("wrong", [date(2028, 1, 1), date(1970, 1, 1)])
def test_a_backup_made_on_a_wrong_date_keeps_its_place_in_the_order(path, wrong):
    made = []
    for day in (DAYS[0], wrong, *DAYS[1:5]):
        back_up_daily(path, day, 3)
        made.append(daily_backup(path, day))
        assert daily_backups(path) == made[-3:]
        assert made[-1].name in restore_advice(path)


def test_an_earlier_releases_backup_from_the_future_and_an_unreadable_one_count_as_oldest(path):
    backup_folder(path).mkdir()
    future, old, broken = (daily_backup(path, day) for day in (DAYS[9], DAYS[0], DAYS[8]))
    for copy in future, old:
        back_up(path, copy)
    os.utime(future, (2**32, 2**32))
    broken.write_text("Not a database")
    assert daily_backups(path) == [broken, future, old]
    back_up_daily(path, DAYS[1], 2)
    assert kept(path) == DAYS[:2]


@posix_only
def test_a_backup_and_its_name_are_on_the_disk_before_another_goes(path, monkeypatch):
    back_up_daily(path, DAYS[0], 1)
    steps, replace, unlink = [], Path.replace, Path.unlink
    monkeypatch.setattr(os, "fsync", lambda file: steps.append(os.fstat(file).st_ino))
    monkeypatch.setattr(Path, "replace", lambda old, new: steps.append(new) or replace(old, new))
    monkeypatch.setattr(Path, "unlink", lambda old: steps.append(old) or unlink(old))
    back_up_daily(path, DAYS[1], 1)
    old, new = (daily_backup(path, day) for day in DAYS[:2])
    steps = [step for step in steps if getattr(step, "name", "") != "lock"]
    assert steps[-4:] == [new.stat().st_ino, new, new.parent.stat().st_ino, old]


def test_a_database_that_is_emptied_while_the_bot_runs_pushes_out_no_backup(path):
    back_up_daily(path, DAYS[0], 1)
    path.write_bytes(b"")
    with pytest.raises(StorageError, match="empty"):
        back_up_daily(path, DAYS[1], 1)
    assert kept(path) == DAYS[:1]


def test_a_backup_clears_away_dead_drafts_but_not_a_live_one_or_a_strangers_folder(path, tmp_path):
    dead, live, other = (
        tmp_path / n for n in (".camelup-draft-a", ".camelup-draft-b", f".{path.name}.my-notes")
    )
    for folder, file in (dead, "draft"), (live, "draft"), (other, "letter"):
        folder.mkdir()
        (folder / file).touch()
    with FileLock(live / "lock"):
        back_up(path, tmp_path / "copy.db")
    assert set(tmp_path.glob(".*")) == {live, other}


def test_on_a_tight_disk_the_oldest_give_way(path, monkeypatch):
    disk_with_room_for(monkeypatch, path, 3.5)
    for day in DAYS[:5]:
        back_up_daily(path, day, 7)
    assert kept(path) == DAYS[2:5]


def test_none_is_deleted_for_a_backup_that_would_not_fit_anyway(path, monkeypatch):
    for day in DAYS[:3]:
        back_up_daily(path, day, 7)
    disk_with_room_for(monkeypatch, path, 1.5)
    with pytest.raises(StorageError, match="MB more free space"):
        back_up_daily(path, DAYS[3], 7)
    assert sorted(path.with_name("backups").iterdir()) == [daily_backup(path, day) for day in DAYS[:3]]


def test_a_backup_stops_when_something_else_takes_the_space(path, monkeypatch):
    free = iter([10**9, 10**9, SPARE_BYTES])
    monkeypatch.setattr(backups, "PAGES_A_STEP", 10)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=next(free)))
    with pytest.raises(StorageError, match="more free space"):
        back_up(path, path.with_name("copy.db"))
    assert list(path.parent.iterdir()) == [path]


def test_what_is_saved_during_a_backup_neither_waits_nor_gets_in(path, monkeypatch):
    def usage(_):
        with writer:
            writer.execute("INSERT INTO notes VALUES (random(), 'late')")
        return SimpleNamespace(free=10**9)

    monkeypatch.setattr(backups, "PAGES_A_STEP", 20)
    monkeypatch.setattr(shutil, "disk_usage", usage)
    with closing(sqlite3.connect(path, timeout=0)) as writer:
        back_up(path, path.with_name("copy.db"))
    assert len(query(path, "SELECT key FROM notes")) > 5
    assert query(path.with_name("copy.db"), "SELECT key FROM notes") == [("big",)]


def test_a_damaged_database_pushes_out_no_good_backup(path):
    back_up_daily(path, DAYS[0], 1)
    zero_page(path, "leaderboards")
    with pytest.raises(StorageError, match="damaged"):
        back_up_daily(path, DAYS[1], 1)
    assert kept(path) == DAYS[:1]
