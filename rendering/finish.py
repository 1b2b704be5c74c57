"""The finish: the camels on their podium, and the players by coins."""

from collections.abc import Sequence
from functools import cache
from itertools import accumulate
from random import Random

from bot.game.pieces import RACERS
from bot.game.state import View
from rendering import camels, scenery
from rendering.board import HEIGHT, WIDTH
from rendering.labels import short_names, words
from rendering.palette import (
    BRICK,
    CLAY,
    COATS,
    CREAM,
    DARK_BRICK,
    DARK_GOLD,
    DEEP_NIGHT,
    DUNE,
    GOLD,
    INK,
    MIST,
    NIGHT,
    PALE_SAND,
    PINK,
    SKY,
    SUN,
    WHITE,
    Colour,
    Pixels,
)
from rendering.pen import HEAVY, Pen, text_width
from rendering.shapes import box, oval, path, star
from rendering.sprites import Sketch, Sprite, Stamp, compose, paint, png
from rendering.track import draw_flag

_PODIUM = [complex(546 - 118 * n, y) for n, y in enumerate((330, 430, 496, 552, 604))]
_GROUND = 676
_TABLE_LEFT, _TABLE_WIDTH, _TABLE_MIDDLE, _ROW_PITCH = 644, 440, 420, 70
_HEADLINE_WIDTH = 860


def draw_finish(view: View, names: Sequence[str]) -> bytes:
    """A PNG of the standings in a game that is over."""
    return png(picture(view, names))


def picture(view: View, names: Sequence[str]) -> Pixels:
    return compose(_backdrop(), scene(view, names))


def scene(view: View, names: Sequence[str]) -> list[Stamp]:
    stamps = _headline(view.winners, names)
    for camel, feet in zip(view.ranking, _PODIUM, strict=True):
        stamps += camels.stack([camel], feet)
    stamps.append(_crown(GOLD).at(_PODIUM[0] + 29 - 131j))
    short = short_names(names, 236, 34)
    seats = sorted(range(len(names)), key=lambda seat: -view.coins[seat])
    for n, seat in enumerate(seats):
        row = complex(_TABLE_LEFT, _TABLE_MIDDLE + _ROW_PITCH * (n - (len(seats) - 1) / 2))
        won, coins = seat in view.winners, view.coins[seat]
        place = 1 + sum(other > coins for other in view.coins)
        colour = INK if won else CREAM
        stamps += [
            _row(won).at(row),
            (_crown(CREAM) if won else words(str(place), 34, MIST)).at(row + 36),
            words(short[seat], 34, colour, align="l").at(row + 70),
            words(str(coins), 38, colour, HEAVY, "r").at(row + _TABLE_WIDTH - 56),
        ]
    return stamps


def _headline(winners: Sequence[int], names: Sequence[str]) -> list[Stamp]:
    short = short_names(names, 640, 60, HEAVY)
    parts = []
    for n, seat in enumerate(winners, 1 - len(winners)):
        parts += [(short[seat], GOLD), ({0: " share the win!", -1: " and "}.get(n, ", "), WHITE)]
    size = 46
    if len(winners) == 1:
        size, parts[-1] = 60, (" wins!", WHITE)
    elif sum(text_width(text, size, HEAVY) for text, _ in parts) > _HEADLINE_WIDTH:
        parts[:-1] = [(f"{len(winners)} players", GOLD)]
    # Each part is set apart, or a name written right to left would turn the sentence round.
    edges = [0.0, *accumulate(text_width(text, size, HEAVY) for text, _ in parts)]
    start = (WIDTH - edges[-1]) / 2 + 62j
    return [
        words(text, size, colour, HEAVY, "l").at(start + edge)
        for (text, colour), edge in zip(parts, edges, strict=False)
    ]


@cache
def _backdrop() -> Pixels:
    return paint(WIDTH, HEIGHT, SKY[0], _draw_backdrop)


def _draw_backdrop(pen: Pen) -> None:
    scenery.draw_horizon(pen.at(WIDTH + 250j, mirror=True))
    pen.fill(DUNE, path("M0,660 C200,630 400,690 640,660 C820,640 980,650 1100,670 L1100,720 0,720"))
    _draw_confetti(pen)
    pen.fill(SKY[2], _PODIUM[0] - 76j + star(16, 92, 122))
    pen.fill(SUN, _PODIUM[0] - 76j + star(16, 74, 96))
    for n, feet in enumerate(_PODIUM):
        _draw_step(pen.at(feet), n, _GROUND - feet.imag)
    for mirror in (False, True):
        side = pen.at(WIDTH / 2, mirror=mirror)
        mast = side.at(452 + 112j, tilt=16)
        mast.fill(BRICK, box(-2.5, -86, 2.5, 0), rim=2.2)
        draw_flag(mast.at(4 - 82j))
    pen.fill(NIGHT, box(96, 16, WIDTH - 96, 108, 24), rim=4, rim_colour=GOLD)


def _draw_confetti(pen: Pen) -> None:
    scatter = Random(7)
    colours = [*(COATS[camel].body for camel in RACERS), WHITE, PINK, GOLD]
    scraps = box(-7, -3, 7, 3), oval(0, 4.5), star(5, 4, 9)
    for x in range(20, WIDTH, 64):
        for y in range(130, 480, 64):
            place = complex(x + scatter.uniform(-26, 26), y + scatter.uniform(-26, 26))
            if scatter.uniform(200, 520) > y:
                pen.at(place, tilt=scatter.uniform(0, 180)).fill(
                    scatter.choice(colours), scatter.choice(scraps)
                )


def _draw_step(pen: Pen, place: int, height: float) -> None:
    step = box(-57, -15, 57, height, 9)
    pen.fill(BRICK if place else GOLD, step, rim=2.4, rim_colour=DARK_BRICK)
    courses = (box(-57, y, 57, y + 2) for y in range(round(height) - 32, 70, -34))
    pen.fill_within(step, CLAY if place else DARK_GOLD, *courses)
    pen.fill_within(step, PALE_SAND if place else CREAM, box(-57, -30, 57, 6, 7))
    pen.text(
        38j, ("1st", "2nd", "3rd", "4th", "5th")[place], 36 if place else 48, CREAM if place else INK, HEAVY
    )


@cache
def _row(won: bool) -> Sprite:
    sketch = Sketch(-4, -35, _TABLE_WIDTH + 4, 35)
    sketch.pen.fill(GOLD if won else NIGHT, box(0, -29, _TABLE_WIDTH, 29, 16), rim=2.5, rim_colour=DEEP_NIGHT)
    coin = _TABLE_WIDTH - 30
    sketch.pen.fill(SUN if won else GOLD, oval(coin, 16), rim=2.2, rim_colour=INK if won else DEEP_NIGHT)
    sketch.pen.fill(DARK_GOLD, coin + star(5, 4.5, 10.5))
    return sketch.sprite()


@cache
def _crown(colour: Colour) -> Sprite:
    sketch = Sketch(-26, -22, 26, 18)
    sketch.pen.at(3j, 1.35).fill(colour, path("M-12,7 L-15,-9 -6,-3 0,-13 6,-3 15,-9 12,7"), rim=1.8)
    return sketch.sprite()
