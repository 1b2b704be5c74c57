"""Which seat somebody means: by name, by number, by mention, or by a pick from a list."""

import re
from typing import NamedTuple

from bot.engine.delivery.state import TableView
from bot.engine.refusals import Refused
from bot.i18n import _
from cogs.ui.names import clean, names_of


class Match(NamedTuple):
    """A seat, and whether it was named in full or only by the start of its name."""

    seat: int
    whole: bool


def handle(table: TableView, seat: int) -> str:
    """A value for menus and autocomplete that means this player even if the lobby's seats shift."""
    user = table.seats[seat].user
    return f"<@{user}>" if user else names_of(table)[seat]


def label(table: TableView, seat: int) -> str:
    """A player as autocomplete shows them. After a paste or an edit, Discord sends this for the handle."""
    return f"{seat + 1}. {names_of(table)[seat]}"


def find_seat(table: TableView, typed: str) -> Match:
    seats = range(len(table.seats))
    if exact := [seat for seat in seats if typed.strip() in (handle(table, seat), label(table, seat))]:
        return Match(exact[0], whole=True)
    wanted, names = _plain(typed), [_plain(name) for name in names_of(table)]
    whole = [seat for seat in seats if wanted in (names[seat], str(seat + 1))]
    whole = whole or [seat for seat in seats if re.sub(r"^\d\. ", "", wanted) == names[seat]]
    found = whole or [seat for seat in seats if wanted and names[seat].startswith(wanted)]
    if len(found) == 1:
        return Match(found[0], bool(whole))
    problem = (
        _("That could mean more than one player.") if found else _("Nobody at this table has that name.")
    )
    way_out = _("Pick from the list, or give a seat number from 1 to {last}.", last=len(seats))
    raise Refused(f"{problem} {way_out}")


def _plain(text: str) -> str:
    return clean(text).casefold().strip("\"'“”‘’ ").removeprefix("@").removeprefix("#")
