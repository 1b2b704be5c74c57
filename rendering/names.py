"""Players' names, made fit to draw."""

import re
import unicodedata
from bisect import bisect
from collections.abc import Callable, Sequence
from functools import lru_cache

from bot.wording.names import seat_label, shorten
from rendering.art.fonts import BOLD, has_glyph
from rendering.art.pen import text_width

_LONGEST = 100
_MISSING_LETTER = "□"
_BLANK_LETTERS = re.compile("[\u115f\u1160\u3164\uffa0]")
_PILED_ACCENTS = re.compile("[\u0300-\u036f\u0483-\u0489\u1ab0-\u1aff\u1dc0-\u1dff]{2,}")
_JOINERS = "\u200c\u200d"


def can_draw(name: str) -> bool:
    """Whether pictures show this name. If not, they show the seat's label. This opens no font."""
    return bool(_drawable(name))


def short_names(
    names: Sequence[str], room: int, size: int, weight: int = BOLD, label: Callable[[int], str] = seat_label
) -> list[str]:
    """What to call each seat in `room` pixels. Names that would look alike get their seat's number."""
    short = [short_name(name, room, size, weight) for name in names]
    for seat in [seat for seat, name in enumerate(short) if name and short.count(name) > 1]:
        short[seat] = short_name(names[seat], room, size, weight, f" {seat + 1}")
    return [name or label(seat) for seat, name in enumerate(short)]


@lru_cache(maxsize=8192)
def short_name(name: str, room: int, size: int, weight: int = BOLD, suffix: str = "") -> str:
    """As much of a name as fits, or nothing if it can't be drawn. To stay whole, it may shrink a little."""
    name = _drawable(name)
    if text_width(name + suffix, round(size * 0.9), weight) <= room:
        return name + suffix
    widths = range(2, len(name))
    fitting = bisect(
        widths, float(room), key=lambda width: text_width(shorten(name, width) + suffix, size, weight)
    )
    return shorten(name, 1 + fitting) + suffix


@lru_cache(maxsize=8192)
def _drawable(name: str) -> str:
    """The name without its emoji and ornaments, or nothing unless the fonts have most of its letters."""
    name = unicodedata.normalize("NFC", _BLANK_LETTERS.sub(" ", name[:_LONGEST]))
    # Ornamental letters, such as mathematical italics, give way to their plain forms.
    name = "".join(c if has_glyph(c) else unicodedata.normalize("NFKC", c) for c in name)
    name = _PILED_ACCENTS.sub("", unicodedata.normalize("NFC", name))
    letters = [has_glyph(c) for c in name if c.isalnum()]
    if 2 * sum(letters) <= len(letters):
        return ""
    words = "".join(map(_shown, name)).split()
    return " ".join(filter(None, (word.strip(_JOINERS) for word in words)))


def _shown(character: str) -> str:
    if character.isspace() or character in _JOINERS:
        return character
    if character.isprintable() and has_glyph(character):
        return character
    return _MISSING_LETTER if character.isalnum() else ""
