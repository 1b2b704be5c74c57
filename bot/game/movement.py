"""How camels move: the one function behind real moves, exact odds and sampled races.

A batch of positions is a (7, n) array of bytes, a row per camel in the order of `CAMELS`. Each byte is
`slot * 8 + height`, where a slot is a space shifted to stay positive. So the greater byte is ahead, and a
camel's riders are the bytes just above its own.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from bot.game.pieces import CAMELS, SPACES, Camel, Side, Stacks, Tiles

Bytes = NDArray[np.uint8]
Mask = NDArray[np.bool_]

SLOT_OF_SPACE_0 = 4
WHITE, BLACK = CAMELS.index(Camel.WHITE), CAMELS.index(Camel.BLACK)
_ROWS = np.arange(len(CAMELS), dtype=np.uint8)[:, None]
# As arrays, because converting a Python number takes as long as the arithmetic on a small batch.
_ONE, _HEIGHT, _SLOT = (np.array(n, dtype=np.uint8) for n in (1, 7, 8))
_SPACE_1, _TRACK = (np.array(slots * 8, dtype=np.uint8) for slots in (SLOT_OF_SPACE_0 + 1, len(SPACES)))


class Moved(NamedTuple):
    """What one die did in each position of a batch."""

    positions: Bytes
    mover: Bytes
    """The row of the camel at the bottom of the unit that moved."""
    landed: Bytes
    """The slot that the die took it to, before any tile moved it on."""


def pack(stacks: Stacks) -> Bytes:
    """A position as a batch of one."""
    byte = {
        camel: (space + SLOT_OF_SPACE_0) * 8 + height
        for space, stack in stacks.items()
        for height, camel in enumerate(stack)
    }
    return np.array([[byte[camel]] for camel in CAMELS], dtype=np.uint8)


def unpack(position: Bytes) -> Stacks:
    stacks: dict[int, tuple[Camel, ...]] = {}
    for byte, camel in sorted(zip(position.ravel().tolist(), CAMELS, strict=True)):
        space = byte // 8 - SLOT_OF_SPACE_0
        stacks[space] = (*stacks.get(space, ()), camel)
    return stacks


def move(positions: Bytes, face: Bytes, pips: Bytes, tiles: Tiles) -> Moved:
    """Play one die in each position. `face` is the row of the colour that the number is shown in.

    With no pips, nothing moves. Pips of shape (k, 1, 1) play k numbers in each position, giving k batches.
    """
    grey, shows_black = face >= WHITE, face == BLACK
    mover = face - _ones(shows_black) + _ones(grey & _black_moves(positions, shows_black))
    base = (positions * _ones(mover == _ROWS)).sum(axis=0, dtype=np.uint8)
    # Bytes wrap round, so a camel behind or below the base is a long way above it.
    unit = positions - base <= _headroom(base)

    forward = -_ones(grey) | _ONE  # 255 is −1.
    end = landed = base // _SLOT + pips * forward
    booed = np.zeros(landed.shape, dtype=np.uint8)
    for space, side in tiles.items():
        hit = _ones(landed == space + SLOT_OF_SPACE_0)
        if side is Side.CHEER:
            end = end + hit * forward
        else:
            end = end - hit * forward
            booed |= hit

    ground = end * _SLOT
    met = (positions - ground < _SLOT) > unit  # Those on that space, less the unit if it came back to it.
    moved = _ones(unit) * (ground + _count(met) * (booed ^ _ONE) - base)
    moved += positions
    if Side.BOO in tiles.values():
        moved += _ones(met) * (_count(unit) * booed)
    return Moved(moved, mover, landed)


def on_track(positions: Bytes) -> Mask:
    """Whether each race goes on, with no camel over the line."""
    farthest: Bytes = (positions - _SPACE_1).max(axis=-2)  # Below space 1 wraps round.
    return farthest < _TRACK


def _black_moves(positions: Bytes, shows_black: Mask) -> Mask:
    """Whether the grey die would move the black camel rather than the white."""
    crazy = positions[WHITE:]
    carries = (positions[:WHITE] - crazy[:, None]).min(axis=1) <= _headroom(crazy)
    rides = crazy - crazy[::-1] == _ONE
    # Riding the other outranks carrying a racer, which outranks the colour shown.
    claim = _ones(rides) * _SLOT + _ones(carries)
    moves: Mask = claim[1] + _ones(shows_black) > claim[0]
    return moves


def _headroom(camel: Bytes) -> Bytes:
    """How far above a camel's byte its space goes on."""
    return ~camel & _HEIGHT


def _count(camels: Mask) -> Bytes:
    count: Bytes = _ones(camels).sum(axis=-2, dtype=np.uint8, keepdims=True)
    return count


def _ones(mask: Mask) -> Bytes:
    """A mask as 0s and 1s. Multiplying by it is several times quicker than `np.where` on bytes."""
    return mask.view(np.uint8)
