"""An animated GIF. Only the part of a frame that changes is put together and stored."""

import struct
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from rendering.art.palette import PALETTE, Pixels
from rendering.art.sprites import Stamp, compose

SHORTEST, HELD = 20, 600_000
"""In milliseconds. Browsers slow a shorter frame down. A last frame is held in case a client loops anyway."""

_UNCHANGED = len(PALETTE)
_BITS = _UNCHANGED.bit_length()
_COLOUR_TABLE = PALETTE.tobytes().ljust(3 << _BITS, b"\0")
_LOOP = b"!\xff\x0bNETSCAPE2.0\x03\x01\0\0\0"


class Frame(NamedTuple):
    """A whole picture, and how long it is shown."""

    backdrop: Pixels
    stamps: Sequence[Stamp]
    milliseconds: int


def gif(frames: Iterable[Frame], *, loop: bool = False) -> bytes:
    return b"".join(_chunks(iter(frames), loop))


def _chunks(frames: Iterator[Frame], loop: bool) -> Iterator[bytes]:
    """The file, piece by piece. Pillow's `save` would hold every frame, and compare the whole of each."""
    last = next(frames)
    shown = compose(last.backdrop, last.stamps)
    height, width = shown.shape
    yield b"GIF89a" + struct.pack("<HHBxx", width, height, 0xF0 | _BITS - 1) + _COLOUR_TABLE + _LOOP * loop
    yield _encoded(shown, 0, 0, last.milliseconds)
    for frame in frames:
        left, top, right, bottom = _changing(last, frame)
        inside = [
            Stamp(sprite, x - left, y - top)
            for sprite, x, y in frame.stamps
            if left - sprite.pixels.shape[1] < x < right and top - sprite.pixels.shape[0] < y < bottom
        ]
        old, new = shown[top:bottom, left:right], compose(frame.backdrop[top:bottom, left:right], inside)
        changed = new != old
        rows, columns = _span(changed.any(axis=1)), _span(changed.any(axis=0))
        patch = np.where(_joined(changed[rows, columns]), new[rows, columns], np.uint8(_UNCHANGED))
        yield _encoded(patch, left + columns.start, top + rows.start, frame.milliseconds)
        old[:], last = new, frame
    yield b";"


def _changing(last: Frame, frame: Frame) -> tuple[int, int, int, int]:
    """The left, top, right and bottom of all the stamps that came or went."""
    height, width = frame.backdrop.shape
    if frame.backdrop is not last.backdrop:
        return 0, 0, width, height
    boxes = [
        (x, y, x + sprite.pixels.shape[1], y + sprite.pixels.shape[0])
        for sprite, x, y in {*last.stamps} ^ {*frame.stamps}
    ]
    lefts, tops, rights, bottoms = zip(*boxes or [(0, 0, 1, 1)], strict=True)
    return max(min(lefts), 0), max(min(tops), 0), max(rights), max(bottoms)


def _span(changed: NDArray[np.bool_]) -> slice:
    where = np.flatnonzero(changed).tolist() or [0]
    return slice(where[0], where[-1] + 1)


def _joined(changed: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """The mask with the short gaps in each row filled, as transparent specks compress badly."""
    wide = changed.copy()
    for step in (1, 2, 4, 4):
        wide[:, step:] |= wide[:, :-step]
    for step in (1, 2, 4, 4):
        wide[:, :-step] &= wide[:, step:]
    return wide | changed


def _encoded(patch: Pixels, left: int, top: int, milliseconds: int) -> bytes:
    """One frame. The 5 says that it has a transparent colour, and stays under the next frame."""
    height, width = patch.shape
    control = b"!\xf9\x04" + struct.pack("<BHBx", 5, milliseconds // 10, _UNCHANGED)
    place = b"," + struct.pack("<4HxB", left, top, width, height, _BITS)
    return control + place + Image.frombuffer("L", (width, height), patch).tobytes("gif", "L", _BITS) + b"\0"
