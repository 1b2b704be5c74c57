"""What the finish and the podium share: a festive backdrop, a banner, steps and crowns."""

from functools import cache
from random import Random

from bot.game.pieces import RACERS
from bot.wording.pieces import ordinal
from rendering.art import scenery
from rendering.art.fonts import HEAVY
from rendering.art.palette import (
    BRICK,
    CLAY,
    COATS,
    CREAM,
    DARK_BRICK,
    DARK_GOLD,
    DUNE,
    GOLD,
    INK,
    NIGHT,
    PALE_SAND,
    PINK,
    SKY,
    SUN,
    WHITE,
    Colour,
    Pixels,
)
from rendering.art.pen import Pen
from rendering.art.shapes import box, oval, path, star
from rendering.art.sprites import HEIGHT, WIDTH, Sketch, Sprite, Stamp, paint
from rendering.art.text import label
from rendering.art.track import draw_flag

GROUND = 676
BANNER, BANNER_ROOM = WIDTH / 2 + 62j, 860


@cache
def backdrop(spotlight: complex, step_width: int, *steps: tuple[int, complex]) -> Pixels:
    """The setting, with a step for each of these places at its top."""

    def draw(pen: Pen) -> None:
        _draw_setting(pen, spotlight)
        for place, top in steps:
            _draw_step(pen, top, step_width, place)

    return paint(WIDTH, HEIGHT, SKY[0], draw)


def _draw_setting(pen: Pen, spotlight: complex) -> None:
    """The desert, confetti, a burst of light behind the winner, and an empty banner."""
    scenery.draw_horizon(pen.at(WIDTH + 250j, mirror=True))
    dune = f"M0,660 C200,630 400,690 640,660 C820,640 980,650 {WIDTH},670 L{WIDTH},{HEIGHT} 0,{HEIGHT}"
    pen.fill(DUNE, path(dune))
    _draw_confetti(pen)
    pen.fill(SKY[2], spotlight + star(16, 92, 122))
    pen.fill(SUN, spotlight + star(16, 74, 96))
    for mirror in (False, True):
        mast = pen.at(WIDTH / 2, mirror=mirror).at(452 + 112j, tilt=16)
        mast.fill(BRICK, box(-2.5, -86, 2.5, 0), rim=2.2)
        draw_flag(mast.at(4 - 82j))
    pen.fill(NIGHT, box(96, 16, WIDTH - 96, 108, 24), rim=4, rim_colour=GOLD)


def _draw_step(pen: Pen, top: complex, width: int, place: int) -> None:
    """A brick step from `top` down to the ground. The one for first place is gold."""
    pen, half, height, first = pen.at(top), width / 2, GROUND - top.imag, place == 1
    step = box(-half, -15, half, height, 9)
    pen.fill(GOLD if first else BRICK, step, rim=2.4, rim_colour=DARK_BRICK)
    courses = (box(-half, y, half, y + 2) for y in range(round(height) - 32, 70, -34))
    pen.fill_within(step, DARK_GOLD if first else CLAY, *courses)
    pen.fill_within(step, CREAM if first else PALE_SAND, box(-half, -30, half, 6, 7))


def step_label(top: complex, width: int, place: int) -> Stamp:
    size, colour = (48, INK) if place == 1 else (36, CREAM)
    return label(ordinal(place), size, colour, HEAVY, room=width - 12).at(top + 38j)


@cache
def crown(colour: Colour, scale: float = 1) -> Sprite:
    sketch = Sketch(-36, -30, 36, 26)
    shape = path("M-12,7 L-15,-9 -6,-3 0,-13 6,-3 15,-9 12,7")
    sketch.pen.at(3j, 1.35 * scale).fill(colour, shape, rim=1.8)
    return sketch.sprite()


@cache
def sunburst() -> Sprite:
    sketch = Sketch(-84, -84, 84, 84)
    sketch.pen.fill(WHITE, star(12, 52, 76), rim=3, rim_colour=GOLD)
    return sketch.sprite()


def _draw_confetti(pen: Pen) -> None:
    scatter = Random(7)
    colours = [*(COATS[camel].body for camel in RACERS), WHITE, PINK, GOLD]
    scraps = box(-7, -3, 7, 3), oval(0, 4.5), star(5, 4, 9)
    for x in range(20, WIDTH, 64):
        for y in range(130, 480, 64):
            point = complex(x + scatter.uniform(-26, 26), y + scatter.uniform(-26, 26))
            if scatter.uniform(200, 520) > y:
                pen.at(point, tilt=scatter.uniform(0, 180)).fill(
                    scatter.choice(colours), scatter.choice(scraps)
                )
