"""Exact odds for the rest of a leg: play every face of every die, merging equal positions on the way."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import combinations, permutations

import numpy as np
from numpy.typing import NDArray

from bot.game import movement
from bot.game.movement import Bytes
from bot.game.pieces import CAMELS, PIPS, RACERS, SPACES, Camel, Die, Stacks, Tiles

Chances = NDArray[np.float64]

_PIPS = np.array(PIPS, dtype=np.uint8)
_DIE_BIT = {die: 1 << n for n, die in enumerate(Die)}
# By the colour of the number shown: which die it is on, and the chance of each number once that die is out.
_FACE_BIT = np.array([_DIE_BIT[camel.die] for camel in CAMELS], dtype=np.uint8)
_FACE_CHANCE = np.array([1 / 6 if camel.crazy else 1 / 3 for camel in CAMELS])
_PAIRS = tuple(combinations(range(len(RACERS)), 2))


@dataclass(frozen=True, slots=True)
class LegOdds:
    places: Mapping[Camel, tuple[float, ...]]
    """Each racer's chance of ending the leg in each place, first to last."""
    landings: Mapping[int, float]
    """How many units are expected to land on each space, before any tile moves them on."""
    race_ends: float
    """The chance that the line is crossed in this leg."""


def leg_odds(stacks: Stacks, tiles: Tiles, pyramid: Collection[Die]) -> LegOdds:
    """`pyramid` is the dice still in it: with one left, the leg is over."""
    positions = movement.pack(stacks)
    dice = np.array([sum(_DIE_BIT[die] for die in pyramid)], dtype=np.uint8)
    chances = np.ones(1)
    landings = np.zeros(32)
    for left in range(len(pyramid), 1, -1):
        positions, dice, chances = _merge(positions, dice, chances)
        faces, origins = np.nonzero(dice & _FACE_BIT[:, None])
        positions = np.tile(positions.take(origins, axis=1), len(PIPS))
        dice = np.tile(dice[origins] ^ _FACE_BIT[faces], len(PIPS))
        chances = np.tile(chances[origins] * (_FACE_CHANCE / left)[faces], len(PIPS))
        running = movement.on_track(positions)
        pips = _PIPS.repeat(len(faces)) * running
        positions, _, landed = movement.move(
            positions, np.tile(faces.astype(np.uint8), len(PIPS)), pips, tiles
        )
        landings += np.bincount(landed * running, chances, minlength=32)
    places = np.bincount(_order(positions), chances, minlength=1024)[_ORDERS] @ _PLACES
    return LegOdds(
        dict(zip(RACERS, map(tuple, places.reshape(5, 5).tolist()), strict=True)),
        {space: landings.item(space + movement.SLOT_OF_SPACE_0) for space in SPACES},
        float(chances[~movement.on_track(positions)].sum()),
    )


def _merge(positions: Bytes, dice: Bytes, chances: Chances) -> tuple[Bytes, Bytes, Chances]:
    keys = np.stack([*positions, dice], axis=1).view(np.uint64).ravel()
    distinct, which = np.unique(keys, return_inverse=True)
    rows = np.ascontiguousarray(distinct.view(np.uint8).reshape(-1, 8).T)
    return rows[:-1], rows[-1], np.bincount(which, chances).astype(np.float64)


def _order(positions: Bytes) -> NDArray[np.uint16]:
    order = np.zeros(positions.shape[1], dtype=np.uint16)
    for a, b in _PAIRS:
        order += order + (positions[a] > positions[b])
    return order


_ALL = np.array(list(permutations(range(5))), dtype=np.uint8)
_ORDERS = _order(4 - _ALL.T)
_PLACES = np.eye(5)[_ALL].reshape(120, 25)
