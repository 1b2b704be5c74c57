"""The finish: the camels on their steps, and the players by coins."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import accumulate, cycle

from bot.game.state import View
from bot.i18n import _, listed, ngettext, number
from rendering.art import camels, ceremony
from rendering.art.ceremony import BANNER, BANNER_ROOM, crown
from rendering.art.fonts import HEAVY
from rendering.art.palette import CREAM, DARK_GOLD, DEEP_NIGHT, GOLD, INK, MIST, NIGHT, SUN, WHITE, Pixels
from rendering.art.pen import fitted_size, text_width
from rendering.art.shapes import box, oval, star
from rendering.art.sprites import Sketch, Sprite, Stamp, compose, png
from rendering.art.text import label, text_sprite
from rendering.names import short_names

_STEPS = [complex(546 - 118 * n, y) for n, y in enumerate((330, 430, 496, 552, 604))]
_STEP_WIDTH = 114
_ROW_RIGHT, _ROW_WIDTH, _ROWS_MIDDLE, _ROW_PITCH = 1084, 440, 420, 70
_NAME_ROOM = 236
_AROUND_NAME = "\x1f"
"""Marks where a name starts and ends in a translated sentence."""


def draw_finish(view: View, names: Sequence[str]) -> bytes:
    """A PNG of the standings in a game that is over."""
    return png(compose(backdrop(), scene(view, names)))


def scene(view: View, names: Sequence[str]) -> list[Stamp]:
    stamps = _headline(view.winners, names)
    for place, (camel, top) in enumerate(zip(view.ranking, _STEPS, strict=True), 1):
        stamps += [ceremony.step_label(top, _STEP_WIDTH, place), *camels.stack([camel], top)]
    stamps.append(crown(GOLD).at(_STEPS[0] + 29 - 131j))
    starts = rows(view.standings, _ROW_WIDTH)
    stamps += players(starts, _ROW_WIDTH, names, view.coins, indent=70)
    for seat, row in starts.items():
        place = 1 + sum(other > view.coins[seat] for other in view.coins)
        stamps.append((crown(CREAM) if place == 1 else label(number(place), 34, MIST, room=50)).at(row + 36))
    return stamps


def rows(seats: Sequence[int], width: int) -> dict[int, complex]:
    """Where each seat's row starts, from the top down."""
    top = _ROWS_MIDDLE - _ROW_PITCH * (len(seats) - 1) / 2
    return {seat: complex(_ROW_RIGHT - width, top + _ROW_PITCH * n) for n, seat in enumerate(seats)}


def players(
    starts: Mapping[int, complex], width: int, names: Sequence[str], coins: Sequence[int], indent: int
) -> list[Stamp]:
    """A row for each, with their name and coins. Those with the most are in gold."""
    stamps, short = [], short_names(names, _NAME_ROOM, 34)
    for seat, row in starts.items():
        richest = coins[seat] == max(coins)
        colour = INK if richest else CREAM
        stamps += [
            _row(richest, width).at(row),
            label(short[seat], 34, colour, align="l", room=_NAME_ROOM).at(row + indent),
            label(number(coins[seat]), 38, colour, HEAVY, "r", room=76).at(row + width - 56),
        ]
    return stamps


def _headline(winners: Sequence[int], names: Sequence[str]) -> list[Stamp]:
    short = short_names(names, 640, 60, HEAVY)
    marked = [f"{_AROUND_NAME}{short[seat]}{_AROUND_NAME}" for seat in winners]
    if len(winners) == 1:
        sentence, size = _("{name} wins!", name=marked[0]), 60
    else:
        sentence, size = _("{names} share the win!", names=listed(marked)), 46
        if text_width(sentence.replace(_AROUND_NAME, ""), size, HEAVY) > BANNER_ROOM:
            sentence = ngettext("{count} player wins!", "{count} players share the win!", len(winners))
    size = fitted_size(sentence.replace(_AROUND_NAME, ""), size, HEAVY, BANNER_ROOM)
    # Names are drawn apart, in gold. This also stops one written right to left from reversing the sentence.
    parts = sentence.split(_AROUND_NAME)
    edges = [0.0, *accumulate(text_width(part, size, HEAVY) for part in parts)]
    return [
        text_sprite(part, size, colour, HEAVY, "l", room=BANNER_ROOM).at(BANNER - edges[-1] / 2 + edge)
        for part, colour, edge in zip(parts, cycle((WHITE, GOLD)), edges, strict=False)
        if part.strip()
    ]


def backdrop() -> Pixels:
    return ceremony.backdrop(_STEPS[0] - 76j, _STEP_WIDTH, *enumerate(_STEPS, 1))


@cache
def _row(won: bool, width: int) -> Sprite:
    sketch = Sketch(-4, -35, width + 4, 35)
    sketch.pen.fill(GOLD if won else NIGHT, box(0, -29, width, 29, 16), rim=2.5, rim_colour=DEEP_NIGHT)
    coin = width - 30
    sketch.pen.fill(SUN if won else GOLD, oval(coin, 16), rim=2.2, rim_colour=INK if won else DEEP_NIGHT)
    sketch.pen.fill(DARK_GOLD, coin + star(5, 4.5, 10.5))
    return sketch.sprite()
