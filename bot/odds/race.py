"""The race sampler, which runs many races side by side, and the odds of winning and losing from it."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from bot.game import movement
from bot.game.movement import Bytes
from bot.game.pieces import RACERS, Camel, Die, Stacks, Tiles
from bot.odds.dice import Dice, Indices

_BATCH = 65_536
"""Races run at once: enough to keep NumPy busy, few enough to stay in the processor's cache."""


@dataclass(frozen=True, slots=True)
class RaceOdds:
    """Each racer's share of first and of last places in so many sampled races."""

    races: int
    winner: Mapping[Camel, float]
    loser: Mapping[Camel, float]


class SampledLeg(NamedTuple):
    """One leg of the races that were still running at its start. Each array has a column for each of them."""

    races: Indices
    """Which races they are."""
    positions: Bytes
    """Where the camels stand when it ends."""
    landed: Bytes
    """The slot that each roll lands on, or 0 once the race is over."""


def race_odds(
    stacks: Stacks, tiles: Tiles, pyramid: Collection[Die], races: int, rng: np.random.Generator
) -> RaceOdds:
    """Sample one or more races."""
    wins, losses = np.zeros((2, len(RACERS)))
    for done in range(0, races, _BATCH):
        dice = Dice.random(pyramid, min(_BATCH, races - done), rng)
        for leg in run_races(stacks, tiles, dice, lambda running: Dice.random(tuple(Die), len(running), rng)):
            if (over := ~movement.on_track(leg.positions)).any():
                racers = leg.positions[: len(RACERS)]
                wins += [np.count_nonzero(racer) for racer in (racers == racers.max(axis=0)) & over]
                losses += [np.count_nonzero(racer) for racer in (racers == racers.min(axis=0)) & over]
    winner, loser = (dict(zip(RACERS, (n / races).tolist(), strict=True)) for n in (wins, losses))
    return RaceOdds(races, winner, loser)


def run_races(
    stacks: Stacks, tiles: Tiles, dice: Dice, next_dice: Callable[[Indices], Dice]
) -> Iterator[SampledLeg]:
    """Run a race for each leg in `dice`, leg by leg. `next_dice` gives a new leg to the races that go on.

    The tiles last for the first leg only, and nobody places any later.
    """
    races = np.arange(len(dice.legs))
    positions = movement.pack(stacks).repeat(len(races), axis=1)
    while True:
        positions, landed = _run_leg(positions, tiles, dice)
        yield SampledLeg(races, positions, landed)
        going_on = np.flatnonzero(movement.on_track(positions))
        if not len(going_on):
            return
        if len(going_on) < len(races):
            races, positions = races.take(going_on), positions.take(going_on, axis=1)
        dice, tiles = next_dice(races), {}


def _run_leg(positions: Bytes, tiles: Tiles, dice: Dice) -> tuple[Bytes, Bytes]:
    faces, pips = dice.unpack()
    landed = np.empty_like(faces)
    for roll, face in enumerate(faces):
        running = movement.on_track(positions).view(np.uint8)  # A roll of 0 holds a finished race still.
        positions, _, slots = movement.move(positions, face, pips[roll] * running, tiles)
        landed[roll] = slots * running
    return positions, landed
