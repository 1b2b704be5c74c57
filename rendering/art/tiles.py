"""Spectator tiles: a meerkat with an arrow on its placard, above the name of the tile's owner."""

from functools import cache

from bot.game.pieces import Side
from rendering.art.camels import ARROW
from rendering.art.fonts import HEAVY, MEDIUM
from rendering.art.palette import CREAM, DARK_BRICK, FUR, GOLD, INK, PINK, SIDES, SUN, WHITE
from rendering.art.pen import Pen
from rendering.art.shapes import box, limb, oval, path, star
from rendering.art.sprites import Sketch, Sprite, Stamp
from rendering.art.text import label

HEIGHT = 134
NAME_ROOM, NAME_SIZE, NAME_WEIGHT = 102, 28, MEDIUM


def tile(side: Side, name: str, feet: complex, hit: bool = False) -> list[Stamp]:
    return [
        _spectator(side, hit).at(feet),
        label(name, NAME_SIZE, WHITE, NAME_WEIGHT, room=NAME_ROOM).at(feet - 22j),
    ]


@cache
def _spectator(side: Side, hit: bool) -> Sprite:
    sketch = Sketch(-58, -170, 58, 0)
    pen, cheers = sketch.pen, side is Side.CHEER
    if hit:
        pen.fill(SUN, -110j + star(12, 42, 54), rim=2.5, rim_colour=GOLD)
    arm = limb(path("M10,-44 Q30,-52 28,-92"), 4.5, 4)
    pen.fill(FUR, arm, -arm.conj(), oval(-34j, 16, 22), rim=2.3)
    placard = pen.at(-110j, tilt=-5 if cheers else 5)
    placard.fill(SIDES[side], box(-41, -21, 41, 21, 20 if cheers else 4), rim=2.5)
    facing = placard.at(0, mirror=not cheers)
    facing.at(14, 1.45).fill(WHITE, path(ARROW))
    facing.text(-21, "1", 36, WHITE, HEAVY)
    _draw_meerkat(pen, cheers)
    pen.fill(SIDES[side], box(-54, -39, 54, -4, 7), rim=2.4)
    return sketch.sprite()


def _draw_meerkat(pen: Pen, cheers: bool) -> None:
    halves = pen, pen.at(0, mirror=True)
    for half in halves:
        half.fill(FUR, oval(28 - 88j, 5), rim=2)
        half.fill(DARK_BRICK, oval(17 - 70j, 5), rim=2)
    pen.fill(FUR, oval(-63j, 18, 16), rim=2.3)
    pen.fill(CREAM, oval(-56j, 10, 8))
    for half in halves:
        half.fill(DARK_BRICK, oval(8 - 66j, 5.5, 5, 25))
        if cheers:
            half.line(path("M5,-65 Q8,-70 11,-65"), WHITE, 1.8)
        else:
            half.fill(WHITE, oval(8 - 65.5j, 3))
            half.fill(INK, oval(7.5 - 65.5j, 1.7))
            half.line(path("M13,-73 L3,-68.5"), INK, 2.4)
    pen.fill(INK, oval(-61j, 3, 2.2))
    if cheers:
        pen.fill(INK, path("M-5.5,-57 L5.5,-57 C5,-48 -5,-48 -5.5,-57"))
        pen.fill(PINK, oval(-52.5j, 2.6, 1.6))
    else:
        pen.fill(INK, oval(-53.5j, 3, 3.6))
