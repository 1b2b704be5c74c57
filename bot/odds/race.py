"""Who wins and who loses the race, from many races run side by side."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import permutations, product

import numpy as np

from bot.game import movement
from bot.game.movement import Bytes
from bot.game.pieces import CAMELS, CRAZY, PIPS, RACERS, ROLLS_PER_LEG, Camel, Die, Stacks, Tiles

_BATCH = 32_768
"""Races run at once: enough to keep NumPy busy, few enough to stay in the processor's cache."""
_ALL_PIPS = np.array(list(product(PIPS, repeat=ROLLS_PER_LEG)), dtype=np.uint8).T.copy()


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
        wins += (racers == racers.max(axis=0)).sum(axis=1)
        losses += (racers == racers.min(axis=0)).sum(axis=1)
    winner, loser = (dict(zip(RACERS, (n / races).tolist(), strict=True)) for n in (wins, losses))
    return RaceOdds(races, winner, loser)


def _finish(positions: Bytes, tiles: Tiles, pyramid: Collection[Die], rng: np.random.Generator) -> Bytes:
    """Race every position to its end, a leg at a time. They come back in no particular order."""
    finished = []
    running = movement.on_track(positions)
    while count := positions.shape[1]:
        orders = _orders(frozenset(pyramid))
        faces = orders.take(rng.integers(orders.shape[1], size=count), axis=1)
        all_pips = _ALL_PIPS.take(rng.integers(_ALL_PIPS.shape[1], size=count), axis=1)
        for face, pips in zip(faces, all_pips, strict=False):
            # A roll of 0 holds a finished race still, which is cheaper than taking it out after every die.
            positions = movement.move(positions, face, pips * running, tiles).positions
            running = movement.on_track(positions)
        if not running.all():
            finished.append(positions.compress(~running, axis=1))
            positions, running = positions.compress(running, axis=1), running[running]
        tiles, pyramid = {}, tuple(Die)
    return np.hstack(finished)


@cache
def _orders(pyramid: frozenset[Die]) -> Bytes:
    """A column for each equally likely run of colours that the rest of a leg can show."""
    orders = [
        [CAMELS.index(grey if die is Die.GREY else Camel(die)) for die in order[:-1]]
        for order in permutations(sorted(pyramid))
        for grey in CRAZY
    ]
    return np.array(orders, dtype=np.uint8).T.copy()
