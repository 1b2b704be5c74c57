"""The board: the picture that goes with every move."""

import zlib
from collections.abc import Sequence
from functools import cache

from bot.game.pieces import CAMELS, CRAZY, PIPS, RACERS, TICKET_VALUES, Die
from bot.game.state import View
from bot.game.track import Run
from bot.i18n import cache_by_language
from rendering.art import camels, panels, scenery, tiles, tokens
from rendering.art.palette import SKY, Pixels, blends
from rendering.art.pen import Pen
from rendering.art.sprites import HEIGHT, WIDTH, Stamp, compose, paint, png
from rendering.art.track import BOARD, draw_road
from rendering.art.trail import streaks, trail
from rendering.names import short_names

MAX_BYTES = 70_000


def draw_board(view: View, names: Sequence[str], run: Run | None = None) -> bytes:
    """A PNG of the position, with `run` marked on it as the move just made."""
    picture = compose(backdrop(), scene(view, names, run))
    quick = png(picture)
    # Only a track crowded with tiles needs the slower compression.
    return quick if len(quick) <= MAX_BYTES else png(picture, zlib.compress)


def scene(view: View, names: Sequence[str], run: Run | None = None) -> list[Stamp]:
    """Everything that goes on the backdrop."""
    return panels.header(view) + panels.tray(view) + (track(view, names, run) if run else pieces(view, names))


def track(view: View, names: Sequence[str], run: Run) -> list[Stamp]:
    """The camels and tiles, with the marks of the move just made."""
    return pieces(view, names, run.landed) + streaks(BOARD, run, view.stacks, view.tiles) + trail(BOARD, run)


def pieces(view: View, names: Sequence[str], hit: int | None = None) -> list[Stamp]:
    """The camels and tiles. A tile on the space `hit` has just bounced a unit."""
    short = short_names(names, tiles.NAME_ROOM, tiles.NAME_SIZE, tiles.NAME_WEIGHT) if view.tiles else []
    owners = {space: short[seat] for space, seat in view.tile_owners.items()}
    return BOARD.pieces(view.stacks, view.tiles, owners, hit)


@cache_by_language
def backdrop() -> Pixels:
    """All that is the same on every board."""
    return compose(_wordless_backdrop(), panels.captions() + BOARD.captions())


@cache
def _wordless_backdrop() -> Pixels:
    return paint(WIDTH, HEIGHT, SKY[0], _draw_backdrop)


def _draw_backdrop(pen: Pen) -> None:
    scenery.draw_horizon(pen)
    scenery.draw_oasis(pen)
    draw_road(pen)
    BOARD.draw(pen)
    panels.draw_header(pen)
    panels.draw_tray(pen)


def warm_up() -> None:
    """Draw what most boards need. A rarer sprite takes a few milliseconds when it is first shown."""
    backdrop()
    blends()
    for camel in CAMELS:
        opposite = RACERS[0] if camel.crazy else CRAZY[0]
        for stack in ([camel], [camel] * 3, [camel, camel, opposite], [opposite, camel]):
            camels.stack(stack, 0)
        for pips in PIPS:
            tokens.rolled_die(camel, pips)
    for camel in RACERS:
        tokens.badge(camel)
        for value in TICKET_VALUES:
            tokens.ticket(camel, value)
    for camel in CRAZY:
        tokens.portrait(camel)
    for die in Die:
        tokens.waiting_die(die)
