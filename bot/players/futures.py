"""Many ways that a race could go on, kept one by one so that any holding can be scored in each."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cache
from itertools import permutations, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.game import movement
from bot.game.movement import Bytes
from bot.game.pieces import CAMELS, CRAZY, PIPS, RACERS, ROLLS_PER_LEG, SPACES, Camel, Die, Pile, Tiles
from bot.game.state import Game

Floats = NDArray[np.float64]

NEAR_THE_LINE = 14
"""With no more rolls than this to go, a tile matters to the race as well as to the leg."""
_ALL_PIPS = np.array(list(product(PIPS, repeat=ROLLS_PER_LEG)), dtype=np.uint8).T[::-1].copy()


class Dice(NamedTuple):
    """The rest of a leg: a row for each roll, a column for each future."""

    faces: Bytes
    pips: Bytes

    @classmethod
    def random(cls, pyramid: Collection[Die], count: int, rng: np.random.Generator) -> "Dice":
        orders = _orders(frozenset(pyramid))
        order, pips = rng.integers(orders.shape[1], size=count), rng.integers(_ALL_PIPS.shape[1], size=count)
        return cls(orders.take(order, axis=1), _ALL_PIPS.take(pips, axis=1))

    @classmethod
    def spread(cls, pyramid: Collection[Die], count: int, rng: np.random.Generator) -> "Dice":
        """As fair as `random`, but with every outcome close to its true share, which leaves less noise."""
        orders, each = _orders(frozenset(pyramid)), np.arange(count)
        order = (each * orders.shape[1] + rng.integers(orders.shape[1])) // count
        pips = (each + rng.integers(_ALL_PIPS.shape[1])) % _ALL_PIPS.shape[1]
        return cls(orders.take(order, axis=1), _ALL_PIPS.take(pips, axis=1))


@dataclass(frozen=True, slots=True)
class Futures:
    """The last axis of every array runs over the futures. A racer is its index in `RACERS`."""

    start: Bytes
    dice: Dice
    later_dice: int
    """The seed of the dice for the legs after this one."""
    places: Bytes
    """Each racer's place at the end of this leg, from 0."""
    landed: Bytes
    """The slot that each roll of this leg lands on, or 0 once the race is over."""
    next_places: Bytes
    """The places at the end of the next leg."""
    final_places: Bytes
    rolls: NDArray[np.intp]
    """How many more rolls the race lasts."""

    def __len__(self) -> int:
        return len(self.rolls)

    def right(self, pile: Pile) -> NDArray[np.bool_]:
        """Whether each racer's card would be right on this pile."""
        right: NDArray[np.bool_] = self.final_places == (0 if pile is Pile.WINNER else len(RACERS) - 1)
        return right

    def landings(self, space: int) -> Bytes:
        count: Bytes = (self.landed == space + movement.SLOT_OF_SPACE_0).sum(axis=0, dtype=np.uint8)
        return count

    def expected_landings(self) -> dict[int, float]:
        counts = np.bincount(self.landed.ravel(), minlength=32) / len(self)
        return {space: counts.item(space + movement.SLOT_OF_SPACE_0) for space in SPACES}

    def with_tiles(self, tiles: Tiles) -> "Futures":
        """The same dice with other tiles. Far from the line, they are taken to change only this leg."""
        if self.rolls.mean() <= NEAR_THE_LINE:
            return _race(self.start, tiles, self.dice, self.later_dice)
        positions, landed = _run_leg(self.start, tiles, self.dice)
        return replace(self, places=_places(positions), landed=landed)


def sample(game: Game, count: int, rng: np.random.Generator, *, spread: bool = True) -> Futures:
    """Race on from a position. The tiles last for this leg only, and nobody places any later."""
    start = movement.pack(game.stacks).repeat(count, axis=1)
    dice = (Dice.spread if spread else Dice.random)(game.pyramid, count, rng)
    return _race(start, game.tiles, dice, int(rng.integers(2**63)))


def _race(start: Bytes, tiles: Tiles, dice: Dice, later_dice: int) -> Futures:
    rng = np.random.default_rng(later_dice)
    positions, landed = _run_leg(start, tiles, dice)
    places, rolls = _places(positions), np.count_nonzero(landed, axis=0)
    next_places = None
    while (running := np.flatnonzero(movement.on_track(positions))).size:
        # Finished races draw dice too, so that each future gets the same ones whatever the tiles did.
        drawn = Dice(*(rows.take(running, axis=1) for rows in Dice.random(tuple(Die), len(rolls), rng)))
        positions[:, running], later = _run_leg(positions.take(running, axis=1), {}, drawn)
        rolls[running] += np.count_nonzero(later, axis=0)
        if next_places is None:
            next_places = _places(positions)
    next_places = places if next_places is None else next_places
    return Futures(start, dice, later_dice, places, landed, next_places, _places(positions), rolls)


def _run_leg(positions: Bytes, tiles: Tiles, dice: Dice) -> tuple[Bytes, Bytes]:
    landed = np.empty_like(dice.faces)
    for roll, face in enumerate(dice.faces):
        running = movement.on_track(positions)  # A roll of 0 holds a finished race still.
        moved = movement.move(positions, face, dice.pips[roll] * running, tiles)
        positions, landed[roll] = moved.positions, moved.landed * running
    return positions, landed


def _places(positions: Bytes) -> Bytes:
    racers = positions[: len(RACERS)]
    places: Bytes = (racers[:, None] > racers).sum(axis=0, dtype=np.uint8)
    return places


@cache
def _orders(pyramid: frozenset[Die]) -> Bytes:
    """A column for each equally likely run of colours that the rest of a leg can show."""
    orders = [
        [CAMELS.index(grey if die is Die.GREY else Camel(die)) for die in order[:-1]]
        for order in permutations(sorted(pyramid))
        for grey in CRAZY
    ]
    return np.array(orders, dtype=np.uint8).T.copy()
