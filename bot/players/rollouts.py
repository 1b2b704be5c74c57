"""Many ways that a race could go on, kept one by one so that any holding can be scored in each."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from bot.game import movement
from bot.game.movement import Bytes
from bot.game.pieces import RACERS, SPACES, Die, Pile, Stacks, Tiles
from bot.game.state import Game
from bot.odds.dice import Dice
from bot.odds.race import SampledLeg, run_races

Floats = NDArray[np.float64]

NEAR_THE_LINE = 14
"""With no more rolls than this to go, a tile matters to the race as well as to the leg."""


@dataclass(frozen=True, slots=True)
class Rollouts:
    """Sampled races from one position. The last axis of every array runs over them.

    A racer is its index in `RACERS`.
    """

    stacks: Stacks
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

    def with_tiles(self, tiles: Tiles) -> "Rollouts":
        """The same dice with other tiles. Far from the line, they are taken to change only this leg."""
        if self.rolls.mean() <= NEAR_THE_LINE:
            return _roll_out(self.stacks, tiles, self.dice, self.later_dice)
        leg = next(_legs(self.stacks, tiles, self.dice, self.later_dice))
        return replace(self, places=_places(leg.positions), landed=leg.landed)


def sample(game: Game, count: int, rng: np.random.Generator, *, stratified: bool = True) -> Rollouts:
    """Race on from a position. The tiles last for this leg only, and nobody places any later."""
    dice = (Dice.stratified if stratified else Dice.random)(game.pyramid, count, rng)
    return _roll_out(game.stacks, game.tiles, dice, int(rng.integers(2**63)))


def _roll_out(stacks: Stacks, tiles: Tiles, dice: Dice, later_dice: int) -> Rollouts:
    first, *later = _legs(stacks, tiles, dice, later_dice)
    positions, rolls = first.positions.copy(), np.count_nonzero(first.landed, axis=0)
    places = next_places = _places(positions)
    for leg in later:
        positions[:, leg.races] = leg.positions
        rolls[leg.races] += np.count_nonzero(leg.landed, axis=0)
        if leg is later[0]:
            next_places = _places(positions)
    return Rollouts(stacks, dice, later_dice, places, first.landed, next_places, _places(positions), rolls)


def _legs(stacks: Stacks, tiles: Tiles, dice: Dice, later_dice: int) -> Iterator[SampledLeg]:
    """Finished races draw dice too, so that each rollout gets the same ones whatever the tiles did."""
    rng = np.random.default_rng(later_dice)
    return run_races(
        stacks, tiles, dice, lambda races: Dice.random(tuple(Die), len(dice.legs), rng).of(races)
    )


def _places(positions: Bytes) -> Bytes:
    racers = positions[: len(RACERS)]
    places: Bytes = (racers[:, None] > racers).sum(axis=0, dtype=np.uint8)
    return places
