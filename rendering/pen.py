"""Drawing shapes and text several times too large, since Pillow smooths no edges by itself."""

from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFont

from rendering.palette import INK, Colour
from rendering.shapes import Shape, turn

ZOOM = 3
SMALLEST_TEXT = 28
"""Discord shows a picture about 340 pixels wide on a phone, where this comes to 9."""

MEDIUM, BOLD, HEAVY = 500, 700, 800


@cache
def font(size: int, weight: int) -> ImageFont.FreeTypeFont:
    assert size >= SMALLEST_TEXT, "too small to read on a phone"
    rubik = ImageFont.truetype(Path(__file__).parent / "fonts" / "Rubik.ttf", size * ZOOM)
    rubik.set_variation_by_axes([weight])
    return rubik


def text_width(text: str, size: int, weight: int = BOLD) -> float:
    return font(size, weight).getlength(text) / ZOOM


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
        return replace(self, origin=self._place(np.array([point]))[0], unit=unit, mirrored=mirrored)

    def line(self, shape: Shape, colour: Colour, width: float) -> None:
        points, radius = self._place(shape), width * abs(self.unit) / 2
        points = points[np.append(True, abs(np.diff(points)) > 0.01)]
        steps = np.diff(points)
        draw = ImageDraw.Draw(self.sheet)
        # Pillow's wide lines have ragged sides, so a ribbon gives the edge. The line fills where it folds.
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
            draw.polygon(_flatten(self._place(shape)), colour)

    def fill_within(self, bounds: Shape, colour: Colour, *shapes: Shape) -> None:
        outline = self._place(bounds)
        left, top = int(outline.real.min()), int(outline.imag.min())
        size = (int(outline.real.max()) - left + 2, int(outline.imag.max()) - top + 2)
        masks = []
        for group in ((bounds,), shapes):
            masks.append(Image.new("1", size))
            for shape in group:
                ImageDraw.Draw(masks[-1]).polygon(_flatten(self._place(shape) - complex(left, top)), 1)
        self.sheet.paste(colour, (left, top), ImageChops.logical_and(*masks))

    def text(
        self, point: complex, text: str, size: int, colour: Colour, weight: int = BOLD, align: str = "m"
    ) -> None:
        """Upright, with its capitals centred on `point`'s height. `align` is l, m or r."""
        anchor = self.at(point).origin + 0.35j * size * ZOOM
        if -size * ZOOM < anchor.imag < self.sheet.height + size * ZOOM:
            draw = ImageDraw.Draw(self.sheet)
            draw.text((round(anchor.real), round(anchor.imag)), text, colour, font(size, weight), align + "s")

    def _place(self, shape: Shape) -> Shape:
        return self.origin + self.unit * (-shape.conj() if self.mirrored else shape)


def _flatten(points: Shape) -> list[float]:
    flat: list[float] = points.astype(complex).view(float).round().tolist()
    return flat
