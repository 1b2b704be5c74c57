"""The end of a cup: the first three places on a podium."""

from collections.abc import Sequence
from functools import cache

from bot.i18n import _, ngettext
from rendering.art import ceremony
from rendering.art.ceremony import BANNER, BANNER_ROOM
from rendering.art.fonts import HEAVY, MEDIUM
from rendering.art.palette import CREAM, DARK_BRICK, DARK_GOLD, DEEP_NIGHT, GOLD, INK, MIST, NIGHT, SUN
from rendering.art.shapes import box, path, star
from rendering.art.sprites import Sketch, Sprite, Stamp, compose, png
from rendering.art.text import text_sprite
from rendering.names import short_name, short_names

Places = Sequence[tuple[int, str, str]]
"""A place from 1 to 3, a name, and the points in words, for each person. Ties repeat a place."""

MOST_NAMES = 4
"""The most lines on one step. Where more people share a place, the last line counts the rest."""

_STEPS = {1: 550 + 520j, 2: 196 + 570j, 3: 904 + 604j}
_STEP_WIDTH, _PLAQUE_WIDTH, _ROOM = 350, 330, 306
_LINE, _POINTS_LINE = 46, 46


def draw_podium(title: str, places: Places) -> bytes:
    """A PNG with the cup's name on the banner. A step that a tie has skipped stays empty."""
    backdrop = ceremony.backdrop(_STEPS[1] - 222j, _STEP_WIDTH, *_STEPS.items())
    return png(compose(backdrop, scene(title, places)))


def scene(title: str, places: Places) -> list[Stamp]:
    title = short_name(title, BANNER_ROOM, 44, HEAVY) or "Camel Up"
    stamps = [text_sprite(title, 60, GOLD, HEAVY, room=BANNER_ROOM).at(BANNER)]
    for place, top in _STEPS.items():
        stamps.append(ceremony.step_label(top, _STEP_WIDTH, place))
        if sharing := [(name, points) for each, name, points in places if each == place]:
            stamps += _plaque([name for name, points in sharing], sharing[0][1], top, first=place == 1)
    return stamps


def named(names: Sequence[str]) -> Sequence[str]:
    """Those on one step whom there is room to name."""
    return names if len(names) <= MOST_NAMES else names[: MOST_NAMES - 1]


def _plaque(names: Sequence[str], points: str, top: complex, first: bool) -> list[Stamp]:
    """The names and their points, standing on a step. The winners' has the trophy on it."""
    lines = short_names(named(names), _ROOM, 36, label=lambda n: _("Player {number}", number=n + 1))
    if others := len(names) - len(lines):
        lines.append(ngettext("and {count} other", "and {count} others", others))
    height = _LINE * len(lines) + _POINTS_LINE + 16
    head = top - (height + 12) * 1j
    colour, size = INK if first else CREAM, 46 if len(lines) == 1 else 36
    return [
        _plate(height, first).at(head),
        *([_trophy().at(head)] if first else []),
        *(
            text_sprite(line, size, colour, room=_ROOM).at(head + (12 + _LINE * (n + 0.5)) * 1j)
            for n, line in enumerate(lines)
        ),
        text_sprite(points, 30, DARK_BRICK if first else MIST, MEDIUM, room=_ROOM).at(top - 39j),
    ]


@cache
def _plate(height: int, first: bool) -> Sprite:
    half = _PLAQUE_WIDTH // 2
    sketch = Sketch(-half - 4, -4, half + 4, height + 4)
    sketch.pen.fill(
        CREAM if first else NIGHT, box(-half, 0, half, height, 16), rim=2.5, rim_colour=DEEP_NIGHT
    )
    return sketch.sprite()


@cache
def _trophy() -> Sprite:
    """The trophy, placed by its foot."""
    sketch = Sketch(-90, -142, 90, 4)
    pen = sketch.pen
    for half in (pen, pen.at(0, mirror=True)):
        for colour, width in ((INK, 14), (DARK_GOLD, 9)):
            half.line(path("M44,-114 C88,-124 82,-70 30,-64"), colour, width)
    bowl = path(
        "M-50,-128 L50,-128 C52,-80 34,-56 9,-50 Q6,-30 24,-20 L-24,-20 Q-6,-30 -9,-50 "
        "C-34,-56 -52,-80 -50,-128"
    )
    pen.fill(GOLD, bowl, rim=2.5)
    pen.fill_within(bowl, DARK_GOLD, path("M34,-130 C36,-80 20,-56 2,-48 L10,-18 60,-18 60,-130"))
    pen.fill(SUN, box(-55, -136, 55, -124, 6), rim=2.5)
    pen.fill(SUN, -92j + star(5, 9, 21))
    pen.fill(DARK_BRICK, box(-38, -20, 38, -2, 4), rim=2.5)
    return sketch.sprite()
