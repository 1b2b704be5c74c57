"""What to call a player where there is little room, or no name to show."""

import unicodedata
from itertools import dropwhile

from bot.i18n import _


def shorten(name: str, width: int) -> str:
    """Cut a name to `width` characters, in the middle, as the end may be what tells two players apart."""
    if len(name) <= width:
        return name
    tail = width // 3
    # An accent or vowel sign goes with the letter that it belonged to.
    end = "".join(dropwhile(lambda c: unicodedata.category(c)[0] == "M", name[len(name) - tail :]))
    return f"{name[: width - tail - 1].rstrip()}…{end.lstrip()}"


def seat_label(seat: int) -> str:
    """Stands for a name that can't be shown. `seat` counts from 0, and the label from 1."""
    # Translators: in place of a player's name. A tile has room for about 7 letters.
    return _("Seat {number}", number=seat + 1)
