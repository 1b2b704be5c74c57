"""Drawing shapes and text. Both are drawn enlarged and then reduced, since Pillow smooths no edges."""

import math
import warnings
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from PIL import Image, ImageChops, ImageDraw

from rendering.art.fonts import BOLD, by_font, font
from rendering.art.palette import INK, Colour
from rendering.art.shapes import Shape, turn

ZOOM = 3
_NARROWEST = 0.7
"""How far a pair of letters is narrowed before it shrinks. A camel's mark may be two, in the room of one."""
SMALLEST_TEXT = 20
"""Discord shows a picture about 340 pixels wide on a phone, where this comes to 6. English is 28 or more."""


class TextOverflow(UserWarning):
    """Text had to shrink too far to be read on a phone. Tests treat this as a failure."""


@lru_cache(maxsize=2048)
def text_width(text: str, size: int, weight: int = BOLD) -> float:
    return sum(font(file, size * ZOOM, weight).getlength(piece) for piece, file in by_font(text)) / ZOOM


def fitted_size(text: str, size: int, weight: int, room: float) -> int:
    """The largest size up to `size` at which the text is no wider than `room`."""
    room /= _NARROWEST if len(text) == 2 and text.isalpha() else 1
    while size > 1 and (width := text_width(text, size, weight)) > room:
        size = max(1, int(size * room / width))
    if size < SMALLEST_TEXT:
        warnings.warn(f"{text!r} is too long for {room:.0f} pixels of a picture", TextOverflow, stacklevel=1)
    return size


def offset(width: float, align: str) -> float:
    """From the point that text is placed by to its left edge. `align` is l, m or r."""
    return -width * {"l": 0, "m": 0.5, "r": 1}[align]


@dataclass(frozen=True, slots=True)
class Pen:
    """Draws on `sheet` in a frame of its own, which `at` moves, scales, turns and mirrors."""

    sheet: Image.Image
    origin: complex
    unit: complex = ZOOM
    mirrored: bool = False

    def at(self, point: complex, scale: float = 1, tilt: float = 0, mirror: bool = False) -> "Pen":
        mirrored = self.mirrored != mirror
        unit = self.unit * scale * turn(-tilt if mirrored else tilt)
        return replace(self, origin=self._on_sheet(np.array([point]))[0], unit=unit, mirrored=mirrored)

    def line(self, shape: Shape, colour: Colour, width: float) -> None:
        points, radius = self._on_sheet(shape), width * abs(self.unit) / 2
        points = points[np.append(True, abs(np.diff(points)) > 0.01)]
        steps = np.diff(points)
        draw = ImageDraw.Draw(self.sheet)
        # Pillow's wide lines have ragged sides, so a polygon draws the edge. A thin line fills its gaps.
        ends = np.repeat(points, 2)[1:-1]
        side = np.repeat(1j * steps / abs(steps), 2) * (radius - 0.3)
        draw.polygon(_flatten(np.concatenate([ends + side, (ends - side)[::-1]])), colour)
        draw.line(_flatten(points), colour, int(2 * radius) - 3)
        bends = abs(np.angle(steps[1:] * steps[:-1].conj()))
        for joint in (points[0], *points[1:-1][bends > 0.6].tolist(), points[-1]):
            draw.circle((round(joint.real), round(joint.imag)), round(radius - 0.6), colour)

    def fill(self, colour: Colour, *shapes: Shape, rim: float = 0, rim_colour: Colour = INK) -> None:
        """Fill the shapes as one, with a rim round them all."""
        for shape in shapes if rim else ():
            self.line(np.append(shape, shape[0]), rim_colour, 2 * rim)
        draw = ImageDraw.Draw(self.sheet)
        for shape in shapes:
            draw.polygon(_flatten(self._on_sheet(shape)), colour)

    def fill_within(self, bounds: Shape, colour: Colour, *shapes: Shape) -> None:
        """Fill only the parts of the shapes that are inside `bounds`."""
        outline = self._on_sheet(bounds)
        left, top = int(outline.real.min()), int(outline.imag.min())
        size = (int(outline.real.max()) - left + 2, int(outline.imag.max()) - top + 2)
        masks = []
        for group in ((bounds,), shapes):
            masks.append(Image.new("1", size))
            for shape in group:
                ImageDraw.Draw(masks[-1]).polygon(_flatten(self._on_sheet(shape) - complex(left, top)), 1)
        self.sheet.paste(colour, (left, top), ImageChops.logical_and(*masks))

    def text(
        self,
        point: complex,
        text: str,
        size: int,
        colour: Colour,
        weight: int = BOLD,
        align: str = "m",
        room: float = math.inf,
    ) -> None:
        """One upright line, with its capitals centred on `point`'s height. It shrinks to fit `room`."""
        size = fitted_size(text, size, weight, room)
        width = text_width(text, size, weight)
        start = self.at(point).origin + complex(offset(min(width, room), align), 0.35 * size) * ZOOM
        if width > room:
            # Pillow can't narrow letters, so they are drawn on a mask that is then resized.
            mask = Image.new("L", (math.ceil(width * ZOOM), 2 * size * ZOOM))
            _write(mask, 1.5j * size * ZOOM, text, size, weight, 255)
            corner = round(start.real), round(start.imag - 1.5 * size * ZOOM)
            ImageDraw.Draw(self.sheet).bitmap(corner, mask.resize((round(room * ZOOM), mask.height)), colour)
        elif -size * ZOOM < start.imag < self.sheet.height + size * ZOOM:
            _write(self.sheet, start, text, size, weight, colour)

    def _on_sheet(self, shape: Shape) -> Shape:
        return self.origin + self.unit * (-shape.conj() if self.mirrored else shape)


def _write(sheet: Image.Image, start: complex, text: str, size: int, weight: int, ink: Colour | int) -> None:
    draw = ImageDraw.Draw(sheet)
    for piece, file in by_font(text):
        face = font(file, size * ZOOM, weight)
        draw.text((round(start.real), round(start.imag)), piece, ink, face, "ls")
        start += face.getlength(piece)


def _flatten(points: Shape) -> list[float]:
    flat: list[float] = points.astype(complex).view(float).round().tolist()
    return flat
