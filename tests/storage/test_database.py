import asyncio
import os
import sqlite3
import stat
import sys
import threading
from contextlib import closing

import pytest

from bot.storage.database import Database
from bot.storage.errors import ErrorKind, StorageError
from bot.storage.migrate import migrate
from tests.storage.crash import crash_after, zero_page


@pytest.fixture
async def db(tmp_path):
    db = Database(tmp_path / "camelup.db")
    await db.open()
    yield db
    await db.close()


async def test_the_fault_stands_until_something_is_saved(db):
    await db.write("PRAGMA max_page_count = 1")
    with pytest.raises(StorageError, match="the disk is full") as refused:
        await db.set_note("long", "x" * 100_000)
    assert refused.value.kind is db.write_error is ErrorKind.FULL
    await db.write("DELETE FROM notes WHERE key = 'none'")
    await db.empty_log()
    assert db.write_error is ErrorKind.FULL
    await db.set_note("short", "x")
    assert db.write_error is None


async def test_a_mistake_in_a_transaction_undoes_it_and_is_no_fault(db):
    def work(transaction):
        transaction.execute("INSERT INTO notes VALUES ('half', 'done')")
        transaction.execute("SELECT no_such_column")

    with pytest.raises(sqlite3.OperationalError):
        await db.transact(work)
    assert (await db.note("half"), db.write_error) == (None, None)


async def test_waiting_saves_share_a_commit_and_a_failure_takes_no_other_with_it(db):
    def add(key):
        return db.transact_in_group(
            lambda writer: writer.execute("INSERT INTO notes VALUES (?, '')", key).rowcount
        )

    async def all_at_once(keys):
        statements, gate = [], threading.Event()
        await db.transact(lambda writer: writer.set_trace_callback(statements.append))
        saves = asyncio.gather(db.transact(lambda _: gate.wait()), *map(add, keys), return_exceptions=True)
        await asyncio.sleep(0)
        gate.set()
        return (await saves)[1:], statements.count("COMMIT")

    assert await all_at_once("abc") == ([1, 1, 1], 1)
    (first, repeated, last), _ = await all_at_once("dae")
    assert first == last == 1 and isinstance(repeated, sqlite3.IntegrityError)
    assert await db.value("SELECT count(*) FROM notes WHERE length(key) = 1") == 5


async def test_a_read_that_meets_damage_asks_for_a_check(db):
    await db.close()
    zero_page(db.path, "ratings")
    await db.open()
    assert not db.damage_seen.is_set()
    with pytest.raises(StorageError, match="damaged"):
        await db.rows("SELECT * FROM ratings")
    assert db.damage_seen.is_set()


async def test_a_closed_database_says_so_and_opens_again(db):
    await db.close()
    with pytest.raises(StorageError) as refused:
        await db.set_note("a", "b")
    assert refused.value.kind is ErrorKind.CLOSED
    await db.open()
    await db.set_note("a", "b")
    assert await db.note("a") == "b"


async def test_every_commit_reaches_the_drive(db):
    def settings(writer):
        return [writer.execute(f"PRAGMA {name}").fetchone()[0] for name in ("synchronous", "fullfsync")]

    assert await db.transact(settings) == [2, 1]


async def test_scrubbing_gives_way_to_a_backup_and_still_waits_for_locks_afterwards(db):
    await db.set_note("a", "b")
    with closing(sqlite3.connect(db.path)) as backup:
        backup.execute("BEGIN").execute("SELECT * FROM notes").fetchall()
        assert not await db.empty_log()
    assert await db.empty_log()
    assert await db.transact(lambda writer: writer.execute("PRAGMA busy_timeout").fetchone()) == (1000,)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no file modes")
@pytest.mark.parametrize("existing", [False, True])
async def test_the_file_and_its_logs_are_private_in_an_ordinary_folder(tmp_path, request, existing):
    request.addfinalizer(lambda before=os.umask(0o022): os.umask(before))  # noqa: B008
    db = Database(tmp_path / "camelup.db")
    if existing:
        migrate(db.path)
        db.path.chmod(0o644)
        crash_after(db.path, "INSERT INTO notes VALUES ('a', 'b')")
    await db.open()
    await db.set_note("c", "d")
    modes = {file.name: stat.S_IMODE(file.stat().st_mode) for file in tmp_path.iterdir()}
    await db.close()
    assert modes == {"camelup.db": 0o600, "camelup.db-wal": 0o600, "camelup.db-shm": 0o600}
