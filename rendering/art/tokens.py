"""The small pieces: dice, tickets, cards and badges. Each is placed by its middle."""

from functools import cache

from bot.game.pieces import Camel, Die, Pile
from bot.i18n import cache_by_language, signed
from bot.wording.pieces import camel_mark
from rendering.art.camels import ARROW, draw_face
from rendering.art.fonts import HEAVY
from rendering.art.palette import (
    COATS,
    CREAM,
    DEEP_NIGHT,
    DICE,
    DUSK,
    INK,
    MIST,
    PILES,
    PINK,
    SHADOW,
    WHITE,
    Coat,
    Colour,
)
from rendering.art.pen import Pen
from rendering.art.shapes import box, oval, path, star
from rendering.art.sprites import Sketch, Sprite

_CARD = box(-47, -22, 47, 22, 7)
_TICKET = (
    "M-21,-41 L21,-41 Q27,-41 27,-35 L27,-9 C20,-9 20,1 27,1 L27,35 Q27,41 21,41 L-21,41 Q-27,41 -27,35 "
    "L-27,1 C-20,1 -20,-9 -27,-9 L-27,-35 Q-27,-41 -21,-41"
)


@cache_by_language
def badge(camel: Camel) -> Sprite:
    sketch = Sketch(-26, -26, 26, 26)
    sketch.pen.fill(COATS[camel].body, oval(0, 22), rim=2.4)
    sketch.pen.text(0, camel_mark(camel), 34, COATS[camel].lettering, room=30)
    return sketch.sprite()


@cache
def portrait(crazy: Camel) -> Sprite:
    sketch = Sketch(-30, -22, 30, 22)
    sketch.pen.fill(SHADOW, box(-27, -19, 27, 19, 10))
    draw_face(sketch.pen.at(7, 0.98, mirror=True), crazy)
    return sketch.sprite()


@cache_by_language
def ticket(camel: Camel, value: int | None) -> Sprite:
    """The top of a pile, or the place where it was."""
    sketch = Sketch(-31, -45, 31, 45)
    pen, coat = sketch.pen, COATS[camel]
    if value:
        pen.fill(CREAM, path(_TICKET), rim=2, rim_colour=CREAM)
        pen.fill_within(path(_TICKET), coat.body, box(-40, -50, 40, -4))
        pen.text(19j, str(value), 40, INK, HEAVY)
    else:
        pen.fill(DEEP_NIGHT, path(_TICKET), rim=2, rim_colour=DUSK)
        pen.line(path("M-9,19 L9,19"), DUSK, 5)
    pen.text(-22j, camel_mark(camel), 30, coat.lettering if value else coat.light, HEAVY, room=28)
    return sketch.sprite()


@cache_by_language
def waiting_die(die: Die) -> Sprite:
    sketch = Sketch(-21, -21, 21, 21)
    _draw_cube(sketch.pen, DICE[die], 17, INK)
    if die is Die.GREY:
        sketch.pen.at(-1j, mirror=True).fill(WHITE, path(ARROW))
    else:
        sketch.pen.text(-1j, camel_mark(Camel(die)), 28, DICE[die].lettering, HEAVY, room=25)
    return sketch.sprite()


@cache
def rolled_die(face: Camel, pips: int, scale: float = 1, tilt: int = 0) -> Sprite:
    half = round(38 * scale)
    sketch = Sketch(-half, -half, half, half)
    pen = sketch.pen.at(0, scale, tilt)
    _draw_cube(pen, DICE[face.die], 25, CREAM)
    if face.crazy:
        pen.text(-2j, str(pips), round(44 * scale), COATS[face].body, HEAVY)
    else:
        for along in {1: (0,), 2: (-0.85, 0.85), 3: (-1, 0, 1)}[pips]:
            pen.fill(COATS[face].lettering, oval(along * (12.5 - 12j) - 2j, 5.4 if along or pips > 1 else 7))
    return sketch.sprite()


@cache
def card_back(pile: Pile) -> Sprite:
    sketch = Sketch(-52, -28, 52, 28)
    sketch.pen.fill(PILES[pile][0], _CARD, rim=2.2)
    sketch.pen.fill(PILES[pile][1], *(x + star(2, 11, 15) for x in (-26, 0, 26)))
    return sketch.sprite()


@cache_by_language
def card_face(camel: Camel, paid: int, scale: float = 1) -> Sprite:
    """A finish card that is turned over, with what it paid. A wrong one is dark."""
    sketch = Sketch(-76, -40, 76, 40)
    pen, size = sketch.pen.at(0, scale), round(36 * scale)
    pen.fill(WHITE if paid > 0 else INK, _CARD, rim=2.2, rim_colour=INK if paid > 0 else MIST)
    pen.fill_within(_CARD, COATS[camel].body, box(-50, -25, -9, 25))
    pen.text(-28, camel_mark(camel), size, COATS[camel].lettering, room=32 * scale)
    pen.text(19, signed(paid), size, INK if paid > 0 else PINK, HEAVY, room=50 * scale)
    return sketch.sprite()


def _draw_cube(pen: Pen, coat: Coat, half: int, rim: Colour) -> None:
    pen.fill(coat.shade, box(-half, -half, half, half, half / 3), rim=2.2, rim_colour=rim)
    pen.fill(coat.body, box(-half, -half, half, half * 0.82, half / 3))
