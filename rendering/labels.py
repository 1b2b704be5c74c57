"""Words as sprites, and players' names made fit to draw."""

import unicodedata
from bisect import bisect
from collections.abc import Sequence
from functools import lru_cache

from PIL import ImageFont

from rendering.palette import Colour
from rendering.pen import BOLD, SMALLEST_TEXT, font, text_width
from rendering.sprites import Sketch, Sprite

_LONGEST_NAME = 64
_NO_SUCH_CHARACTER = "\uffff"


def words(text: str, size: int, colour: Colour, weight: int = BOLD, align: str = "m") -> Sprite:
    width = round(text_width(text, size, weight))
    left = -{"l": 0, "m": width // 2, "r": width}[align]
    sketch = Sketch(left - 6, -size, left + width + 6, size)
    sketch.pen.text(0, text, size, colour, weight, align)
    return sketch.sprite()


label = lru_cache(maxsize=1024)(words)
"""For the few words that come up on move after move."""


def short_names(names: Sequence[str], width: int, size: int, weight: int = BOLD) -> list[str]:
    """What to call each seat in so many pixels. Names that would look alike get their seat's number."""
    short = [_shorten(name[:_LONGEST_NAME], width, size, weight) for name in names]
    for seat in [seat for seat, name in enumerate(short) if name and short.count(name) > 1]:
        number = f" {seat + 1}"
        short[seat] = _shorten(short[seat], width - text_width(number, size, weight), size, weight) + number
    return [name or f"Seat {seat}" for seat, name in enumerate(short, 1)]


@lru_cache(maxsize=8192)
def _shorten(name: str, width: float, size: int, weight: int) -> str:
    name = _legible(name)
    if text_width(name, size, weight) <= width:
        return name
    kept = bisect(range(1, len(name)), width, key=lambda count: text_width(name[:count] + "…", size, weight))
    return name[:kept].rstrip() + "…"


def _legible(name: str) -> str:
    """The name less its emoji and other trimmings, or nothing if the font lacks one of its letters."""
    name = " ".join(unicodedata.normalize("NFKC", name).split())
    if any(character.isalnum() and not _in_font(character) for character in name):
        return ""
    kept = "".join(c for c in name if c == " " or (unicodedata.category(c)[0] in "LNPS" and _in_font(c)))
    return " ".join(kept.split()) if any(map(str.isalnum, kept)) else ""


@lru_cache(maxsize=2048)
def _in_font(character: str) -> bool:
    rubik = font(SMALLEST_TEXT, BOLD)
    if unicodedata.bidirectional(character) in ("R", "AL") and rubik.layout_engine != ImageFont.Layout.RAQM:
        return False  # Without Raqm, Pillow would write it backwards.
    shape = rubik.getbbox(character), rubik.getlength(character)
    return shape != (rubik.getbbox(_NO_SUCH_CHARACTER), rubik.getlength(_NO_SUCH_CHARACTER))
