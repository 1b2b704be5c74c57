"""Exact odds for the rest of a leg: play every face of every die, merging equal positions on the way."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import permutations
from math import factorial

import numpy as np
from numpy.typing import NDArray

from bot.game import movement
from bot.game.movement import Bytes
from bot.game.pieces import CAMELS, PIPS, RACERS, SPACES, Camel, Die, Stacks, Ticket, Tiles, ticket_pays

Chances = NDArray[np.float64]

_PIPS = np.array(PIPS, dtype=np.uint8)[:, None, None]
_DIE_BIT = {die: 1 << n for n, die in enumerate(Die)}
# By the colour of the number shown: which die it is on, and the chance of each number once that die is out.
_FACE_BIT = np.array([_DIE_BIT[camel.die] for camel in CAMELS], dtype=np.uint8)
_FACE_CHANCE = np.array([1 / 6 if camel.crazy else 1 / 3 for camel in CAMELS])
_WORTH_MERGING = 10
"""The smallest batch that is merged. Before the second die, two positions are seldom equal."""
_CROSSED = 128
"""An outcome is one byte: the number of the racers' order, plus this if the line is crossed."""


@dataclass(frozen=True, slots=True)
class LegOdds:
    """The exact chances for the rest of a leg."""

    places: Mapping[Camel, tuple[float, ...]]
    """Each racer's chance of ending the leg in each place, first to last."""
    landings: Mapping[int, float]
    """How many units are expected to land on each space, before any tile moves them on."""
    race_ends: float
    """The chance that the line is crossed in this leg."""

    @property
    def favourites(self) -> list[Camel]:
        """The racers, likeliest leader first."""
        return sorted(RACERS, key=self.places.__getitem__, reverse=True)

    def worth(self, ticket: Ticket) -> float:
        """What it pays on average."""
        chances = self.places[ticket.camel]
        return sum(chance * ticket_pays(ticket.value, place) for place, chance in enumerate(chances))


def leg_odds(stacks: Stacks, tiles: Tiles, pyramid: Collection[Die]) -> LegOdds:
    """The exact odds. `pyramid` is the dice still in it: with one left, the leg is over."""
    # One batch of positions per number rolled. The batches share their dice, as bits, and their chances.
    batches = movement.pack(stacks)[None]
    dice = np.array([sum(_DIE_BIT[die] for die in pyramid)], dtype=np.uint8)
    chances = np.ones(1)
    outcomes, landings = np.zeros((2, 256))
    for left in range(len(pyramid), 1, -1):
        positions, dice, chances = _merge(batches, dice, chances)
        running = movement.on_track(positions)
        if not running.all():
            outcomes += _tally(_outcomes(positions[None]), chances * ~running)
        faces, origins = _draws(dice * running)
        dice = dice.take(origins) ^ _FACE_BIT.take(faces)
        chances = chances.take(origins) * (_FACE_CHANCE / left).take(faces)
        positions = positions.take(origins, axis=1)
        batches, _, landed = movement.move(positions, faces.astype(np.uint8), _PIPS, tiles)
        landings += _tally(landed[:, 0], chances)
    outcomes += _tally(_outcomes(batches), chances)
    places = (outcomes @ _places_by_outcome()).reshape(len(RACERS), -1)
    return LegOdds(
        dict(zip(RACERS, map(tuple, places.tolist()), strict=True)),
        {space: landings.item(space + movement.SLOT_OF_SPACE_0) for space in SPACES},
        float(outcomes[_CROSSED:].sum()),
    )


def _merge(batches: Bytes, dice: Bytes, chances: Chances) -> tuple[Bytes, Bytes, Chances]:
    """One batch, equal positions joined. Seven camels and the dice make eight bytes, sorted as one number."""
    chances = np.concatenate([chances] * len(batches))
    if len(dice) < _WORTH_MERGING:
        return np.concatenate(batches, axis=1), np.concatenate([dice] * len(batches)), chances
    rows = np.empty((len(batches), len(dice), 8), dtype=np.uint8)
    for camel in range(len(CAMELS)):
        rows[..., camel] = batches[:, camel]
    rows[..., -1] = dice
    keys = rows.view(np.uint64).ravel()
    order = keys.argsort()
    keys = keys.take(order)
    first = np.ones(len(keys), dtype=np.bool_)
    first[1:] = keys[1:] != keys[:-1]
    starts = np.flatnonzero(first)
    merged = keys.take(starts).view(np.uint8).reshape(-1, 8).T.copy()
    return merged[:-1], merged[-1], np.add.reduceat(chances.take(order), starts)


def _draws(dice: Bytes) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Each colour that can come up next, with the position in which it can."""
    (drawn,) = (dice & _FACE_BIT[:, None]).astype(np.bool_).ravel().nonzero()
    faces = drawn // len(dice)
    return faces, drawn - faces * len(dice)


def _outcomes(batches: Bytes) -> Bytes:
    """Each position's outcome byte. The racers' orders are numbered by their Lehmer code, from 0 to 119."""
    outcomes = (~movement.on_track(batches)).view(np.uint8) * np.uint8(_CROSSED)
    for racer in range(1, len(RACERS)):
        ahead = batches[:, :racer] > batches[:, racer, None]
        outcomes += ahead.view(np.uint8).sum(axis=1, dtype=np.uint8) * np.uint8(factorial(racer))
    return outcomes


def _tally(batches: Bytes, chances: Chances) -> Chances:
    """The chance of each value of a byte."""
    total = np.zeros(256)
    for batch in batches:
        total += np.bincount(batch, chances, minlength=256)
    return total


@cache
def _places_by_outcome() -> Chances:
    """A row for each outcome, with a 1 for each racer's place."""
    orders = np.array(list(permutations(range(len(RACERS)))), dtype=np.uint8)
    numbers = _outcomes(~orders.T[None])[0] % _CROSSED
    places = np.zeros((2, _CROSSED, len(RACERS), len(RACERS)))
    places[:, numbers] = np.eye(len(RACERS))[orders]
    return places.reshape(256, -1)
