"""People's names as plain text: they never ping, format or link, and always fit."""

import re
import unicodedata
from collections.abc import Callable, Sequence

MESSAGE_LIMIT = 2000

_JOINERS = "\u200c\u200d"  # Invisible, but emoji and several scripts need them.
_MARKUP = re.compile(r"[\\*_~`|<>\[\]()#:.@+\-]")


def clean(name: str) -> str:
    """Without line breaks or the invisible marks that reorder the text around them."""
    kept = (
        c
        for c in " ".join(name.split())
        if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs")
    )
    return "".join(kept).strip() or "Player"


def escape(name: str) -> str:
    # A backslash stops formatting, but mentions are read from the raw text: those need breaking up.
    text = _MARKUP.sub(r"\\\g<0>", name).replace("@", "@\u200b")
    if any(unicodedata.bidirectional(c) in ("R", "AL", "AN") for c in name):
        return f"\u2068{text}\u2069"  # Isolated, or the numbers beside it would change places.
    return text


def shorten(name: str, width: int) -> str:
    """From the middle, as the end may be what tells two players apart."""
    tail = width // 3
    return name if len(name) <= width else f"{name[: width - tail - 1]}…{name[-tail:]}"


def fitted(write: Callable[[Sequence[str]], str], names: Sequence[str]) -> str:
    """A message written with escaped names, as long as Discord has room for."""
    for width in (40, 20, 12, 6):
        text = write([escape(shorten(name, width)) for name in names])
        if len(text.encode("utf-16-le")) // 2 <= MESSAGE_LIMIT:
            return text
    return write([f"P{number}" for number in range(1, len(names) + 1)])
