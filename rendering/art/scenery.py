"""The desert: pale and without rims, so that the pieces stand out against it."""

from rendering.art.palette import (
    BIRD,
    CANVAS,
    CLAY,
    CREAM,
    DARK_LEAF,
    DUNE,
    LEAF,
    PALE_SAND,
    SAND,
    SHADOW,
    SKY,
    SUN,
    WHITE,
)
from rendering.art.pen import Pen
from rendering.art.shapes import box, limb, oval, path, polygon


def draw_horizon(pen: Pen) -> None:
    """The sky and the far dunes, 1100 wide. The sand begins about 260 down."""
    for colour, y in zip(SKY[1:], (104, 156, 202), strict=True):
        pen.fill(colour, path(f"M0,{y} Q550,{y - 30} 1100,{y} L1100,280 0,280"))
    pen.fill(SKY[3], oval(530 + 214j, 74))
    pen.fill(SUN, oval(530 + 214j, 56))
    for point, scale, mirror in (
        (375 + 112j, 0.85, False),
        (862 + 112j, 0.7, True),
        (1030 + 150j, 0.5, False),
    ):
        cloud = box(-52, -10, 52, 10, 10), oval(-16 - 12j, 20, 17), oval(14 - 8j, 18, 14)
        pen.at(point, scale, mirror=mirror).fill(WHITE, *cloud)
    for point, scale in ((590 + 104j, 1), (622 + 90j, 0.75), (254 + 110j, 0.7)):
        pen.at(point, scale).line(path("M-11,-2 Q-5,-7 0,1 Q5,-7 11,-2"), BIRD, 2.6)
    for point, scale in ((340 + 262j, 0.68), (246 + 262j, 1), (846 + 262j, 0.46)):
        _draw_pyramid(pen.at(point, scale))
    far = (
        "M0,244 C120,230 220,260 360,242 C480,226 520,218 620,232 C760,254 860,254 960,238 Q1040,226 1100,234"
    )
    near = "M0,268 C140,254 260,256 420,264 C600,274 760,252 900,258 C980,262 1040,266 1100,260"
    pen.fill(DUNE, path(far + " L1100,290 0,290"))
    pen.fill(SAND, path(near + " L1100,720 0,720"))


def draw_oasis(pen: Pen) -> None:
    """What lies between the track's two rows."""
    far = "M0,470 C120,430 240,430 380,462 C520,494 640,440 800,432 C920,426 1020,452 1100,466"
    near = "M0,512 C160,492 300,522 460,512 C640,498 760,484 900,500 C980,509 1040,512 1100,506"
    pen.fill(PALE_SAND, path(far + " L1100,530 0,530"))
    pen.fill(DUNE, path(near + " L1100,620 0,620"))
    pen.fill(LEAF, oval(172 + 478j, 78, 14))
    pen.fill(SKY[1], oval(174 + 477j, 68, 10))
    for ripple in ("M160,475 L192,475", "M186,481 L206,481"):
        pen.line(path(ripple), WHITE, 2.5)
    _draw_palm(pen.at(122 + 472j, 0.78, mirror=True))
    _draw_palm(pen.at(136 + 470j, 0.56))
    _draw_tent(pen.at(664 + 450j, 0.78))
    _draw_tent(pen.at(714 + 438j, 0.56))
    for point in (440 + 440j, 870 + 420j, 480 + 530j, 845 + 474j, 190 + 526j):
        pen.line(point + path("M0,0 Q8,-5 16,0 Q24,4 32,0"), SHADOW, 2.2)


def _draw_pyramid(pen: Pen) -> None:
    face = path("M-116,0 L0,-128 116,0")
    pen.fill(SAND, face)
    pen.fill_within(face, DUNE, *(box(-120, y, 120, y + 2) for y in (-32, -55, -78, -101)))
    pen.fill(SHADOW, path("M29,0 L0,-128 116,0"))


def _draw_palm(pen: Pen) -> None:
    pen.fill(SHADOW, limb(path("M0,0 Q2,-40 14,-72"), 5, 3))
    for tilt, colour in ((-45, DARK_LEAF), (-6, LEAF), (34, DARK_LEAF)):
        for mirror in (False, True):
            pen.at(14 - 73j, 1, tilt, mirror).fill(colour, path("M0,0 C10,-16 32,-14 42,4 C30,-3 14,-2 0,3"))


def _draw_tent(pen: Pen) -> None:
    tent = path("M-40,0 L-34,-24 Q-12,-28 0,-46 Q12,-28 34,-24 L40,0")
    pen.line(path("M0,-44 L0,-60"), SHADOW, 2.5)
    pen.fill(CANVAS, path("M1,-61 L16,-56 1,-51"))
    pen.fill(CREAM, tent)
    pen.fill_within(tent, CANVAS, *(polygon(-52j, x + 2j, x + 15 + 2j) for x in range(-67, 54, 30)))
    pen.fill(CLAY, path("M-11,0 Q-3,-10 0,-24 Q3,-10 11,0"))
