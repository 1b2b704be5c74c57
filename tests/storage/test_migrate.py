import sqlite3
from contextlib import closing

import pytest

from bot.storage import migrate as module
from bot.storage.errors import StorageError
from bot.storage.migrate import migrate, migrations
from tests.storage.crash import crash_after, query

NOW = len(migrations())


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "new folder #1 100%25 Ł" / "camelup.db"
    migrate(path)
    query(path, "INSERT INTO notes VALUES ('kept', 'yes')")
    return path


def release_with(monkeypatch, *scripts):
    monkeypatch.setattr(module, "migrations", lambda: [*migrations(), *scripts])


def contents(folder):
    """All but SQLite's index of the log, which it rebuilds to read one."""
    return {file.name: file.read_bytes() for file in folder.iterdir() if not file.name.endswith("-shm")}


def test_a_current_file_needs_no_backup(path):
    migrate(path)
    assert list(path.parent.iterdir()) == [path]
    assert query(path, "PRAGMA user_version") == [(NOW,)]
    assert query(path, "PRAGMA journal_mode") == [("wal",)]


def test_an_upgrade_follows_a_backup_of_everything(path, monkeypatch):
    crash_after(path, "INSERT INTO notes VALUES ('late', 'yes')")
    release_with(monkeypatch, "ALTER TABLE notes ADD extra DEFAULT 7; -- and no line end")
    migrate(path)
    copy = path.with_name(f"camelup.db.v{NOW}.backup")
    assert query(copy, "SELECT * FROM notes") == [("kept", "yes"), ("late", "yes")]
    assert query(path, "SELECT * FROM notes") == [("kept", "yes", 7), ("late", "yes", 7)]
    assert [query(file, "PRAGMA user_version") for file in (copy, path)] == [[(NOW,)], [(NOW + 1,)]]


def test_no_backup_no_upgrade(path, monkeypatch):
    path.with_name(f"camelup.db.v{NOW}.backup").mkdir()
    release_with(monkeypatch, "DROP TABLE notes;")
    with pytest.raises(StorageError, match=r"copied before an upgrade, and .* can't be written"):
        migrate(path)
    assert query(path, "SELECT key FROM notes") == [("kept",)]


def test_a_migration_that_fails_half_way_changes_nothing(path, monkeypatch):
    release_with(monkeypatch, "DELETE FROM notes; SELECT no_such_column;")
    with pytest.raises(sqlite3.OperationalError):
        migrate(path)
    assert query(path, "SELECT key FROM notes") == [("kept",)]
    assert query(path, "PRAGMA user_version") == [(NOW,)]


@pytest.mark.parametrize("leave", [query, crash_after])
def test_a_newer_file_is_refused_and_not_a_byte_changes(path, leave):
    leave(path, f"PRAGMA user_version = {NOW + 1}")
    before = contents(path.parent)
    with pytest.raises(StorageError, match="newer release"):
        migrate(path)
    assert contents(path.parent) == before


@pytest.mark.parametrize("journal", ["WAL", "DELETE"])
def test_nor_of_another_programs(tmp_path, journal):
    with closing(sqlite3.connect(tmp_path / "other.db")) as file:
        file.executescript(f"PRAGMA journal_mode = {journal}; CREATE TABLE recipes (name);")
    before = contents(tmp_path)
    with pytest.raises(StorageError, match="another program"):
        migrate(tmp_path / "other.db")
    assert contents(tmp_path) == before


def test_an_empty_file_becomes_a_database(tmp_path):
    (tmp_path / "touched.db").touch()
    migrate(tmp_path / "touched.db")
    assert query(tmp_path / "touched.db", "SELECT count(*) FROM games") == [(0,)]


@pytest.mark.parametrize("days", [[], ["2027-01-30", "2027-02-02"]])
def test_days_skipped_before_downtime_was_recorded_still_end_a_streak(tmp_path, monkeypatch, days):
    path = tmp_path / "camelup.db"
    with monkeypatch.context() as released:
        released.setattr(module, "migrations", lambda: migrations()[:6])
        migrate(path)
    for day in days:
        query(path, f"INSERT INTO puzzles VALUES ('{day}', '', '')")
    migrate(path)
    between = ["2027-01-31", "2027-02-01"] if days else []
    assert [day for (day,) in query(path, "SELECT day FROM days_online")] == sorted(days + between)


def test_accuracies_that_charged_a_chance_many_times_are_dropped(tmp_path, monkeypatch):
    path = tmp_path / "camelup.db"
    with monkeypatch.context() as released:
        released.setattr(module, "migrations", lambda: migrations()[:6])
        migrate(path)
    query(path, "INSERT INTO performances VALUES (1, 1, 25, 62, '[80, 84, 88]')")
    migrate(path)
    assert query(path, "SELECT * FROM performances") == []
