"""People's names as plain text: they never ping, format or link, and always fit."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Protocol

import discord

from bot.engine.delivery.state import TableView
from bot.engine.table.seat import told_apart
from bot.i18n import _
from bot.wording.names import shorten

MESSAGE_LIMIT = 2000
NAME_WIDTHS = (40, 20, 12, 6)

_remembered = lru_cache(256)  # A board names each player many times.

_JOINERS = "\u200c\u200d"  # Invisible, but emoji and several scripts need them.
_BLANKS = re.compile("[\u115f\u1160\u2800\u3164\uffa0\ufffc\U0001d159]")  # Letters and signs with no ink.
_MARKUP = re.compile(r"[\\*_~`|<>\[\]()#:.@+\-]")


def as_meant(typed: str) -> str:
    """Typed text without what doesn't change its meaning: case, width, extra spaces and quotes around it."""
    text = unicodedata.normalize("NFKC", typed).casefold()
    return " ".join(text.split()).strip("\ufeff\"'`“”„‘’«»「」 ")


@_remembered
def clean(name: str) -> str:
    """A name without line breaks or marks that reorder the text round it. Empty if nothing is visible."""
    spaced = " ".join(_BLANKS.sub(" ", name).split())
    kept = "".join(c for c in spaced if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return kept.strip() if any(unicodedata.category(c)[0] not in "CMZ" for c in kept) else ""


def readable_name(user: discord.abc.User) -> str:
    return clean(user.display_name) or clean(user.name) or _("Player")


def names_of(table: TableView, at_move: int | None = None) -> list[str]:
    """What each seat is called now, or was when a move was made."""
    names = [
        _("Former player") if seat.forgotten else clean(seat.name) or _("Player") for seat in table.seats
    ]
    for number, seat in enumerate(table.seats):
        if seat.predecessor and at_move is not None and at_move <= seat.predecessor.until_move:
            names[number] = seat.predecessor.name
    return told_apart(names)


class Named(Protocol):
    """Someone who is listed by name, and has no seat number."""

    @property
    def user(self) -> int: ...
    @property
    def name(self) -> str: ...


def names_in(people: Sequence[Named], beside: Sequence[str] = ()) -> list[str]:
    """The end of a person's id tells them from namesakes, here or `beside` them, and never changes."""
    names = [clean(person.name) or _("Player") for person in people]
    tags = [str(person.user)[-4:] for person in people]
    return told_apart([*names, *beside], [*tags, *range(len(beside))])[: len(names)]


@_remembered
def escape(name: str) -> str:
    # A backslash stops formatting, but mentions are read from the raw text: those need breaking up.
    text = _MARKUP.sub(r"\\\g<0>", name).replace("@", "@\u200b")
    if any(unicodedata.bidirectional(c) in ("R", "AL", "AN") for c in name):
        return f"\u2068{text}\u2069"  # Isolated, or the numbers beside it would change places.
    return text


def fits(text: str) -> bool:
    return len(text.encode("utf-16-le")) // 2 <= MESSAGE_LIMIT


def escaped(names: Sequence[str], width: int = NAME_WIDTHS[0]) -> list[str]:
    return [escape(shorten(name, width)) for name in names]


def fitted(write: Callable[[Sequence[str]], str], names: Sequence[str]) -> str:
    """A message written with escaped names, as long as Discord has room for."""
    for width in NAME_WIDTHS:
        if fits(text := write(escaped(names, width))):
            return text
    return write([f"P{number}" for number in range(1, len(names) + 1)])
