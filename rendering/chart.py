"""The story of a race in one chart: each camel's chance after every roll, the legs, and who bet when."""

import math
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from bot.game.moves import Bet, Roll
from bot.game.pieces import ROLLS_PER_LEG, Camel, Pile
from bot.game.record import Record
from rendering import tokens
from rendering.board import WIDTH
from rendering.camels import letter
from rendering.labels import short_names, words
from rendering.palette import COATS, CREAM, INK, NIGHT, PALE_SAND, SHADOW, WHITE
from rendering.pen import HEAVY, MEDIUM, Pen, text_width
from rendering.shapes import Shape, box, path, polygon
from rendering.sprites import Sketch, Sprite, Stamp, compose, paint, png

_LEFT, _RIGHT, _TOP, _BOTTOM = 196, 1014, 138, 578
_LANES_TOP, _LANE, _CARD = 670, 58, 50
_CAPTION_HEIGHT, _CAPTIONS_APART = 28, 190
_MOST_RULED_LEGS = 14

Share = TypeVar("Share", float, NDArray[np.float64])


class _Wager(NamedTuple):
    rolls: int
    """How many dice had been rolled by then."""
    bet: Bet


def draw_chart(record: Record, chances: Sequence[Mapping[Camel, float]]) -> bytes:
    """A PNG for a finished game. `chances` has the racers' chances before the first roll and after each.

    The chances are stacked as bands in finishing order. Unlike lines, bands never cross, so they can be
    followed on a phone and without colour.
    """
    ranking = record.replay().ranking
    xs = np.linspace(_LEFT, _RIGHT, len(chances))
    piled = np.cumsum([[0, *(now[camel] for camel in ranking)] for now in chances], axis=1)
    edges = [xs + 1j * _height(share) for share in piled.T]
    legs = [*xs[:-1:ROLLS_PER_LEG].tolist(), _RIGHT]
    rules = legs if len(legs) <= _MOST_RULED_LEGS else [_LEFT, _RIGHT]
    bands = dict(zip(ranking, pairwise(edges), strict=True))

    def draw_plot(pen: Pen) -> None:
        _draw_frame(pen, legs)
        for camel, (floor, ceiling) in bands.items():
            pen.fill(COATS[camel].body, np.concatenate([floor, ceiling[::-1]]))
        pen.fill(CREAM, *(box(x - 0.7, _TOP, x + 0.7, _BOTTOM) for x in rules))
        for edge in (*edges, polygon(edges[0][0], edges[-1][0]), polygon(edges[0][-1], edges[-1][-1])):
            pen.line(edge, INK, 3)

    def draw_lane(pen: Pen) -> None:
        _draw_stripes(pen, legs, _LANE)
        pen.fill(SHADOW, box(0, _LANE - 1.7, WIDTH, _LANE))

    stamps = _bets(record, xs.tolist())
    for n, (camel, (floor, ceiling)) in enumerate(bands.items()):
        stamps += _captions(camel, floor, ceiling, rules)
        stamps.append(tokens.badge(camel).at(complex(_RIGHT + 45, _height((n + 0.5) / len(ranking)))))
    lanes = [paint(WIDTH, _LANE, CREAM, draw_lane)] * len(record.players)
    return png(compose(np.vstack([paint(WIDTH, _LANES_TOP, CREAM, draw_plot), *lanes]), stamps))


def _height(share: Share) -> Share:
    return _BOTTOM + (_TOP - _BOTTOM) * share


def _wagers(record: Record) -> list[_Wager]:
    wagers, rolls = [], 0
    for move in record.moves:
        rolls += isinstance(move, Roll)
        if isinstance(move, Bet):
            wagers.append(_Wager(rolls, move))
    return wagers


def _draw_frame(pen: Pen, legs: Sequence[float]) -> None:
    _draw_stripes(pen, legs, _LANES_TOP)
    pen.fill(NIGHT, box(0, 0, WIDTH, 70), box(0, _LANES_TOP - 64, WIDTH, _LANES_TOP))
    pen.text(16 + 35j, "Each camel’s chance of winning, roll by roll", 38, WHITE, HEAVY, "l")
    for percent in range(0, 101, 25):
        tick = complex(_LEFT, _height(percent / 100))
        pen.line(polygon(tick - 10, tick), INK, 3)
        pen.text(tick - 20, f"{percent}%", 30, INK, MEDIUM, "r")
    every = math.ceil(text_width(f" {len(legs)} ", 30) / (legs[1] - legs[0]))
    pen.text(complex(_LEFT - 20, _TOP - 40), "Leg", 30, INK, align="r")
    for leg, (left, right) in enumerate(pairwise(legs), 1):
        if leg % every == 0:
            pen.text(complex((left + right) / 2, _TOP - 40), str(leg), 30, INK)
    key = 1j * (_LANES_TOP - 32)
    pen.text(16 + key, "Finish bets", 34, WHITE, HEAVY, "l")
    for pile, x, caption in ((Pile.WINNER, 640, "to win"), (Pile.LOSER, 840, "to come last")):
        pen.fill(CREAM, x + key + 0.8 * _outline(pile))
        pen.text(x + 32 + key, caption, 30, CREAM, MEDIUM, "l")


def _draw_stripes(pen: Pen, legs: Sequence[float], height: int) -> None:
    for leg, (left, right) in enumerate(pairwise(legs)):
        pen.fill(WHITE if leg % 2 else PALE_SAND, box(left, 0, right, height))


def _captions(camel: Camel, floor: Shape, ceiling: Shape, rules: Sequence[float]) -> list[Stamp]:
    """The camel's letter at the high points of its band, and its chance at the highest that has room."""
    stamps, taken = [], [-math.inf]
    chances = (floor - ceiling).imag / (_BOTTOM - _TOP)
    for with_chance in (True, False):
        for roll in np.argsort(-chances, kind="stable"):
            x = floor[roll].real
            if min(abs(x - other) for other in taken) < _CAPTIONS_APART:
                continue
            text = f"{letter(camel)} {chances[roll]:.0%}" if with_chance else letter(camel)
            half = text_width(text, 30) / 2 + 3
            under = np.linspace(x - half, x + half, 25)
            bottom = np.interp(under, floor.real, floor.imag).min()
            top = np.interp(under, ceiling.real, ceiling.imag).max()
            if bottom - top >= _CAPTION_HEIGHT and all(abs(x - rule) > half for rule in rules):
                taken.append(x)
                stamps.append(words(text, 30, COATS[camel].lettering).at(complex(x, (bottom + top) / 2)))
                if with_chance:
                    break
    return stamps


def _bets(record: Record, xs: Sequence[float]) -> list[Stamp]:
    stamps, wagers = [], _wagers(record)
    for seat, name in enumerate(short_names(record.players, _LEFT - 46, 28)):
        lane = 1j * (_LANES_TOP + _LANE * (seat + 0.5) - 1)
        stamps.append(words(name, 28, INK, align="l").at(16 + lane))
        own = [wager for wager in wagers if wager.bet.seat == seat]
        for (_, bet), x in zip(own, _spread([xs[wager.rolls] for wager in own]), strict=True):
            stamps.append(_card(bet.pile, bet.camel).at(x + lane))
    return stamps


def _spread(wanted: Sequence[float]) -> list[float]:
    """Places for cards in the same order, pushed apart until each has room in the picture."""
    places: list[float] = []
    for n, place in enumerate(wanted):
        place = max(place, places[-1] + _CARD) if places else place
        places.append(min(place, WIDTH - _CARD * (len(wanted) - n - 0.4)))
    return places


def _outline(pile: Pile) -> Shape:
    """A card points up for the winner pile and down for the loser pile."""
    up = path("M0,-25 L21,-8 21,22 -21,22 -21,-8")
    return up if pile is Pile.WINNER else -up


@cache
def _card(pile: Pile, camel: Camel) -> Sprite:
    sketch = Sketch(-25, -31, 25, 31)
    sketch.pen.fill(COATS[camel].body, _outline(pile), rim=2.2)
    sketch.pen.text(4j if pile is Pile.WINNER else -4j, letter(camel), 32, COATS[camel].lettering)
    return sketch.sprite()
