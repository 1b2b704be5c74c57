"""The header above the track and the tray below it."""

from functools import cache

from bot.game.pieces import RACERS, ROLLS_PER_LEG, Pile
from bot.game.state import View
from rendering import tokens
from rendering.camels import letter
from rendering.labels import label
from rendering.palette import CLAY, CREAM, DARK_GOLD, DEEP_NIGHT, DUSK, GOLD, INK, MIST, NIGHT, WHITE
from rendering.pen import HEAVY, MEDIUM, Pen
from rendering.shapes import box, path
from rendering.sprites import Sketch, Sprite, Stamp

HEADER_BOTTOM, TRAY_TOP = 61, 607

_MIDDLE = 29j
_PLACES = (254, 388, 458, 528, 598)
_PILES = {Pile.WINNER: (656, 842), Pile.LOSER: (889, 1057)}
"""Where each pile's caption begins, and where its cards lie."""
_TICKETS = [142 + 62 * n + 665j for n in range(len(RACERS))]
_DICE_OUT = [806 + 64 * n + 644j for n in range(ROLLS_PER_LEG)]
_PYRAMID = 566 + 720j


def draw_header(pen: Pen) -> None:
    for left, right, colour in ((10, 148, NIGHT), (160, 632, CREAM), (642, 1090, NIGHT)):
        pen.fill(colour, box(left, -30, right, 58, 16), rim=2.5, rim_colour=DEEP_NIGHT)
    pen.fill_within(box(160, -30, 632, 58, 16), GOLD, path("M150,-40 L286,-40 286,0 298,29 286,60 150,60"))
    pen.text(173 + _MIDDLE, "1st", 30, INK, HEAVY, "l")
    pen.text(306 + _MIDDLE, "2nd", 28, INK, align="l")
    for x in _PLACES[2:]:
        pen.line(x - 35 + _MIDDLE + path("M-3,-7 L3,0 -3,7"), CLAY, 3.6)
    for pile, (left, _) in _PILES.items():
        pen.text(left + _MIDDLE, f"{pile.title()} bets", 28, CREAM, MEDIUM, "l")


def draw_tray(pen: Pen) -> None:
    pen.fill(NIGHT, box(-9, TRAY_TOP + 2, 1109, 729), rim=2.5, rim_colour=DEEP_NIGHT)
    for left, words in ((11, ("Leg", "tickets")), (706, ("Dice", "out"))):
        for word, y in zip(words, (647, 679), strict=True):
            pen.text(complex(left, y), word, 28, CREAM, MEDIUM, "l")
    for slot in _DICE_OUT:
        pen.fill(DEEP_NIGHT, slot + box(-25, -25, 25, 25, 8))
    pen, face = pen.at(_PYRAMID), path("M-146,3 L0,-116 146,3")
    pen.fill(GOLD, face, rim=2.5, rim_colour=DEEP_NIGHT)
    pen.fill_within(face, DARK_GOLD, path("M0,-117 L92,3 150,3"))
    pen.fill_within(face, DARK_GOLD, *(box(-150, y, 150, y + 2) for y in (-23, -46, -69)))
    pen.fill_within(face, CREAM, box(-40, -120, 40, -93))


def header(view: View) -> list[Stamp]:
    return [
        label(f"Leg {view.leg}", 36 if view.leg < 100 else 28, WHITE, HEAVY).at(79 + _MIDDLE),
        *(tokens.badge(camel).at(x + _MIDDLE) for camel, x in zip(view.ranking, _PLACES, strict=True)),
        *(_cards(pile, len(view.pile(pile))).at(x + _MIDDLE) for pile, (_, x) in _PILES.items()),
    ]


def tray(view: View) -> list[Stamp]:
    stamps = []
    for camel, place in zip(RACERS, _TICKETS, strict=True):
        top = view.top_ticket(camel)
        stamps.append(tokens.ticket(camel, top.value if top else None).at(place))
    dice = view.pyramid
    below = len(dice) // 2 + 1
    for row, y in ((dice[:below], -22), (dice[below:], -62)):
        for n, die in enumerate(row):
            stamps.append(tokens.waiting_die(die).at(_PYRAMID + complex(40 * n - 20 * (len(row) - 1), y)))
    for run, slot in zip(view.runs, _DICE_OUT, strict=False):
        mover = tokens.portrait(run.camel) if run.camel.crazy else label(letter(run.camel), 30, CREAM)
        stamps += [tokens.rolled_die(run.face, run.pips).at(slot), mover.at(slot + 51j)]
    return stamps


@cache
def _cards(pile: Pile, count: int) -> Sprite:
    sketch = Sketch(-24, -28, 32, 30)
    top, under = (GOLD, DARK_GOLD) if pile is Pile.WINNER else (MIST, DUSK)
    if count > 1:
        sketch.pen.at(5 + 1j, tilt=13).fill(under, box(-17, -21, 17, 21, 5), rim=2, rim_colour=DEEP_NIGHT)
    sketch.pen.fill(top, box(-20, -23, 20, 23, 5), rim=2, rim_colour=DEEP_NIGHT)
    sketch.pen.text(0, str(count), 34 if count < 10 else 28, INK)
    return sketch.sprite()
