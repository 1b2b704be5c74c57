"""Games as rows: a snapshot, the few columns that they are looked up by, and their moves."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from bot.game.moves import Copy, Move
from bot.game.record import move_from_json, move_to_json
from bot.storage.database import Database, Transaction

_OPEN = "phase IN ('lobby', 'racing')"


class Played(NamedTuple):
    """A move, with its number from 1."""

    number: int
    move: Move
    by_owner: bool
    """False when a computer or a stand-in chose it."""

    @property
    def is_turn(self) -> bool:
        return not isinstance(self.move, Copy)


def add_moves(transaction: Transaction, game: int, moves: Iterable[Played]) -> None:
    transaction.executemany(
        "INSERT INTO moves VALUES (?, ?, ?, ?)",
        [(game, number, json.dumps(move_to_json(move)), by_owner) for number, move, by_owner in moves],
    )


def set_appearances(transaction: Transaction, game: int, users: Iterable[int]) -> None:
    transaction.execute("DELETE FROM appearances WHERE game = ?", (game,))
    transaction.executemany("INSERT INTO appearances VALUES (?, ?)", [(user, game) for user in users])


async def moves(db: Database, game: int) -> list[Played]:
    rows = await db.rows("SELECT number, move, by_owner FROM moves WHERE game = ? ORDER BY number", game)
    return [Played(number, move_from_json(json.loads(move)), bool(own)) for number, move, own in rows]


async def open_in(db: Database, channel: int) -> int:
    return await db.number(f"SELECT id FROM games WHERE channel = ? AND {_OPEN}", channel)


async def may_have_board(db: Database, channel: int, message: int) -> list[int]:
    """Ids only grow, so a message newer than a game's board may be one that is about to be saved."""
    return await db.column(
        f"SELECT id FROM games WHERE channel = ? AND {_OPEN} AND ifnull(board, 0) <= ?", channel, message
    )


async def last_finished_in(db: Database, channel: int) -> int:
    return await db.number("SELECT max(id) FROM games WHERE channel = ? AND phase = 'finished'", channel)


async def open_on(db: Database, server: int) -> list[int]:
    return await db.column(f"SELECT id FROM games WHERE server = ? AND {_OPEN}", server)


async def finished_by(db: Database, user: int, server: int) -> list[int]:
    """The newest hundred, newest first."""
    # CROSS JOIN keeps SQLite to the person's own games, however many the server has.
    return await db.column(
        "SELECT id FROM appearances CROSS JOIN games ON id = game"
        " WHERE user = ? AND server = ? AND phase = 'finished' ORDER BY game DESC LIMIT 100",
        user,
        server,
    )


async def of_user(db: Database, user: int, *, only_open: bool = False) -> list[int]:
    condition = _OPEN if only_open else "phase != 'unreadable'"
    return await db.column(
        f"SELECT id FROM appearances JOIN games ON id = game WHERE user = ? AND {condition}", user
    )


async def awaiting_someone_on(db: Database, server: int) -> list[int]:
    return await db.column("SELECT id FROM games WHERE waiting = 'player' AND server = ?", server)


async def awaiting_someone_since(db: Database, moment: float) -> list[int]:
    # The plus keeps SQLite to the index of saves, which passes over idle tables.
    return await db.column("SELECT id FROM games WHERE saved_at >= ? AND +waiting = 'player'", moment)


async def held_up(db: Database, server: int, channel: int | None) -> list[int]:
    return await db.column(
        "SELECT id FROM games WHERE waiting = 'access' AND server = ? AND channel = ifnull(?, channel)",
        server,
        channel,
    )
