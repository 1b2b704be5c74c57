"""A rule shown by playing it: a few spaces before and after one die."""

import numpy as np

from bot.game import track
from bot.game.pieces import CRAZY, Camel, Side, Stacks, Tiles
from bot.game.track import Run
from bot.i18n import _, pgettext
from bot.wording.pieces import camel_name
from rendering.art import camels, tokens
from rendering.art.fonts import HEAVY, MEDIUM
from rendering.art.palette import CREAM, DUNE, NIGHT, SAND, SKY, Pixels
from rendering.art.pen import Pen
from rendering.art.shapes import box, path, stretch
from rendering.art.sprites import Stamp, compose, paint, png
from rendering.art.text import label
from rendering.art.track import BEHIND, BEYOND, FLAG_HEIGHT, PITCH, Track, shown_space
from rendering.art.trail import route, streaks, trail

_FEWEST_SPACES, _MOST_SPACES = 5, 8
_MARGIN, _TITLE, _BELOW_FEET = 14, 68, 52
_TITLE_ROOM, _NOTE_ROOM = 170, 320


def draw_example(stacks: Stacks, tiles: Tiles, face: Camel, pips: int) -> bytes:
    """A PNG of the stretch of track that matters, before and after this die is played."""
    moved, run = track.run(stacks, tiles, face, pips)
    spaces = _spaces_shown(stacks, run)
    before, after = (
        {at: stack for at, stack in each.items() if shown_space(at) in spaces} for each in (stacks, moved)
    )
    sides = {at: side for at, side in tiles.items() if at in spaces}
    row = Track.row(spaces, complex(_MARGIN, _TITLE + _headroom(before, after)))
    captions = {at: _caption(side) for at, side in sides.items()}
    backdrop = compose(_backdrop(row), row.captions())
    right = backdrop.shape[1] - _MARGIN + 0.5j * _TITLE
    first = [
        # Translators: heads a picture of the track before a die is played.
        _title(pgettext("example", "Before")),
        # Translators: a picture of the die follows.
        label(_("The die shows"), 30, CREAM, MEDIUM, "r", room=_NOTE_ROOM).at(right - 70),
        tokens.rolled_die(face, pips).at(right - 28),
        *row.pieces(before, sides, captions, None),
    ]
    second = [
        # Translators: heads a picture of the track after a die is played.
        _title(pgettext("example", "After")),
        label(_("{camel} moved", camel=camel_name(run.camel)), 30, CREAM, MEDIUM, "r", room=_NOTE_ROOM).at(
            right - 70
        ),
        (tokens.portrait if run.camel.crazy else tokens.badge)(run.camel).at(right - 28),
        *row.pieces(after, sides, captions, run.landed),
        *streaks(row, run, after, sides),
        *trail(row, run),
    ]
    return png(np.vstack([compose(backdrop, first), compose(backdrop, second)]))


def _spaces_shown(stacks: Stacks, run: Run) -> range:
    first, last = min(route(run)), max(route(run))
    if run.camel.crazy:
        # Which of the two moves depends on both.
        both = [first, last, *(track.space_of(stacks, camel) for camel in CRAZY)]
        if max(both) - min(both) < _MOST_SPACES:
            first, last = min(both), max(both)
    count = max(last - first + 1, _FEWEST_SPACES)
    first = min(max(first - (count - (last - first + 1)) // 2, BEHIND), BEYOND + 1 - count)
    return range(first, first + count)


def _headroom(*positions: Stacks) -> int:
    """The height that holds the tallest stack and the flag, which is taller than a tile."""
    heights = (camels.height(stack) for stacks in positions for stack in stacks.values())
    return max(FLAG_HEIGHT, *heights) + 12


def _caption(side: Side) -> str:
    if side is Side.CHEER:
        # Translators: on a tile, in place of its owner's name. Up to 9 letters.
        return pgettext("on a tile", "Cheer")
    # Translators: on a tile, in place of its owner's name. Up to 9 letters.
    return pgettext("on a tile", "Boo")


def _title(text: str) -> Stamp:
    return label(text, 36, CREAM, HEAVY, "l", room=_TITLE_ROOM).at(_MARGIN + 4 + 0.5j * _TITLE)


def _backdrop(row: Track) -> Pixels:
    last = row.feet(max(row.spots))
    width, ground = round(last.real + PITCH / 2 + _MARGIN), round(last.imag)

    def draw(pen: Pen) -> None:
        band = stretch(path("M0,0 C0.3,-22 0.6,20 1,-4 L1,200 0,200"), width, 1)
        for colour, rise in ((SKY[2], 130), (SKY[3], 90), (DUNE, 48), (SAND, 26)):
            pen.fill(colour, band + 1j * (ground - rise))
        pen.fill(NIGHT, box(0, 0, width, _TITLE))
        row.draw(pen)

    return paint(width, ground + _BELOW_FEET, SKY[1], draw)
