"""Which seat somebody means: by name, by number or by mention."""

from bot.engine.errors import Refused
from bot.engine.table import Table
from cogs.names import clean


def handle(table: Table, seat: int) -> str:
    """For menus and autocomplete: it means this player even if the lobby's seats shift."""
    user = table.seats[seat].user
    return f"<@{user}>" if user else table.names[seat]


def find_seat(table: Table, typed: str) -> int:
    seats = range(len(table.seats))
    if exact := [seat for seat in seats if typed.strip() == handle(table, seat)]:
        return exact[0]
    wanted = _plain(typed)
    names = [_plain(name) for name in table.names]
    found = [seat for seat in seats if wanted in (names[seat], str(seat + 1))]
    found = found or [seat for seat in seats if wanted and names[seat].startswith(wanted)]
    if len(found) == 1:
        return found[0]
    problem = "That could mean more than one player" if found else "Nobody at this table has that name"
    raise Refused(f"{problem}: pick from the list, or give a seat number from 1 to {len(seats)}.")


def _plain(text: str) -> str:
    return clean(text).casefold().strip("\"'“”‘’ ").removeprefix("@").removeprefix("#")
