"""The marks that a die leaves on the track: its start, each step, any bounce, and its end."""

from functools import cache
from itertools import pairwise

from bot.game.pieces import SPACES, Stacks, Tiles
from bot.game.track import Run
from bot.i18n import cache_by_language
from rendering.art import camels
from rendering.art.palette import COATS, INK, SIDES, WHITE, Colour
from rendering.art.pen import Pen, text_width
from rendering.art.shapes import Shape, box, path, polygon
from rendering.art.sprites import Sketch, Sprite, Stamp
from rendering.art.track import CAPTION_ROOM, NUMBER, PITCH, Track, caption, shown_space


def route(run: Run) -> list[int]:
    """Every space that the unit touches, from its start to its end."""
    way = -1 if run.camel.crazy else 1
    by_die = range(run.start, shown_space(run.landed) + way, way)
    return [*by_die, run.end] if run.side else [*by_die]


def trail(track: Track, run: Run) -> list[Stamp]:
    coat, steps = COATS[run.camel], list(pairwise(route(run)))
    stamps = []
    for here, there in steps:
        colour = SIDES[run.side] if run.side and here == run.landed else coat.body
        way = there - here
        # A booed unit crosses one gap twice, so those two arrows share it.
        shared = (there, here) in steps
        drop = (10j if here == run.landed else -10j) * shared
        arrow = _arrow(colour, way < 0, shared)
        stamps += [arrow.at(gap + NUMBER + drop) for gap in _gaps(track, here, there)]
    plates = {run.start: (WHITE, INK)}
    if run.side:
        plates[run.landed] = SIDES[run.side], WHITE
    plates[shown_space(run.end)] = coat.body, coat.lettering
    return stamps + [
        _plate(space, *colours).at(track.feet(space) + NUMBER) for space, colours in plates.items()
    ]


def streaks(track: Track, run: Run, stacks: Stacks, tiles: Tiles) -> list[Stamp]:
    """Speed lines behind the camel that moved, where there is room for them."""
    behind = route(run)[-2]
    crowded = behind in stacks or behind in tiles
    if crowded or run.side or run.end not in SPACES or track.turns(behind, run.end):
        return []
    carriers = stacks[run.end].index(run.camel)
    lift = camels.lift(carriers, 1 + len(run.riders))
    return [_speed_lines(run.camel.crazy).at(track.feet(run.end) - 1j * lift)]


def _gaps(track: Track, here: int, there: int) -> list[complex]:
    edge = (there - here) * PITCH / 2
    if track.turns(here, there):
        return [track.feet(here) + edge, track.feet(there) - edge]
    # Beside the line, an arrow stays on the numbered side, clear of the wide caption.
    return [track.feet(here) + edge if here in SPACES and there not in SPACES else track.feet(there) - edge]


@cache
def _arrow(colour: Colour, backwards: bool, slim: bool) -> Sprite:
    sketch = Sketch(-32, -18, 32, 18)
    shape = "M-20,-3 L6,-3 6,-8 22,0 6,8 6,3 -20,3" if slim else "M-21,-5 L4,-5 4,-11 22,0 4,11 4,5 -21,5"
    _draw_haloed(sketch.pen.at(0, mirror=backwards), colour, path(shape))
    return sketch.sprite()


@cache_by_language
def _plate(space: int, colour: Colour, lettering: Colour) -> Sprite:
    sketch = Sketch(-58, -22, 58, 22)
    text, size = caption(space), 34 if space in SPACES else 28
    half = 26 if space in SPACES else round(min(text_width(text, size), CAPTION_ROOM) / 2) + 4
    _draw_haloed(sketch.pen, colour, box(-half, -15, half, 15, 14))
    sketch.pen.text(0, text, size, lettering, room=CAPTION_ROOM)
    return sketch.sprite()


@cache
def _speed_lines(backwards: bool) -> Sprite:
    sketch = Sketch(-115, -80, 115, -30)
    for start, length in ((-66 - 68j, 24), (-70 - 55j, 38), (-66 - 42j, 18)):
        sketch.pen.at(0, mirror=backwards).line(polygon(start, start - length), WHITE, 6)
    return sketch.sprite()


def _draw_haloed(pen: Pen, colour: Colour, shape: Shape) -> None:
    """Fill a shape with a light and a dark rim, so that any colour shows on the slabs."""
    pen.fill(colour, shape, rim=4)
    pen.fill(colour, shape, rim=2.2, rim_colour=WHITE)
