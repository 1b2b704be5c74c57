"""The disk is full, the database is locked, or a saved game is damaged."""

import sqlite3
from contextlib import ExitStack, asynccontextmanager, closing, suppress

import pytest

from bot.engine import snapshots
from bot.engine.limits import DAY
from bot.game.pieces import RACERS
from bot.storage.errors import StorageError
from tests.cogs.playing import about_to_finish
from tests.faults.watching import SEND, locked, rows, saved_moves, time_left, watching


@pytest.fixture(autouse=True)
def short_wait_for_locks(monkeypatch):
    monkeypatch.setattr("bot.storage.database.LOCK_WAIT", 0.01)


@asynccontextmanager
async def lock(world):
    with locked(world.path):
        yield "Another program has locked"


@asynccontextmanager
async def full_disk(world):
    """The system refuses to let any file grow, as it does on a full disk."""
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    # Beyond the end of the write-ahead log, and no further.
    resource.setrlimit(resource.RLIMIT_FSIZE, (world.path.with_suffix(".db-wal").stat().st_size, limits[1]))
    try:
        yield "disk is full"
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


each_fault = pytest.mark.parametrize("fault", [lock, full_disk])


@each_fault
async def test_a_move_that_cannot_be_saved_is_refused_and_changes_nothing(world, fault):
    ada, bo, _ = await world.race()
    table, board = await world.table(), world.board()
    async with fault(world) as cause:
        for answer in (await ada.tap("Roll"), await ada.command("ticket", camel="red")):
            assert cause in answer.text and "nothing changed" in answer.text
        assert "3 coins" in (await ada.command("hand")).text
    assert await world.table() == table and world.board().id == board.id and saved_moves(world) == 0
    await world.restart()
    assert await ada.tap("Roll", board) is None
    assert saved_moves(world) == 1 and world.board().mentions == {bo.id}


async def test_a_move_that_was_not_saved_does_not_make_the_next_tap_a_slip(world):
    ada, bo, _ = await world.race()
    old = world.board()
    await ada.tap("Red")
    with locked(world.path):
        assert "locked" in (await bo.tap("Roll")).text
    assert await bo.tap("Roll", old) is not None


async def test_a_database_at_its_size_limit_refuses_the_first_move_that_does_not_fit(world):
    people = await world.race(8)
    db = world.services.db
    await db.write("PRAGMA max_page_count = 1")
    with suppress(StorageError):
        for number in range(await db.value("PRAGMA freelist_count")):
            await db.set_note(f"filler {number}", "x" * 4000)
    for taken, person in enumerate(people * 5):
        answer = await person.command("bet", pile="winner", camel=RACERS[taken // 8])
        if "You bet" not in answer.text:
            break
    assert "disk is full" in answer.text
    assert saved_moves(world) == (await world.table()).game.moves_played == taken
    await db.write("PRAGMA max_page_count = 1000000")
    await world.wait(30)
    assert await person.tap("Roll", world.boards()[-1]) is None and saved_moves(world) == taken + 1


@each_fault
async def test_a_last_roll_that_cannot_be_saved_counts_for_nothing(world, fault):
    ada = await about_to_finish(world)
    world.dice.load("red 1", "red 1")
    async with fault(world):
        await ada.tap("Roll")
    assert not rows(world.path, "SELECT * FROM ratings")
    await ada.tap("Roll")
    assert rows(world.path, "SELECT games FROM ratings") == [(1,)] * 3


@each_fault
@pytest.mark.parametrize("elapsed", [0, 170], ids=["before the reminder", "after it"])
async def test_nobody_misses_a_turn_that_they_could_not_take(world, fault, elapsed):
    ada, *_ = await world.race()
    await world.wait(elapsed)
    with watching(world, SEND) as posts:
        async with fault(world):
            await world.wait(300 - elapsed - 1)
        assert not posts
    await world.wait(1)
    assert saved_moves(world) == 0 and world.board().mentions == {ada.id} and time_left(world) == 30
    await world.wait(30)
    assert saved_moves(world) == 1


async def test_a_fault_between_saving_a_move_and_saving_that_it_was_shown_loses_nothing(world):
    ada, bo, _ = await world.race()
    with ExitStack() as fault, watching(world, SEND) as retries:
        async with world.holding(SEND) as held:
            tap = ada.tapping("Red")
            await world.until(lambda: held)
            fault.enter_context(locked(world.path))
        assert await world.together(tap) == [None]
        await world.wait(600)
        assert len(retries) == 1, "the call, once"
    await world.wait(30)
    assert saved_moves(world) == 1 and world.boards()[-1].id == (await world.table()).posted.board
    assert await bo.tap("Blue", world.boards()[0]) is None
    assert world.board() and saved_moves(world) == 2


@each_fault
async def test_a_lobby_that_cannot_be_saved_leaves_the_channel_free(world, fault):
    ada = world.person("Ada")
    async with fault(world) as cause:
        assert cause in (await ada.command("new")).text
    assert not world.messages() and "lobby is open" in (await ada.command("new")).text


@pytest.mark.logs_errors
@pytest.mark.parametrize(
    "damage",
    ["snapshot = substr(snapshot, 1, 200)", "snapshot = x'ff00fe'", "snapshot = '{}'", "version = 99"],
)
async def test_one_unreadable_game_stops_no_other_and_frees_its_channel(world, damage, caplog):
    ada, *_ = await world.race()
    await ada.command("bet", pile="winner", camel="purple")
    other = world.server.create_text_channel("other")
    _, ed, _ = await world.race(["Di", "Ed", "Flo"], channel=other)
    board = world.board()
    await world.crash()
    with closing(sqlite3.connect(world.path)) as file, file:
        file.execute(f"UPDATE games SET {damage} WHERE id = 1")
    await world.start_again()
    await world.wait(180)
    assert world.board(other).mentions == {ed.id}
    assert "is damaged" in (await ada.tap("Roll", board)).text
    assert "lobby is open" in (await ada.command("new")).text
    await world.wait(DAY)
    errors = [record.getMessage() for record in caplog.records if record.levelname == "ERROR"]
    assert len(errors) == 1 and "game 1" in errors[0] and "purple" not in errors[0]


@pytest.mark.logs_errors
@pytest.mark.parametrize("channel_taken", [False, True])
async def test_a_game_that_was_set_aside_is_tried_again_at_each_start(world, channel_taken):
    ada, bo, _ = await world.race(3, ["easy"])
    await ada.tap("Red")
    await world.person("Ed").command("join")

    def set_version(version):
        with closing(sqlite3.connect(world.path)) as file, file:
            file.execute("UPDATE games SET version = ? WHERE id = 1", (version,))

    set_version(99)
    await world.restart()
    assert "no game" in (await bo.command("roll")).text or "damaged" in bo.private[-1].text
    if channel_taken:
        await world.person("Di").command("new")
    set_version(snapshots.VERSION)
    await world.restart()
    assert ("would like to take over" in str(world.messages())) != channel_taken
    if channel_taken:
        assert (await world.table(game=1)).ending == "replaced" and "Di (host)" in world.board().text
    else:
        assert await bo.tap("Red · 3") is None and saved_moves(world) == 2
