"""Many ways that a race could go on, kept one by one so that any holding can be scored in each."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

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
_RACERS = np.arange(len(RACERS), dtype=np.uint8)[:, None]


@dataclass(frozen=True)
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
    answers: Mapping[Pile, Bytes]
    """The racer whose card is right on each pile."""
    rolls: NDArray[np.intp]
    """How many more rolls the race lasts."""

    def __len__(self) -> int:
        return len(self.rolls)

    def right(self, pile: Pile) -> NDArray[np.bool_]:
        """Whether each racer's card would be right on this pile."""
        right: NDArray[np.bool_] = self.answers[pile] == _RACERS
        return right

    def landings(self, space: int) -> Bytes:
        count: Bytes = (self.landed == space + movement.SLOT_OF_SPACE_0).sum(axis=0, dtype=np.uint8)
        return count

    @cached_property
    def expected_landings(self) -> dict[int, float]:
        counts = np.bincount(self.landed.ravel(), minlength=32) / len(self)
        return {space: counts.item(space + movement.SLOT_OF_SPACE_0) for space in SPACES}

    @cached_property
    def leg_chances(self) -> list[tuple[float, float]]:
        """Each racer's chances of ending this leg first and second."""
        count = len(self)
        return [
            (np.count_nonzero(row == 0) / count, np.count_nonzero(row == 1) / count) for row in self.places
        ]

    @cached_property
    def race_chances(self) -> dict[Pile, list[float]]:
        """Each racer's chance of being right on each pile."""
        return {pile: self.mean_by_answer(pile) for pile in Pile}

    @cached_property
    def mean_rolls(self) -> float:
        return int(self.rolls.sum()) / len(self)

    @cached_property
    def over_within(self) -> list[float]:
        """The chance that the race is over after 0, 1, 2… more rolls, up to at least `NEAR_THE_LINE`."""
        chances: list[float] = (
            np.bincount(self.rolls, minlength=NEAR_THE_LINE + 1).cumsum() / len(self)
        ).tolist()
        return chances

    def mean_by_answer(self, pile: Pile, amounts: NDArray[np.int32] | None = None) -> list[float]:
        """What each racer gets on average, if each rollout's amount (or 1) goes to its right card."""
        means: list[float] = (np.bincount(self.answers[pile], amounts, len(RACERS)) / len(self)).tolist()
        return means

    def with_tiles(self, tiles: Tiles) -> "Rollouts":
        """The same dice with other tiles. Far from the line, they are taken to change only this leg."""
        if self.mean_rolls <= NEAR_THE_LINE:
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
    for leg in later:
        positions[:, leg.races] = leg.positions
        rolls[leg.races] += np.count_nonzero(leg.landed, axis=0)
    racers = positions[: len(RACERS)]
    answers = {
        pile: ((racers == end) * _RACERS).sum(axis=0, dtype=np.uint8)
        for pile, end in ((Pile.WINNER, racers.max(axis=0)), (Pile.LOSER, racers.min(axis=0)))
    }
    return Rollouts(stacks, dice, later_dice, _places(first.positions), first.landed, answers, rolls)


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
