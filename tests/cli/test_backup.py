import shutil
import sqlite3
import stat
from contextlib import closing
from datetime import date
from pathlib import Path
from types import SimpleNamespace

import pytest

from bot.storage.backups import back_up_daily
from bot.storage.migrate import migrate
from tests.cli.calls import output, refusal
from tests.cli.home import home  # noqa: F401
from tests.cli.process import WINDOWS, posix_only
from tests.storage.crash import crash_after, query, zero_page


@pytest.fixture
def live(tmp_path, monkeypatch):
    path = tmp_path / "camelup.db"  # Where `world` has it too.
    monkeypatch.setenv("CAMELUP_DB", str(path))
    migrate(path)
    query(path, "REPLACE INTO notes VALUES ('age', 'old')")
    return path


def age(path):
    return query(path, "SELECT value FROM notes WHERE key = 'age'")[0][0]


async def test_a_game_backed_up_mid_race_is_restored_and_plays_on(live, world):
    ada, bo, _ = await world.race()
    await ada.tap("Red")
    output("backup", "copy.db")
    await bo.tap("Blue")

    await world.inside(world.bot.close())
    output("restore", "copy.db")
    await world.restart()
    assert (await world.table()).game.moves_played == 1
    await bo.command("ticket", camel="green")
    players = (await world.table()).game.players
    assert [[ticket.camel for ticket in player.tickets] for player in players] == [["red"], ["green"], []]


def test_the_copy_is_one_private_file_with_all_that_is_committed(live, tmp_path):
    (tmp_path / "copies").mkdir()
    with closing(sqlite3.connect(live)) as writer:
        writer.executescript("UPDATE notes SET value = 'in the log'")
        writer.execute("UPDATE notes SET value = 'uncommitted'")
        output("backup", "~/copies")
    [copy] = (tmp_path / "copies").iterdir()
    assert age(copy) == "in the log"
    assert WINDOWS or stat.S_IMODE(copy.stat().st_mode) == 0o600


def test_an_existing_file_is_replaced_only_by_force(live):
    Path("thesis.txt").write_text("Years of work")
    assert "--force" in refusal("backup", "thesis.txt")
    assert Path("thesis.txt").read_text() == "Years of work"
    output("backup", "thesis.txt", "--force")
    assert age("thesis.txt") == "old"


@pytest.mark.parametrize(
    "name",
    ["camelup.db", "camelup.db-wal", pytest.param("soft.db", marks=posix_only), "hard.db", "crashed.db"],
)
def test_no_force_overwrites_a_database_in_use(live, name):
    if name == "soft.db":
        Path(name).symlink_to(live)
    Path("hard.db").hardlink_to(live)
    Path("crashed.db-wal").touch()
    before = live.read_bytes()
    assert "in use" in refusal("backup", name, "--force")
    assert live.read_bytes() == before


def test_a_missing_database_is_not_created(tmp_path):
    assert "no database" in refusal("backup", "copy.db")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("typed", ["nowhere/copy.db", "nowhere/"])
def test_a_missing_folder_is_named(live, tmp_path, typed):
    assert str(tmp_path / "nowhere") in refusal("backup", typed)
    assert not Path("nowhere").exists()


def test_a_damaged_database_does_not_replace_a_good_backup(live):
    output("backup", "copy.db")
    sound = live.read_bytes()
    live.write_bytes(sound[:-8192] + b"\xff" * 8192)
    assert "damaged" in refusal("backup", "copy.db", "--force")
    assert age("copy.db") == "old"
    output("restore", "copy.db")
    assert query(live, "PRAGMA integrity_check") == [("ok",)]


def test_the_log_of_a_crash_stays_with_the_database_that_is_replaced(live, tmp_path):
    output("backup", "copy.db")
    crash_after(live, "UPDATE notes SET value = 'new'")
    kept = output("restore", "copy.db").split("kept as ")[1].splitlines()[0]
    migrate(live)
    assert (age(live), age(kept)) == ("old", "new")


def test_a_daily_backup_is_restored_by_name_unless_this_folder_has_that_name(live):
    back_up_daily(live, date(2027, 1, 2), 7)
    name = "camelup.db.2027-01-02.backup"
    query(live, "UPDATE notes SET value = 'new'")
    output("backup", "copy.db")
    output("restore", name)
    assert age(live) == "old"
    Path("copy.db").rename(name)
    output("restore", name)
    assert age(live) == "new"


def test_a_restore_may_use_the_room_that_backups_leave(live, monkeypatch):
    output("backup", "copy.db")
    query(live, "UPDATE notes SET value = 'new'")
    disk = SimpleNamespace(free=live.stat().st_size - 1)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: disk)
    assert "more free space" in refusal("restore", "copy.db") and age(live) == "new"
    disk.free += 1
    assert "more free space" in refusal("backup", "another.db")
    output("restore", "copy.db")
    assert age(live) == "old"


def test_restoring_on_a_new_machine(live, monkeypatch, tmp_path):
    output("backup", "copy.db")
    monkeypatch.setenv("CAMELUP_DB", str(tmp_path / "new" / "camelup.db"))
    assert "kept as" not in output("restore", "copy.db")
    assert age(tmp_path / "new" / "camelup.db") == "old"


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("missing.db", "no backup"),
        ("empty.db", "no backup"),
        ("letter.txt", "not a database"),
        ("cut.db", "damaged"),
        ("short.db", "its end is missing"),
        ("zeroed.db", "damaged"),
        ("newer.db", "newer release"),
        ("camelup.db", "Check FILE"),
    ],
)
def test_a_bad_backup_replaces_nothing(live, name, words):
    before = live.read_bytes()
    Path("empty.db").touch()
    Path("letter.txt").write_text("Dear camel, " * 50)
    Path("cut.db").write_bytes(before[: len(before) // 2])
    Path("short.db").write_bytes(before[:-1000])
    Path("zeroed.db").write_bytes(before)
    zero_page("zeroed.db", "leaderboards")
    Path("newer.db").write_bytes(before)
    query("newer.db", "PRAGMA user_version = 99")
    assert words in refusal("restore", name)
    assert live.read_bytes() == before
