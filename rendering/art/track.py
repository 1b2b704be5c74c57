"""The track: where its spaces lie, how they look, and what stands on them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from bot.game.pieces import SPACES, Stacks, Tiles
from bot.i18n import pgettext
from rendering.art import camels, tiles
from rendering.art.palette import (
    BRICK,
    CLAY,
    CREAM,
    DARK_BRICK,
    GOLD,
    INK,
    MIST,
    NIGHT,
    PALE_SAND,
    SHADOW,
    WHITE,
)
from rendering.art.pen import Pen
from rendering.art.shapes import Shape, box, oval, path, points_along
from rendering.art.sprites import Sketch, Sprite, Stamp
from rendering.art.text import label

PITCH, LINE_WIDTH, FLAG_HEIGHT = 116, 18, 184
NUMBER = 20j
"""Where a space's number is, from the feet of a camel on it."""
BEHIND, BEYOND = SPACES.start - 1, SPACES.stop
"""The two slabs over the line. Only one unit ever crosses it, so one on each side is enough."""
CAPTION_ROOM = 98


def shown_space(space: int) -> int:
    """The space itself, or the one slab that stands for every space on that side of the line."""
    return min(max(space, BEHIND), BEYOND)


@dataclass(frozen=True, slots=True)
class Track:
    """The spaces that a picture shows."""

    spots: Mapping[int, complex]
    """Where the feet go on each space that is shown."""

    @classmethod
    def row(cls, spaces: range, corner: complex) -> "Track":
        """Spaces from left to right, with room for the line where it falls between them."""
        spots = {}
        for space in spaces:
            spots[space] = corner + PITCH / 2
            corner += PITCH + LINE_WIDTH * (space in (BEHIND, SPACES[-1]))
        return cls(spots)

    def feet(self, space: int) -> complex:
        return self.spots[shown_space(space)]

    def turns(self, space: int, neighbour: int) -> bool:
        """Whether the way between them leads round to another row."""
        return self.feet(space).imag != self.feet(neighbour).imag

    def pieces(self, stacks: Stacks, sides: Tiles, owners: Mapping[int, str], hit: int | None) -> list[Stamp]:
        # A flag is left out where a stack would hide half of it.
        tall = {shown_space(space) for space, stack in stacks.items() if len(stack) > 1}
        stamps = [
            _flag(space == BEHIND).at(foot) for space, foot in self._lines().items() if space not in tall
        ]
        for space, side in sides.items():
            stamps += tiles.tile(side, owners[space], self.feet(space), space == hit)
        for space, stack in stacks.items():
            stamps += camels.stack(stack, self.feet(space))
        return stamps

    def draw(self, pen: Pen) -> None:
        for space, feet in self.spots.items():
            _draw_slab(pen.at(feet), space)
        for foot in self._lines().values():
            _draw_line(pen.at(foot))

    def captions(self) -> list[Stamp]:
        """The words on the slabs beyond the line, which `draw` leaves blank so as to suit any language."""
        return [
            label(caption(space), 28, CREAM, room=CAPTION_ROOM).at(self.feet(space) + NUMBER)
            for space in self._lines()
        ]

    def _lines(self) -> Mapping[int, complex]:
        """Where the line is, by the space on its far side."""
        sides = {BEHIND: (PITCH + LINE_WIDTH) / 2, BEYOND: -(PITCH + LINE_WIDTH) / 2}
        return {space: self.feet(space) + offset for space, offset in sides.items() if space in self.spots}


BOARD = Track(
    {**Track.row(range(BEHIND, 9), 4 + 296j).spots, **Track.row(range(9, BEYOND + 1), 34 + 566j).spots}
)


def draw_road(pen: Pen) -> None:
    """The way round from the end of the board's first row to the start of its second."""
    road = path(
        "M1040,310 L1060,310 C1092,310 1096,366 1040,368 C900,370 860,356 700,364 C560,371 520,380 380,370 "
        "C260,361 200,360 96,366 C40,370 17,396 17,436 L17,556 Q17,582 50,582"
    )
    pen.line(road, SHADOW, 27)
    pen.line(road, PALE_SAND, 21)
    for n, (point, heading) in enumerate(points_along(road, 24)):
        step = pen.at(point, tilt=heading)
        if n % 6 == 2:
            step.fill(BRICK, path("M-8,-8 L11,0 -8,8 -3,0"))
        else:
            step.line(path("M-4.5,0 L4.5,0"), CLAY, 4)


def _draw_slab(pen: Pen, space: int) -> None:
    half, on_track = PITCH / 2 - 2, space in SPACES
    slab = box(-half, -17, half, 37, 9)
    pen.fill(BRICK if on_track else NIGHT, slab, rim=2.2, rim_colour=DARK_BRICK if on_track else INK)
    top = (CREAM if space % 2 else PALE_SAND) if on_track else MIST
    pen.fill_within(slab, top, box(-half, -30, half, 3, 7))
    if on_track:
        pen.text(NUMBER, str(space), 34, CREAM)


def caption(space: int) -> str:
    if space >= BEYOND:
        # Translators: on the track, after space 16. Up to 8 letters.
        return pgettext("track", "Finish")
    # Translators: on the track, before space 1, where a crazy camel ends the race. Up to 8 letters.
    return str(space) if space in SPACES else pgettext("track", "End")


def _draw_line(pen: Pen) -> None:
    half = LINE_WIDTH / 2 - 1
    pen.fill(BRICK, box(-2.5, 12 - FLAG_HEIGHT, 2.5, -17), rim=2.2)
    pen.fill(GOLD, oval(8j - FLAG_HEIGHT * 1j, 6), rim=2.2)
    pen.fill(WHITE, box(-half, -18, half, 38), rim=2)
    pen.fill(
        INK, *(complex(half * x - half, 8 * y - 18) + box(0, 0, half, 8) for x, y in _dark_squares(2, 7))
    )


@cache
def _flag(leftwards: bool) -> Sprite:
    sketch = Sketch(-64, -178, 64, -112)
    draw_flag(sketch.pen.at(0, mirror=leftwards).at(4 - 168j))
    return sketch.sprite()


def draw_flag(pen: Pen) -> None:
    """A chequered flag, flying right from its top left corner."""

    def patch(left: int, top: int, right: int, bottom: int) -> Shape:
        edge = np.linspace(left, right, 13)
        wave = edge * 11 + 3.5j * np.sin(edge * 1.3)
        return np.concatenate([wave + 11j * top, wave[::-1] + 11j * bottom])

    pen.fill(WHITE, patch(0, 0, 5, 4), rim=2.2)
    pen.fill(INK, *(patch(x, y, x + 1, y + 1) for x, y in _dark_squares(5, 4)))


def _dark_squares(across: int, down: int) -> Sequence[tuple[int, int]]:
    return [(x, y) for x in range(across) for y in range(down) if (x + y) % 2 == 0]
