"""The header above the track and the tray below it."""

from collections.abc import Sequence
from functools import cache

from bot.game.pieces import RACERS, ROLLS_PER_LEG, Pile
from bot.game.state import View
from bot.game.track import Run
from bot.i18n import pgettext
from bot.wording.pieces import camel_mark, ordinal
from rendering.art import tokens
from rendering.art.fonts import HEAVY, MEDIUM
from rendering.art.palette import CLAY, CREAM, DARK_GOLD, DEEP_NIGHT, GOLD, INK, NIGHT, PILES, WHITE
from rendering.art.pen import Pen, fitted_size
from rendering.art.shapes import box, path
from rendering.art.sprites import Sketch, Sprite, Stamp
from rendering.art.text import label

HEADER_BOTTOM, TRAY_TOP = 61, 607
TIP = 566 + 604j
DICE_OUT = [806 + 64 * n + 644j for n in range(ROLLS_PER_LEG)]

_MIDDLE = 29j
_PLACES = (254, 388, 458, 528, 598)
_PILES = {Pile.WINNER: 842, Pile.LOSER: 1057}
_TICKETS = [142 + 62 * n + 665j for n in range(len(RACERS))]
_PYRAMID = TIP + 116j
_TRAY_ROOM = 100


def draw_header(pen: Pen) -> None:
    for left, right, colour in ((10, 148, NIGHT), (160, 632, CREAM), (642, 1090, NIGHT)):
        pen.fill(colour, box(left, -30, right, 58, 16), rim=2.5, rim_colour=DEEP_NIGHT)
    pen.fill_within(box(160, -30, 632, 58, 16), GOLD, path("M150,-40 L286,-40 286,0 298,29 286,60 150,60"))
    for x in _PLACES[2:]:
        pen.line(x - 35 + _MIDDLE + path("M-3,-7 L3,0 -3,7"), CLAY, 3.6)


def draw_tray(pen: Pen) -> None:
    pen.fill(NIGHT, box(-9, TRAY_TOP + 2, 1109, 729), rim=2.5, rim_colour=DEEP_NIGHT)
    for slot in DICE_OUT:
        pen.fill(DEEP_NIGHT, slot + box(-25, -25, 25, 25, 8))
    pen, face = pen.at(_PYRAMID), path("M-146,3 L0,-116 146,3")
    pen.fill(GOLD, face, rim=2.5, rim_colour=DEEP_NIGHT)
    pen.fill_within(face, DARK_GOLD, path("M0,-117 L92,3 150,3"))
    pen.fill_within(face, DARK_GOLD, *(box(-150, y, 150, y + 2) for y in (-23, -46, -69)))
    pen.fill_within(face, CREAM, box(-40, -120, 40, -93))


def captions() -> list[Stamp]:
    """The words that every board has. They are not drawn with the panels, which suit any language."""
    winner, loser = map(pile_name, Pile)
    # Translators: one line or two, each of up to 9 letters.
    left = pgettext("board", "Leg\ntickets")
    # Translators: beside the dice rolled in this leg. One line or two, each of up to 9 letters.
    right = pgettext("board", "Dice\nout")
    return [
        label(ordinal(1), 30, INK, HEAVY, room=56).at(198 + _MIDDLE),
        label(ordinal(2), 28, INK, room=56).at(333 + _MIDDLE),
        label(winner, 28, CREAM, MEDIUM, "r", room=164).at(_PILES[Pile.WINNER] - 28 + _MIDDLE),
        label(loser, 28, CREAM, MEDIUM, "r", room=150).at(_PILES[Pile.LOSER] - 28 + _MIDDLE),
        *_tray_caption(left, 106),
        *_tray_caption(right, 772),
    ]


def pile_name(pile: Pile) -> str:
    if pile is Pile.WINNER:
        # Translators: beside the number of cards on the winner pile. Up to 14 letters.
        return pgettext("board", "Winner bets")
    # Translators: beside the number of cards on the loser pile. Up to 13 letters.
    return pgettext("board", "Loser bets")


def _tray_caption(text: str, right: int) -> list[Stamp]:
    lines = text.splitlines()
    size = min(fitted_size(line, 28, MEDIUM, _TRAY_ROOM) for line in lines)
    return [
        label(line, size, CREAM, MEDIUM, "r", room=_TRAY_ROOM).at(
            complex(right, 679 + 32 * n - 16 * len(lines))
        )
        for n, line in enumerate(lines)
    ]


def header(view: View) -> list[Stamp]:
    # Translators: in the board's corner. Up to 8 letters besides the number.
    leg = pgettext("board", "Leg {number}", number=view.leg)
    return [
        label(leg, 36, WHITE, HEAVY, room=124).at(79 + _MIDDLE),
        *(tokens.badge(camel).at(x + _MIDDLE) for camel, x in zip(view.ranking, _PLACES, strict=True)),
        *(_cards(pile, len(view.pile(pile))).at(x + _MIDDLE) for pile, x in _PILES.items()),
    ]


def tray(view: View) -> list[Stamp]:
    return tickets(view) + pyramid(view) + dice_out(view.runs)


def tickets(view: View) -> list[Stamp]:
    stamps = []
    for camel, point in zip(RACERS, _TICKETS, strict=True):
        top = view.top_ticket(camel)
        stamps.append(tokens.ticket(camel, top.value if top else None).at(point))
    return stamps


def pyramid(view: View, shake: int = 0) -> list[Stamp]:
    """The dice still in it. With a `shake` of 1 or −1, neighbours jump opposite ways."""
    stamps, dice = [], view.pyramid
    below = len(dice) // 2 + 1
    for row, y in ((dice[:below], -22), (dice[below:], -62)):
        for n, die in enumerate(row):
            spot = _PYRAMID + complex(40 * n - 20 * (len(row) - 1), y)
            stamps.append(tokens.waiting_die(die).at(spot + shake * (5 + 6j * (-1) ** n)))
    return stamps


def dice_out(runs: Sequence[Run]) -> list[Stamp]:
    stamps = []
    for run, slot in zip(runs, DICE_OUT, strict=False):
        mover = (
            tokens.portrait(run.camel)
            if run.camel.crazy
            else label(camel_mark(run.camel), 30, CREAM, room=28)
        )
        stamps += [tokens.rolled_die(run.face, run.pips).at(slot), mover.at(slot + 51j)]
    return stamps


@cache
def _cards(pile: Pile, count: int) -> Sprite:
    sketch = Sketch(-24, -28, 32, 30)
    top, under = PILES[pile]
    if count > 1:
        sketch.pen.at(5 + 1j, tilt=13).fill(under, box(-17, -21, 17, 21, 5), rim=2, rim_colour=DEEP_NIGHT)
    sketch.pen.fill(top, box(-20, -23, 20, 23, 5), rim=2, rim_colour=DEEP_NIGHT)
    sketch.pen.text(0, str(count), 34 if count < 10 else 28, INK)
    return sketch.sprite()
