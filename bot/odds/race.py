"""Who wins and who loses the race, from many races run side by side."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import permutations, product

import numpy as np
from numpy.typing import NDArray

from bot.game import movement
from bot.game.movement import Bytes
from bot.game.pieces import CAMELS, CRAZY, PIPS, RACERS, ROLLS_PER_LEG, Camel, Die, Stacks, Tiles

_BATCH = 32_768
"""Races run at once: enough to keep NumPy busy, few enough to stay in the processor's cache."""
# A roll is one byte: four times the face, plus the pips.
_FACE, _PIPS = (np.array(n, dtype=np.uint8) for n in (4, 3))


@dataclass(frozen=True, slots=True)
class RaceOdds:
    races: int
    winner: Mapping[Camel, float]
    loser: Mapping[Camel, float]


def race_odds(
    stacks: Stacks, tiles: Tiles, pyramid: Collection[Die], races: int, rng: np.random.Generator
) -> RaceOdds:
    """Sample one or more races. The tiles last for this leg only, and nobody places any later."""
    start = movement.pack(stacks)
    wins, losses = np.zeros((2, len(RACERS)))
    for done in range(0, races, _BATCH):
        racers = _finish(start.repeat(min(_BATCH, races - done), axis=1), tiles, pyramid, rng)[: len(RACERS)]
        wins += [np.count_nonzero(racer) for racer in racers == racers.max(axis=0)]
        losses += [np.count_nonzero(racer) for racer in racers == racers.min(axis=0)]
    winner, loser = (dict(zip(RACERS, (n / races).tolist(), strict=True)) for n in (wins, losses))
    return RaceOdds(races, winner, loser)


def _finish(positions: Bytes, tiles: Tiles, pyramid: Collection[Die], rng: np.random.Generator) -> Bytes:
    """Race every position to its end. They come back in no particular order."""
    finished: list[Bytes] = []
    rolls = _shake(pyramid, positions.shape[1], rng)
    while left := np.count_nonzero(running := movement.on_track(positions)):
        # Taking finished races out costs as much as a roll, so until there are many, no pips hold them still.
        if left < 0.6 * len(running):
            finished.append(positions.compress(~running, axis=1))
            kept = np.flatnonzero(running)
            positions, rolls, running = positions.take(kept, axis=1), rolls.take(kept, axis=1), running[kept]
        if not len(rolls):
            rolls, tiles = _shake(tuple(Die), len(running), rng), {}
        roll, rolls = rolls[0], rolls[1:]
        positions = movement.move(positions, roll // _FACE, (roll & _PIPS) * running, tiles).positions
    return np.hstack([*finished, positions])


def _shake(pyramid: Collection[Die], count: int, rng: np.random.Generator) -> Bytes:
    """The rest of so many legs, a row per roll. A leg takes one random number."""
    orders, numbers = _orders(frozenset(pyramid)), _numbers()
    drawn = rng.integers(len(orders) * len(numbers), size=count)
    order = drawn // len(numbers)
    legs = orders.take(order) | numbers.take(drawn - order * len(numbers))
    return legs.view(np.uint8).reshape(count, 8)[:, : len(pyramid) - 1].T.copy()


@cache
def _orders(pyramid: frozenset[Die]) -> NDArray[np.uint64]:
    """Each equally likely order of the colours shown."""
    return _packed(
        [4 * CAMELS.index(grey if die is Die.GREY else Camel(die)) for die in order]
        for order in permutations(sorted(pyramid))
        for grey in CRAZY
    )


@cache
def _numbers() -> NDArray[np.uint64]:
    return _packed(product(PIPS, repeat=ROLLS_PER_LEG))


def _packed(legs: Iterable[Iterable[int]]) -> NDArray[np.uint64]:
    """Each leg as one number, a byte a roll, so that it is fetched in one step."""
    return np.frombuffer(b"".join(bytes(leg).ljust(8, b"\0") for leg in legs), dtype=np.uint64)
