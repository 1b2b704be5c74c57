"""The story of a race in one chart: each camel's chance after every roll, the legs, and who bet when."""

import math
from collections.abc import Mapping, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from bot.game.moves import Bet
from bot.game.pieces import ROLLS_PER_LEG, Camel, Pile
from bot.game.record import Record
from bot.i18n import _, cache_by_language, number, percent, pgettext
from bot.wording.pieces import camel_mark, camel_name
from rendering.art import tokens
from rendering.art.ceremony import crown
from rendering.art.fonts import HEAVY, MEDIUM
from rendering.art.palette import COATS, CREAM, GOLD, INK, NIGHT, PALE_SAND, SHADOW, WHITE
from rendering.art.pen import Pen, fitted_size, text_width
from rendering.art.shapes import Shape, box, path, polygon
from rendering.art.sprites import WIDTH, Sketch, Sprite, Stamp, compose, paint, png
from rendering.art.text import label, text_sprite
from rendering.names import short_names

_LEFT, _RIGHT, _TOP, _BOTTOM = 196, 1014, 138, 578
_LANES_TOP, _ROW, _CARD = 720, 58, 48
_CAPTION_HEIGHT, _CAPTIONS_APART = 28, 190
_MOST_RULED_LEGS = 14
_NAME_ROOM = _LEFT - 46

Share = TypeVar("Share", float, NDArray[np.float64])


class _TimedBet(NamedTuple):
    """A finish bet, with the leg that it was made in and the number of dice then out."""

    leg: int
    dice_out: int
    bet: Bet


class _Card(NamedTuple):
    """Where a bet is drawn in its player's lane."""

    x: float
    row: int
    bet: Bet


def draw_chart(record: Record, chances: Sequence[Mapping[Camel, float]]) -> bytes:
    """A PNG for a finished game. `chances` has the racers' chances before the first roll and after each.

    The chances are stacked as bands in finishing order. Unlike lines, bands never cross, so they can be
    followed on a phone and without colour.
    """
    ranking = record.replay().ranking
    # Every leg is as wide as the others, so that a short last leg has room for its bets.
    leg_starts = [*range(0, len(chances) - 1, ROLLS_PER_LEG), len(chances) - 1]
    legs = np.linspace(_LEFT, _RIGHT, len(leg_starts)).tolist()
    xs = np.interp(range(len(chances)), leg_starts, legs)
    piled = np.cumsum([[0, *(now[camel] for camel in ranking)] for now in chances], axis=1)
    edges = [xs + 1j * _height(share) for share in piled.T]
    rules = legs if len(legs) <= _MOST_RULED_LEGS else [_LEFT, _RIGHT]
    bands = dict(zip(ranking, pairwise(edges), strict=True))

    def draw_plot(pen: Pen) -> None:
        _draw_frame(pen, legs)
        for camel, (floor, ceiling) in bands.items():
            pen.fill(COATS[camel].body, np.concatenate([floor, ceiling[::-1]]))
        pen.fill(CREAM, *(box(x - 0.7, _TOP, x + 0.7, _BOTTOM) for x in rules))
        for edge in (*edges, polygon(edges[0][0], edges[-1][0]), polygon(edges[0][-1], edges[-1][-1])):
            pen.line(edge, INK, 3)

    def draw_two_rows(pen: Pen) -> None:
        _draw_stripes(pen, legs, 2 * _ROW)
        pen.fill(SHADOW, box(0, 2 * _ROW - 1.7, WIDTH, 2 * _ROW))

    stamps = [_winner_tag(ranking[0]).at(complex(_RIGHT, _BOTTOM))]
    for n, (camel, (floor, ceiling)) in enumerate(bands.items()):
        stamps += _captions(camel, floor, ceiling, rules)
        stamps.append(tokens.badge(camel).at(_key(n, len(ranking))))
    stamps.append(crown(GOLD).at(_key(0, len(ranking)) - 34j))

    row, last_row = np.vsplit(paint(WIDTH, 2 * _ROW, CREAM, draw_two_rows), 2)
    strips, bets = [paint(WIDTH, _LANES_TOP, CREAM, draw_plot)], _timed_bets(record)
    for seat, name in enumerate(short_names(record.players, _NAME_ROOM, 28)):
        lane = 1j * (sum(map(len, strips)) + _ROW / 2 - 1)
        cards = _lay_out([each for each in bets if each.bet.seat == seat], legs)
        stamps.append(text_sprite(name, 28, INK, align="l", room=_NAME_ROOM).at(16 + lane))
        stamps += [_card(c.bet.pile, c.bet.camel).at(lane + complex(c.x, _ROW * c.row)) for c in cards]
        strips += [row] * max((card.row for card in cards), default=0) + [last_row]
    return png(compose(np.vstack(strips), stamps))


def _height(share: Share) -> Share:
    return _BOTTOM + (_TOP - _BOTTOM) * share


def _key(band: int, bands: int) -> complex:
    """Where a band's badge goes, beside the plot."""
    return complex(_RIGHT + 45, _height((band + 0.5) / bands))


def _draw_frame(pen: Pen, legs: Sequence[float]) -> None:
    _draw_stripes(pen, legs, _LANES_TOP)
    pen.fill(NIGHT, box(0, 0, WIDTH, 70), box(0, _LANES_TOP - 64, WIDTH, _LANES_TOP))
    title = _("Each camel’s chance of winning, roll by roll")
    pen.text(16 + 35j, title, 38, WHITE, HEAVY, "l", room=WIDTH - 32)
    for share in (0, 0.25, 0.5, 0.75, 1):
        tick = complex(_LEFT, _height(share))
        pen.line(polygon(tick - 10, tick), INK, 3)
        pen.text(tick - 20, percent(share), 30, INK, MEDIUM, "r")
    every = math.ceil(text_width(f" {len(legs)} ", 30) / (legs[1] - legs[0]))
    # Translators: stands before the legs' numbers, along the top of the chart.
    heading = pgettext("chart", "Leg")
    pen.text(complex(_LEFT - 20, _TOP - 40), heading, 30, INK, align="r", room=_LEFT - 30)
    for leg, (left, right) in enumerate(pairwise(legs), 1):
        if leg % every == 0:
            pen.text(complex((left + right) / 2, _TOP - 40), number(leg), 30, INK)
    key = 1j * (_LANES_TOP - 32)
    pen.text(16 + key, pgettext("chart", "Finish bets"), 34, WHITE, HEAVY, "l", room=480)
    for pile, x, caption in (
        # Translators: says what a finish bet's shape means. Up to 18 letters.
        (Pile.WINNER, 540, pgettext("chart", "to win")),
        # Translators: says what a finish bet's shape means. Up to 18 letters.
        (Pile.LOSER, 820, pgettext("chart", "to come last")),
    ):
        pen.fill(CREAM, x + key + 0.8 * _outline(pile))
        pen.text(x + 32 + key, caption, 30, CREAM, MEDIUM, "l", room=220)


def _draw_stripes(pen: Pen, legs: Sequence[float], height: int) -> None:
    for leg, (left, right) in enumerate(pairwise(legs)):
        pen.fill(WHITE if leg % 2 else PALE_SAND, box(left, 0, right, height))


@cache_by_language
def _winner_tag(camel: Camel) -> Sprite:
    """A tag that names the winner. It hangs from the plot's bottom right corner."""
    text, room, coat = _("{camel} wins", camel=camel_name(camel)), 500, COATS[camel]
    width = round(text_width(text, fitted_size(text, 34, HEAVY, room), HEAVY)) + 36
    sketch = Sketch(-width - 4, -4, 4, 72)
    sketch.pen.fill(coat.body, box(-width, 16, 0, 66, 12), path("M-46,18 L-32,2 -18,18"), rim=2.4)
    sketch.pen.text(-width / 2 + 41j, text, 34, coat.lettering, HEAVY, room=room)
    return sketch.sprite()


def _captions(camel: Camel, floor: Shape, ceiling: Shape, rules: Sequence[float]) -> list[Stamp]:
    """The camel's mark at the high points of its band, and its chance at the highest that has room."""
    stamps, taken = [], [-math.inf]
    chances = (floor - ceiling).imag / (_BOTTOM - _TOP)
    for with_chance in (True, False):
        for roll in np.argsort(-chances, kind="stable"):
            x = floor[roll].real
            if min(abs(x - other) for other in taken) < _CAPTIONS_APART:
                continue
            text = f"{camel_mark(camel)} {percent(chances[roll])}" if with_chance else camel_mark(camel)
            half = text_width(text, 30) / 2 + 3
            under = np.linspace(x - half, x + half, 25)
            bottom = np.interp(under, floor.real, floor.imag).min()
            top = np.interp(under, ceiling.real, ceiling.imag).max()
            if bottom - top >= _CAPTION_HEIGHT and all(abs(x - rule) > half for rule in rules):
                taken.append(x)
                caption = label(text, 30, COATS[camel].lettering, room=_CAPTIONS_APART)
                stamps.append(caption.at(complex(x, (bottom + top) / 2)))
                if with_chance:
                    break
    return stamps


def _timed_bets(record: Record) -> list[_TimedBet]:
    return [
        _TimedBet(step.before.leg, len(step.before.runs), step.move)
        for step in record.steps()
        if isinstance(step.move, Bet)
    ]


def _lay_out(bets: Sequence[_TimedBet], legs: Sequence[float]) -> list[_Card]:
    """One player's cards, each inside its leg. Those that don't fit side by side go on further rows."""
    cards: list[_Card] = []
    for leg, group in groupby(bets, lambda each: each.leg):
        left, right, made = legs[leg - 1], legs[leg], list(group)
        margin = min(_CARD, right - left) / 2
        abreast = max(1, int((right - left) // _CARD))
        for first in range(0, len(made), abreast):
            line, earliest = made[first : first + abreast], left + margin
            for n, (_leg, dice_out, bet) in enumerate(line):
                wanted = left + (right - left) * (dice_out + 0.5) / ROLLS_PER_LEG
                x = min(max(wanted, earliest), right - margin - _CARD * (len(line) - 1 - n))
                taken = {card.row for card in cards if abs(card.x - x) < _CARD - 0.5}
                cards.append(_Card(x, min(set(range(len(taken) + 1)) - taken), bet))
                earliest = x + _CARD
    return cards


def _outline(pile: Pile) -> Shape:
    """A card's shape, which points up for the winner pile and down for the loser pile."""
    up = path("M0,-25 L21,-8 21,22 -21,22 -21,-8")
    return up if pile is Pile.WINNER else -up


@cache_by_language
def _card(pile: Pile, camel: Camel) -> Sprite:
    sketch, coat = Sketch(-25, -31, 25, 31), COATS[camel]
    sketch.pen.fill(coat.body, _outline(pile), rim=2.2)
    sketch.pen.text(4j if pile is Pile.WINNER else -4j, camel_mark(camel), 32, coat.lettering, room=30)
    return sketch.sprite()
