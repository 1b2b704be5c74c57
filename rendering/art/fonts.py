"""Which font draws which characters. Rubik comes first, and Noto Sans has the other scripts."""

import json
import unicodedata
from bisect import bisect
from functools import cache, lru_cache
from itertools import takewhile
from pathlib import Path

from PIL import ImageFont, features

MEDIUM, BOLD, HEAVY = 500, 700, 800

FOLDER = Path(__file__).parent.parent / "fonts"
_MAIN = "Rubik.ttf"
_SHAPED_SCRIPTS = range(0x0900, 0x10A0), range(0x1780, 0x1800)
"""Devanagari to Myanmar, Thai among them, and Khmer."""


@lru_cache(maxsize=64)
def font(file: str, size: int, weight: int) -> ImageFont.FreeTypeFont:
    """A font at this size and weight. The fallbacks are all bold, whatever the weight."""
    face = ImageFont.truetype(FOLDER / file, size)
    if file == _MAIN:
        face.set_variation_by_axes([weight])
    return face


@cache
def can_shape() -> bool:
    """Whether Pillow can join letters and write right to left, for which it needs the FriBiDi library."""
    return bool(features.check("raqm"))


def has_glyph(character: str) -> bool:
    """Whether a character can be drawn properly. This opens no font."""
    shaped = _right_to_left(character) or any(ord(character) in script for script in _SHAPED_SCRIPTS)
    return (can_shape() or not shaped) and any(_covers(file, character) for file in _coverage())


@lru_cache(maxsize=2048)
def by_font(text: str) -> tuple[tuple[str, str], ...]:
    """The text in pieces from left to right, each with its font's file.

    Each piece takes the font that gets furthest, so a name with one rare letter is still set in one font.
    """
    pieces, rest = [], text
    while rest:
        reach = {file: _reach(file, rest) for file in _coverage()}
        file = max(reach, key=reach.__getitem__)
        length = reach[file] or 1
        pieces.append((rest[:length], file))
        rest = rest[length:]
    backwards = _right_to_left(next(filter(str.isalpha, text), "a"))
    return tuple(reversed(pieces) if backwards else pieces)


def _right_to_left(character: str) -> bool:
    return unicodedata.bidirectional(character) in ("R", "AL")


def _reach(file: str, text: str) -> int:
    return len(list(takewhile(lambda character: _covers(file, character), text)))


def _covers(file: str, character: str) -> bool:
    return bisect(_coverage()[file], ord(character)) % 2 == 1


@cache
def _coverage() -> dict[str, list[int]]:
    """For each font in order of preference, the code points at which its ranges start and stop."""
    coverage: dict[str, list[int]] = json.loads((FOLDER / "coverage.json").read_bytes())
    return coverage
