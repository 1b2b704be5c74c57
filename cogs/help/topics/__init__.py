"""The pages of `/help`. To add one, write a function that returns a `Topic`, and list it here.

The keywords and questions that lead to it go in `cogs/help/vocabulary/`.
"""

from collections.abc import Sequence

from bot.i18n import cache_by_language
from cogs.help.topics import club, crowd, cups, learning, rules, table
from cogs.help.topics.topic import Example, Topic

__all__ = ["Example", "Topic", "topics"]

_PAGES = (
    rules.start,
    rules.stacking,
    rules.rolling,
    rules.tickets,
    rules.legs,
    rules.tiles,
    rules.crazy,
    rules.bets,
    rules.partners,
    rules.finish,
    rules.backwards,
    rules.tips,
    table.marks,
    table.clock,
    table.hosting,
    table.computers,
    table.ratings,
    club.club,
    cups.cups,
    crowd.crowd,
    learning.learning,
    table.me,
    table.commands,
    rules.rulings,
    table.privacy,
)
"""In the order of the menu, which holds 25."""


@cache_by_language
def topics() -> Sequence[Topic]:
    return tuple(page() for page in _PAGES)
