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

SLOT_OF_SPACE_0 = 4
WHITE, BLACK = CAMELS.index(Camel.WHITE), CAMELS.index(Camel.BLACK)
_ROWS = np.arange(len(CAMELS), dtype=np.uint8)[:, None]


class Moved(NamedTuple):
    positions: Bytes
    mover: Bytes
    """The row of the camel at the bottom of the unit that moved."""
    landed: Bytes
    """The slot that the die took it to, before any tile moved it on."""


def pack(stacks: Stacks) -> Bytes:
    """A batch of one."""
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
    """Play one die in each position. `face` is the row of the colour that the number is shown in."""
    grey = face >= WHITE
    mover = face + _ones(grey) * (_ones(_black_moves(positions, face)) + np.uint8(WHITE) - face)
    base = (positions * _ones(mover == _ROWS)).sum(axis=0, dtype=np.uint8)
    above_base = positions - base  # Wraps round for camels behind or below, so they compare as large.
    unit = _ones(above_base < 8 - (base & 7))

    forward = 1 - 2 * _ones(grey)  # 255 is −1.
    end = landed = base // 8 + pips * forward
    booed = np.zeros_like(landed)
    for space, side in tiles.items():
        hit = _ones(landed == space + SLOT_OF_SPACE_0)
        if side is Side.CHEER:
            end = end + hit * forward
        else:
            end = end - hit * forward
            booed |= hit

    ground = end * 8
    met = _ones(positions - ground < 8) & (unit ^ 1)
    new_base = ground + met.sum(axis=0, dtype=np.uint8) * (booed ^ 1)
    moved = positions + unit * (new_base - base)
    if tiles:
        moved += met * (unit.sum(axis=0, dtype=np.uint8) * booed)
    return Moved(moved, mover, landed)


def on_track(positions: Bytes) -> NDArray[np.bool_]:
    """Whether each race goes on, with no camel over the line."""
    farthest: Bytes = (positions - (SPACES.start + SLOT_OF_SPACE_0) * 8).max(axis=0)  # Below 1 wraps round.
    return farthest < len(SPACES) * 8


def _black_moves(positions: Bytes, face: Bytes) -> NDArray[np.bool_]:
    white, black = positions[WHITE], positions[BLACK]
    crazy = positions[WHITE:, None]
    white_carries, black_carries = (positions[:WHITE] - crazy).min(axis=1) < 8 - (positions[WHITE:] & 7)
    by_load = (black_carries > white_carries) | ((black_carries == white_carries) & (face == BLACK))
    moves: NDArray[np.bool_] = (black == white + 1) | ((white != black + 1) & by_load)
    return moves


def _ones(mask: NDArray[np.bool_]) -> Bytes:
    """Multiplying by a mask is several times quicker than `np.where` on bytes."""
    return mask.view(np.uint8)
