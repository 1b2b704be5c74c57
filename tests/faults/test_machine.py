"""The bot's own machine misbehaves: a worker dies or can't start, or the date jumps."""

import os
import sqlite3
from contextlib import closing
from datetime import timedelta

import discord
import pytest

from bot.engine.limits import DAY, HOUR
from bot.engine.repository import Repository
from bot.runtime.processes import Processes
from bot.storage.errors import ErrorKind, StorageError
from tests.cogs.playing import finished_race
from tests.faults.watching import SEND, saved_moves, time_left, watching


def die(*_):
    os._exit(1)


@pytest.mark.logs_errors
@pytest.mark.parametrize("drawing", [divmod, die], ids=["raises", "dies"])
async def test_a_drawing_that_fails_gives_way_to_the_text_board(world, monkeypatch, workers, drawing):
    ada, bo, _ = await world.race()
    with monkeypatch.context() as patch:
        patch.setattr("cogs.ui.picture.draw_board", drawing)
        await ada.tap("Red")
    assert "front to back" in world.board().text and world.board().mentions == {bo.id}
    await bo.tap("Red")
    assert world.board().files


@pytest.mark.logs_errors
async def test_with_no_worker_a_game_is_played_in_text(world, monkeypatch, workers):
    def refuse(*_):
        raise OSError

    monkeypatch.setattr(Processes, "submit", refuse)
    ada, *_ = await finished_race(world)
    assert world.said("Ada wins") and (await ada.command("record")).files
    assert "grey die" in (await ada.command("/help", topic="crazy")).text


def move_the_date(monkeypatch, seconds):
    real = discord.utils.utcnow
    monkeypatch.setattr("discord.utils.utcnow", lambda: real() + timedelta(seconds=seconds))


async def test_a_jump_of_the_date_costs_nobody_time(world, monkeypatch):
    await world.race()
    move_the_date(monkeypatch, DAY)
    await world.wait(179)
    assert saved_moves(world) == 0
    await world.wait(2)
    assert saved_moves(world) == 1


async def test_a_date_set_back_locks_nobody_out(world, monkeypatch):
    ada, *_ = await world.race()
    await ada.tap("My hand")
    move_the_date(monkeypatch, -HOUR)
    await ada.tap("Red")
    assert saved_moves(world) == 1


async def test_deadlines_are_corrected_after_the_machine_has_slept(world, monkeypatch):
    await world.race()
    move_the_date(monkeypatch, HOUR)
    async with world.disconnected():
        pass
    assert time_left(world) == HOUR + 180


async def test_a_long_outage_corrects_the_deadlines_of_idle_tables_too(world):
    await world.race(pace="slow")
    await world.wait(2 * HOUR)
    await world.restart(down_for=2 * DAY)
    assert time_left(world) == 22 * HOUR


async def test_a_call_that_cannot_be_saved_as_sent_is_not_posted_in_a_loop(world, monkeypatch):
    ada, *_ = await world.race()
    save = Repository.save

    async def all_but_calls(repository, before, table):
        if table.posted.call not in (None, before.posted.call):
            raise StorageError(ErrorKind.FULL)
        return await save(repository, before, table)

    monkeypatch.setattr(Repository, "save", all_but_calls)
    with watching(world, SEND) as posts:
        await ada.tap("Red")
        await world.wait(60)
    assert len(posts) == 1


async def test_a_name_forgotten_during_a_backup_leaves_the_disk_after_it(world, monkeypatch):
    gone, *_ = await finished_race(world, ["Zebedee", "Bo", "Cy"])
    await world.services.db.write("PRAGMA busy_timeout = 0")
    with closing(sqlite3.connect(world.path)) as backup:
        backup.execute("BEGIN").execute("SELECT * FROM games").fetchall()
        await gone.tap("Forget me", await gone.command("forget"))
    await world.wait(61)
    assert not any(b"Zebedee" in file.read_bytes() for file in world.path.parent.glob("camelup.db*"))
