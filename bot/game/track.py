"""One position on the track: setting it up, where a tile may go, its ranking, and playing a die in it."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from random import Random

import numpy as np

from bot.game import errors, movement
from bot.game.errors import ImpossiblePosition
from bot.game.pieces import CAMELS, CRAZY, PIPS, RACERS, SPACES, Camel, Side, Stacks, Tiles


@dataclass(frozen=True, slots=True)
class Run:
    """What one die did."""

    face: Camel
    """The colour of the number shown. On the grey die it need not be the camel that moved."""
    pips: int
    camel: Camel
    riders: tuple[Camel, ...]
    start: int
    landed: int
    """Where the die took the unit, before any tile."""
    end: int
    side: Side | None
    """The side of the tile that it landed on."""
    on_other_crazy: bool
    """It sat directly on the other crazy camel, which outranks the other two reasons to be the one."""


def line_up(rng: Random) -> Stacks:
    """The starting position, with the camels placed in random order."""
    stacks: dict[int, tuple[Camel, ...]] = {}
    for camel in rng.sample(CAMELS, len(CAMELS)):
        pips = rng.choice(PIPS)
        space = SPACES.stop - pips if camel.crazy else pips
        stacks[space] = (*stacks.get(space, ()), camel)
    return dict(sorted(stacks.items()))


def check_position(stacks: Stacks) -> None:
    """Refuse anything but the seven camels, once each, on the track."""
    for space in stacks:
        if space not in SPACES:
            raise ImpossiblePosition(f"There is no space {space}: the track runs from 1 to 16.")
    count = Counter(camel for stack in stacks.values() for camel in stack)
    if twice := [camel for camel in CAMELS if count[camel] > 1]:
        raise ImpossiblePosition(f"Each camel stands in one place; given more than once: {', '.join(twice)}.")
    if missing := [camel for camel in CAMELS if not count[camel]]:
        raise ImpossiblePosition(f"All seven camels must be on the track; missing: {', '.join(missing)}.")


def tile_rule(stacks: Stacks, other_tiles: Collection[int], space: int) -> errors.TileNotAllowed | None:
    """The rule that forbids a tile on this space, if one does."""
    if space not in SPACES:
        return errors.TileOffTrack(space)
    if space == SPACES.start:
        return errors.TileOnFirstSpace(space)
    if space in stacks:
        return errors.TileOnCamel(space)
    if space in other_tiles:
        return errors.TileOnTile(space)
    for neighbour in (space - 1, space + 1):
        if neighbour in other_tiles:
            return errors.TileNextToTile(space, neighbour)
    return None


def ranking(stacks: Stacks) -> tuple[Camel, ...]:
    """The racers, leader first."""
    rear_first = [camel for space in sorted(stacks) for camel in stacks[space] if camel in RACERS]
    return tuple(reversed(rear_first))


def line_crossed(stacks: Stacks) -> bool:
    return any(space not in SPACES for space in stacks)


def space_of(stacks: Stacks, camel: Camel) -> int:
    return next(space for space, stack in stacks.items() if camel in stack)


def run(stacks: Stacks, tiles: Tiles, face: Camel, pips: int) -> tuple[Stacks, Run]:
    die = np.array([[CAMELS.index(face)], [pips]], dtype=np.uint8)
    moved = movement.move(movement.pack(stacks), die[0], die[1], tiles)
    after = movement.unpack(moved.positions)
    camel = CAMELS[moved.mover.item()]
    landed = moved.landed.item() - movement.SLOT_OF_SPACE_0
    start = space_of(stacks, camel)
    stack = stacks[start]
    height = stack.index(camel)
    return after, Run(
        face=face,
        pips=pips,
        camel=camel,
        riders=stack[height + 1 :],
        start=start,
        landed=landed,
        end=space_of(after, camel),
        side=tiles.get(landed),
        on_other_crazy=camel.crazy and height > 0 and stack[height - 1] in CRAZY,
    )
