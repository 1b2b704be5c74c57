"""Databases with games already in them, put there by the engine's own functions."""

import sqlite3
import time
from contextlib import asynccontextmanager, closing
from dataclasses import replace
from random import Random

from bot.engine.delivery.state import Posted, TurnCall
from bot.engine.limits import HOUR, Pace
from bot.engine.repository import Repository
from bot.engine.table import lobby, turns
from bot.engine.table.seat import Seat
from bot.engine.table.state import Options, Place
from bot.game.legal import choices
from bot.game.moves import Shake
from bot.players.levels import Level
from bot.runtime.tasks import Tasks
from bot.scheduling.clock import Clock
from bot.scheduling.scheduler import Scheduler
from bot.storage.database import Database
from tests.mock.discord import channel_id, server_of

NAMES = ("Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
_COPIES = "WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < :count) "


def user_id(number, seat):
    return 10**7 + 10 * number + seat


def advanced(table, rng, until):
    """The table after random moves, half of them rolls."""
    while table.is_open and not until(table.game):
        options = choices(table.game, table.game.awaited[0])
        kinds = list(dict.fromkeys(map(type, options)))
        kind = Shake if Shake in kinds and rng.random() < 0.4 else rng.choice(kinds)
        table = turns.play(table, rng.choice([option for option in options if type(option) is kind]), rng)
    return replace(table, notices={})


async def add_live(path, count, *, seed=0, computers=0.2, sizes=range(3, 9), ages=range(55), pace=Pace.LIVE):
    """Races of every size and age, whose boards are yet to be posted. A share of all seats are computers."""
    rng = Random(seed)
    async with _repository(path) as repository:
        for number in range(count):
            size = rng.choice(sizes)
            chance, age = computers * size / (size - 1), rng.choice(ages)
            levels = [None, *(Level.MEDIUM if rng.random() < chance else None for _ in range(size - 1))]
            opened, started = await _start(repository, number, levels, Options(pace), rng)
            table = advanced(started, rng, lambda game: game.moves_played >= age and not game.copying)  # noqa: B023
            await repository.save(opened, table if table.is_open else started)


async def add_stored(path, *, finished=0, idle=0, first_channel=10**5, server=1):
    """Copies of a few finished games, with a person rated for each, and of slow games that await someone."""
    rng, originals = Random(0), []
    async with _repository(path) as repository:
        for number, players in enumerate((3, 4, 6, 8, 4), first_channel):
            opened, table = await _start(repository, number, [None] * players, Options(Pace.SLOW), rng)
            last = number == first_channel + 4
            table = advanced(table, rng, lambda game: last and game.moves_played == 20)  # noqa: B023
            table = replace(
                table,
                posted=Posted(
                    table.revision, board=1, call=TurnCall(table.timers.turn_serial, reminder=False)
                ),
                result=table.result and replace(table.result, recap_tries=0),
                timers=replace(table.timers, deadline=table.timing.turn),
            )
            originals.append((await repository.save(opened, table)).id)
    with closing(sqlite3.connect(path)) as file, file:
        file.execute("PRAGMA synchronous = OFF")
        file.execute("UPDATE games SET saved_at = ? WHERE id >= ?", (-2 * HOUR, originals[0]))
        file.execute("REPLACE INTO notes VALUES ('lag', ?)", (time.time(),))  # It has only just stopped.
        for game, count in zip(originals, [finished // 4] * 4 + [idle], strict=True):
            _copy(file, game, count)
        for table in ("careers", "ratings"):
            rest = ", ".join(
                column[1] for column in file.execute(f"PRAGMA table_info({table})").fetchall()[2:]
            )
            file.execute(
                f"{_COPIES} INSERT INTO {table} SELECT n, :server, {rest} FROM copies,"
                f" (SELECT * FROM {table} LIMIT 1) WHERE n <= :count",
                {"count": finished, "server": server},
            )
        file.execute("UPDATE ratings SET points = 500 + user * 7919 % 1500 WHERE server = ?", (server,))


def _copy(file, game, count):
    [(last,)] = file.execute("SELECT max(id) FROM games")
    for select in (
        "games SELECT :last + n, server, channel + 10 * n, phase, board, waiting, due, saved_at, version,"
        " json_set(snapshot, '$.id', :last + n, '$.place.channel', channel + 10 * n)"
        " FROM copies, games WHERE id",
        "moves SELECT :last + n, number, move, by_owner FROM copies CROSS JOIN moves WHERE game",
        "appearances SELECT user, :last + n FROM copies CROSS JOIN appearances WHERE game",
    ):
        values = {"count": count, "last": last, "game": game}
        file.execute(f"{_COPIES} INSERT INTO {select} = :game AND n <= :count", values)


async def _start(repository, number, levels, options, rng):
    seats = tuple(
        Seat(NAMES[seat], None if level else user_id(number, seat), level)
        for seat, level in enumerate(levels)
    )
    channel, host = channel_id(number), user_id(number, 0)
    opened = await repository.open(
        Place(server_of(channel), channel), options, seats, host, lambda table: table
    )
    return opened, lobby.start(opened, host, rng=rng, now=0)


@asynccontextmanager
async def _repository(path):
    db = Database(path)
    await db.open()
    try:
        yield Repository(Scheduler(db, Clock(lambda: 0), Tasks()))
    finally:
        await db.close()
