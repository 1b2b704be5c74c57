"""`medium` is the yardstick for the other levels, so it must make the moves that it made in release 1.0.0."""

from dataclasses import astuple
from hashlib import sha256

import pytest

from tests.players.games import MEDIUM, played


@pytest.mark.parametrize(
    ("players", "seed", "coins", "digest"),
    [
        (3, 0, (48, 50, 34), "63543f577477"),
        (3, 1, (57, 49, 44), "f4993b950f7d"),
        (4, 0, (41, 38, 35, 27), "5ad8e7253afa"),
        (4, 1, (41, 29, 38, 45), "575eddb7aa8e"),
        (6, 0, (41, 36, 32, 35, 44, 32), "ce29b74f8b37"),
        (6, 1, (36, 33, 43, 46, 47, 43), "3ad5b9c08a07"),
        (8, 0, (36, 32, 36, 33, 28, 22, 22, 15), "28bf8027db84"),
        (8, 1, (12, 24, 30, 31, 32, 23, 20, 21), "7a04eb6de16b"),
    ],
)
def test_medium_plays_the_same_games_as_when_it_was_released(players, seed, coins, digest):
    record = played((MEDIUM,) * players, seed)
    moves = " ".join(":".join(map(str, (type(move).__name__, *astuple(move)))) for move in record.moves)
    assert (record.coins, sha256(moves.encode()).hexdigest()[:12]) == (coins, digest)
