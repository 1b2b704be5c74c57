"""Sprites, which are drawn once, and pictures put together from them."""

import struct
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from isal import isal_zlib
from numpy.typing import NDArray
from PIL import Image

from rendering.art.palette import OPAQUE, PALETTE, Colour, Pixels, blends, nearest
from rendering.art.pen import ZOOM, Pen

WIDTH, HEIGHT = 1100, 720
"""Of a whole picture. The chart is taller, and an example is smaller."""
_STRIP = 180


@dataclass(frozen=True, eq=False, slots=True)
class Sprite:
    """A small image with soft edges. It never changes, so pictures and threads share it."""

    pixels: NDArray[np.integer]
    """Each is its cover * 256 + its palette index."""
    corner: complex
    """The top left, from the point that the sprite is placed by."""

    def at(self, point: complex) -> "Stamp":
        corner = point + self.corner
        return Stamp(self, round(corner.real), round(corner.imag))


class Stamp(NamedTuple):
    """A sprite at its position in a picture."""

    sprite: Sprite
    left: int
    top: int


class Sketch:
    """A sprite being drawn: a transparent sheet with these edges around its origin, and a pen for it."""

    def __init__(self, left: int, top: int, right: int, bottom: int) -> None:
        self._corner = complex(left, top)
        sheet = Image.new("RGBA", ((right - left) * ZOOM, (bottom - top) * ZOOM))
        self.pen = Pen(sheet, -self._corner * ZOOM)

    def sprite(self) -> Sprite:
        image = self.pen.sheet.reduce(ZOOM)
        left, top, right, bottom = image.getbbox() or (0, 0, 1, 1)
        rgba = np.asarray(image)[top:bottom, left:right]
        cover = (rgba[..., 3].astype(np.uint16) * OPAQUE + 127) // 255
        return Sprite(cover << 8 | nearest(rgba), self._corner + complex(left, top))


def paint(width: int, height: int, ground: Colour, draw: Callable[[Pen], None]) -> Pixels:
    """A backdrop. It is drawn a strip at a time, as the whole enlarged sheet would take 30 MB."""

    def strip(top: int) -> Pixels:
        sheet = Image.new("RGB", (width * ZOOM, min(_STRIP, height - top) * ZOOM), ground)
        draw(Pen(sheet, -1j * top * ZOOM))
        return nearest(np.asarray(sheet.reduce(ZOOM)))

    return np.vstack([strip(top) for top in range(0, height, _STRIP)])


def compose(backdrop: Pixels, stamps: Iterable[Stamp]) -> Pixels:
    """A copy of the backdrop with the stamps on it, the last in front."""
    picture, table = backdrop.copy(), blends()
    for sprite, left, top in stamps:
        front = sprite.pixels[max(-top, 0) :, max(-left, 0) :]
        behind = picture[max(top, 0) :, max(left, 0) :][: front.shape[0], : front.shape[1]]
        keys = np.left_shift(front[: behind.shape[0], : behind.shape[1]], 8, dtype=np.intp)
        keys |= behind
        behind[:] = table.take(keys)
    return picture


def png(picture: Pixels, compress: Callable[[bytes], bytes] = isal_zlib.compress) -> bytes:
    """The picture as a PNG. Pillow's own writer uses zlib, which is several times slower than ISA-L."""
    height, width = picture.shape
    rows = np.hstack([np.zeros((height, 1), np.uint8), picture])  # A row starts with its filter: none.
    chunks = (
        b"IHDR" + struct.pack(">IIBB3x", width, height, 8, 3),  # Eight bits, which index a palette.
        b"PLTE" + PALETTE.tobytes(),
        b"IDAT" + compress(rows.tobytes()),
        b"IEND",
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        (len(chunk) - 4).to_bytes(4) + chunk + isal_zlib.crc32(chunk).to_bytes(4) for chunk in chunks
    )
