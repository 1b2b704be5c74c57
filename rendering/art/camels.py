"""Camels, alone and in stacks. A stack keeps within its space, however tall or mixed it is."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from bot.game.pieces import Camel
from bot.i18n import cache_by_language
from bot.wording.pieces import camel_mark
from rendering.art.palette import COATS, CREAM, GOLD, INK, ORANGE, PINK, WHITE, Colour
from rendering.art.pen import Pen
from rendering.art.shapes import Shape, box, curve, limb, oval, path, polygon, star, stretch
from rendering.art.sprites import Sketch, Sprite, Stamp

ARROW = "M13,0 L2,-10 2,-4 -12,-4 -12,4 2,4 2,10"

_RIM = 2.3
_SLIM = 0.85
_BODY = (
    "M-54,-16 C-55,-25 -52,-31 -48,-35 C-42,-42 -37,-56 -22,-56 C-8,-56 -3,-43 3,-36 C7,-31 11,-29 14,-23 "
    "C18,-14 16,-3 6,-1 C-8,2 -28,2 -40,0 C-48,-2 -53,-8 -54,-16"
)
_SKULL = (
    "M-11,0 C-11,-9 -5,-13 2,-12.5 C8,-12 11,-9 17,-9 C25,-9 29,-3 28,3 C27.5,6 26,7 23.5,7 "
    "C24,12 17,13 11,11 C0,12 -11,10 -11,0"
)
_EAR = "M-4,-9 C-6,-13 -10,-15 -14,-14.5 C-15,-9 -12,-5 -8,-3"
_MUZZLES = {Camel.RED: COATS[Camel.RED].shade, Camel.BLUE: WHITE}
"""Muzzles that differ from the usual light one, as R, B and P look alike on a phone without colour."""


class Mood(Enum):
    """A camel's expression: on top, carrying others, or at the bottom of a tall stack."""

    BRIGHT = auto()
    PATIENT = auto()
    STRAINED = auto()


class _Pose(NamedTuple):
    """How one camel stands. Lengths are from the belly, and a camel with legs of 0 kneels."""

    legs: int
    head: int
    flat: bool
    hunched: bool
    """Drawn in towards the middle of the space, to ride on or carry a camel that faces the other way."""
    mood: Mood

    @property
    def squash(self) -> float:
        return 0.7 if self.flat else 0.97

    @property
    def shift(self) -> int:
        return 4 if self.hunched else -3

    def torso(self, shape: Shape) -> Shape:
        return stretch(shape, _SLIM, self.squash) + self.shift

    @property
    def neck(self) -> Shape:
        chest, head = self.shift + 2 - 17j * self.squash, 26 + (2 - self.head) * 1j
        return curve(chest, 20, 32 - 14j, head) if self.head > 45 else curve(chest, 16 - 5j, 26 - 6j, head)

    @property
    def girth(self) -> float:
        return 11 * self.squash


class _Layout(NamedTuple):
    """The proportions of a stack. `pitch` is the distance from one belly to the next."""

    legs: int
    pitch: int
    carriers_head: int
    top_head: int
    flat: bool = False


_LAYOUTS = {
    1: _Layout(42, 45, 36, 64),
    2: _Layout(42, 45, 36, 64),
    3: _Layout(42, 45, 36, 64),
    4: _Layout(34, 41, 33, 50),
    5: _Layout(26, 36, 29, 40),
    6: _Layout(19, 33, 22, 25, flat=True),
    7: _Layout(19, 28, 22, 25, flat=True),
}
"""By the number of camels: a tall stack fits by shortening legs and flattening bodies."""


def stack(camels: Sequence[Camel], feet: complex) -> list[Stamp]:
    """A stack, with bodies first, then heads, then marks, so that no rider hides a face or a mark."""
    layout, hunched = _LAYOUTS[len(camels)], len({camel.crazy for camel in camels}) > 1
    bodies, heads, marks = [], [], []
    for level, camel in enumerate(camels):
        if level == len(camels) - 1:
            head, mood = layout.top_head, Mood.BRIGHT
        else:
            head = layout.carriers_head - 4 * hunched
            mood = Mood.STRAINED if level == 0 and len(camels) > 4 else Mood.PATIENT
        pose = _Pose(0 if level else layout.legs, head, layout.flat, hunched, mood)
        belly = feet - 1j * (layout.legs + level * layout.pitch)
        saddle = complex((pose.shift - 18) * (-1 if camel.crazy else 1), 2 - layout.pitch // 2)
        bodies.append(_body(camel, pose).at(belly))
        heads.append(_head(camel, pose._replace(legs=0)).at(belly))
        marks.append(_mark(camel, layout.flat).at(belly + saddle))
    return bodies + heads[::-1] + marks


def leaping(camels: Sequence[Camel], feet: complex) -> list[Stamp]:
    """A stack in the air, kept below the top of the picture."""
    stamps = stack(camels, feet)
    above = min(stamp.top for stamp in stamps)
    return stamps if above >= 0 else stack(camels, feet - 1j * above)


def height(camels: Sequence[Camel]) -> int:
    return -min(stamp.top for stamp in stack(camels, 0))


def brow(camels: Sequence[Camel], racer: Camel, feet: complex) -> complex:
    """The top of a racer's head in a stack."""
    head = stack(camels, feet)[2 * len(camels) - 1 - camels.index(racer)]
    return complex(feet.real + 29, head.top)


def lift(carriers: int, riders: int) -> int:
    """How far above the ground the riders' feet would be, if they stood up."""
    return carriers * _LAYOUTS[carriers + riders].pitch


def draw_face(pen: Pen, camel: Camel, mood: Mood = Mood.BRIGHT, neck: Shape | None = None) -> None:
    """A head that looks to the right, centred on its cheek."""
    coat = COATS[camel]
    pen.fill(coat.body, path(_EAR), path(_SKULL), rim=_RIM)
    if neck is not None:
        pen.fill(coat.body, neck)
    pen.fill_within(path(_SKULL), _MUZZLES.get(camel, coat.light), oval(23 + 3j, 13, 15))
    pen.fill(PINK if camel.crazy else coat.light, oval(-10 - 9.8j, 2.8, 1.5, 48))
    pen.fill(INK, oval(22 - 3j, 2.4, 1.2, 25))
    if camel.crazy:
        pen.fill(PINK, oval(17 + 10.5j, 3.6, 6, -18), rim=1.3)
        pen.line(path("M8,3 Q13,8 23,5.5"), INK, 1.8)
        for eye, radius, pupil in ((9 - 10j, 4.8, 10.5 - 11.5j), (-5j, 6.3, -1 - 3.6j)):
            pen.fill(WHITE, oval(eye, radius), rim=1.4)
            pen.fill(INK, oval(pupil, radius * 0.4))
        return
    eye_white = oval(1.5 - 3.5j, 5.2, 5.6)
    pen.line(path("M9,6 Q15,3 23,6" if mood is Mood.STRAINED else "M7,3 Q12,8 23,5.5"), INK, 1.8)
    pen.fill(WHITE, eye_white, rim=1.2)
    pen.fill(INK, oval(2.3 - 5.5j, 2.4) if mood is Mood.STRAINED else oval(3.2 - 2.6j, 2.8, 3.1))
    if mood is Mood.PATIENT:
        pen.fill_within(eye_white, coat.shade, box(-6, -12, 9, -5))
        pen.line(path("M-4,-5 L7,-5"), INK, 1.6)
    elif mood is Mood.BRIGHT:
        pen.fill(WHITE, oval(4 - 4j, 0.9))


@cache
def _head(camel: Camel, pose: _Pose) -> Sprite:
    sketch = Sketch(-60, -pose.head - 26, 60, 4)
    cheek, scale = 28 - 1j * pose.head, 0.88 if pose.flat else 0.93
    pen = sketch.pen.at(0, mirror=camel.crazy).at(cheek, scale)
    if pose.mood is Mood.BRIGHT and not pose.flat:
        pen.fill(COATS[camel].shade, oval(-3 - 13j, 3, 4.5, -25), oval(2 - 14j, 3, 5, 10), rim=2)
    # The top of the neck again, to cover the rim between it and the head.
    throat = limb(pose.neck[8:], (pose.girth + 2 * 6) / 3, 6)
    draw_face(pen, camel, pose.mood, (throat - cheek) / scale)
    return sketch.sprite()


@cache
def _body(camel: Camel, pose: _Pose) -> Sprite:
    sketch = Sketch(-60, -max(pose.head + 10, 60), 60, pose.legs + 12)
    pen, coat = sketch.pen.at(0, mirror=camel.crazy), COATS[camel]
    near_legs = []
    if pose.legs:
        pen.fill(coat.shade, *_leg(pose, -29, 4, 4, 8.5), *_leg(pose, -3, -2, -5, 7), rim=_RIM)
        near_legs = [*_leg(pose, -36, -4, -8, 8.5), *_leg(pose, 4, 7, 10, 7)]
    pen.fill(coat.body, limb(pose.torso(path("M-51,-27 Q-57,-25 -57,-14")), 1.6, 1.3), rim=1.9)
    pen.fill(coat.shade, pose.torso(oval(-57.5 - 10j, 2.8, 4.8)), rim=1.7)
    pen.fill(coat.body, pose.torso(path(_BODY)), limb(pose.neck, pose.girth, 6), *near_legs, rim=_RIM)
    if not pose.legs:
        for shin in (polygon(-40 - 2j, -29), polygon(10 - 1.5j, -3)):
            pen.fill(coat.body if camel.crazy else coat.shade, limb(shin + pose.shift, 4.6, 3.4), rim=2)
    _draw_blanket(pen, camel, pose)
    return sketch.sprite()


def _leg(pose: _Pose, hip: int, knee: int, foot: int, thigh: float) -> list[Shape]:
    hip += pose.shift
    joint, sole = complex(hip + knee, pose.legs * 0.45), complex(hip + foot, pose.legs - 1)
    return [
        limb(polygon(hip - 13j, joint), thigh, 3.2),
        oval(joint, 4),
        limb(polygon(joint, sole - 4j), 2.8, 2.6),
        sole + path("M-4.5,0 C-6,-8 7,-8 8,0"),
    ]


def _draw_blanket(pen: Pen, camel: Camel, pose: _Pose) -> None:
    def cloth(inset: float) -> Shape:
        left, right, hem = -44 + inset, 2 - inset, (1.5 if pose.flat else -1) - inset * 0.85
        return pose.torso(
            path(
                f"M{left + 11},-62 Q{left + 1},-40 {left},-12 Q{left},{hem} -33,{hem} "
                f"L-9,{hem} Q{right},{hem} {right},-12 Q{right - 1},-40 {right - 12},-62"
            )
        )

    trim: Colour = PINK if camel.crazy else ORANGE if camel is Camel.YELLOW else CREAM
    bright = GOLD if trim == CREAM else trim
    if pose.legs:
        for x in (-30, -22, -14, -6):
            pen.fill(PINK if camel.crazy else GOLD, oval(x + pose.shift + 3.5j, 2.2, 3.2), rim=1.3)
    back = pose.torso(polygon(*path(_BODY)[:61], 6 + 7j, -48 + 7j))
    for inset, colour in ((-2, INK), (0, trim), (2.4 if pose.flat else 3.6, COATS[camel].body)):
        pen.fill_within(back, colour, cloth(inset))
    if pose.mood is Mood.BRIGHT:
        pen.fill(bright, *(pose.torso(x - 45j + star(2, 4.3, 4.3)) for x in (-30, -21.5, -13)))


@cache_by_language
def _mark(camel: Camel, flat: bool) -> Sprite:
    sketch = Sketch(-20, -20, 20, 20)
    if flat:
        # In so tight a stack, the neighbours' rims would run through the mark.
        sketch.pen.fill(COATS[camel].body, box(-14, -13, 14, 12, 6))
    if camel.crazy:
        sketch.pen.at(0, 1.05, mirror=True).fill(COATS[camel].lettering, path(ARROW))
    else:
        sketch.pen.text(
            0, camel_mark(camel), 28 if flat else 33, COATS[camel].lettering, room=25 if flat else 28
        )
    return sketch.sprite()
