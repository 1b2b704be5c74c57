"""The chances, and the best few actions."""

from collections.abc import Sequence

from rich.cells import cell_len

from bot.game.state import View
from bot.i18n import _, number, percent, pgettext, signed
from bot.players.hints import Advice, Outlook
from bot.wording.advice import action, reason
from bot.wording.pieces import camel_name, ordinal
from cogs.transport.message import Message
from cogs.ui import fmt
from cogs.ui.names import escaped


def odds(view: View, found: Outlook, names: Sequence[str], *, too_early: bool) -> Message:
    best = [f"`{place}` {_hint(hint, names)}" for place, hint in enumerate(found.advice, 1)]
    method = _(
        "The first three columns are for this leg, and are exact. Ticket is what the top one pays on average."
        " The last two are for the whole race, from {races} sampled races.",
        races=number(found.race.races),
    )
    heading = "### " + _("Your best moves") if best else _("Hints come on your turn.") if too_early else None
    return Message(fmt.lines(heading, *best, "```", *_table(view, found), "```", f"-# {method}"))


def _hint(hint: Advice, names: Sequence[str]) -> str:
    # Translators: {action} is a label such as "Take a Red ticket", and {reason} is a sentence.
    return _("**{action}.** {reason}", action=action(hint.choice, escaped(names)), reason=reason(hint))


def _table(view: View, found: Outlook) -> list[str]:
    # Translators: column headings of 4 to 6 letters. A phone wraps a table of over 34 columns.
    headings = [pgettext("column", "Ticket"), pgettext("column", "Win"), pgettext("column", "Last")]
    rows = [["", ordinal(1), ordinal(2), *headings]]
    for camel in found.leg.favourites:
        first, second = found.leg.places[camel][:2]
        ticket = None if view.copying else view.top_ticket(camel)
        worth = signed(found.leg.worth(ticket), 1) if ticket else "–"
        race = found.race.winner[camel], found.race.loser[camel]
        rows.append([camel_name(camel), _chance(first), _chance(second), worth, *map(_chance, race)])
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    return [
        name + "".join(_gap(cell, width + 1) + cell for cell, width in zip(cells, widths[1:], strict=True))
        for name, *cells in ([row[0] + _gap(row[0], widths[0]), *row[1:]] for row in rows)
    ]


def _chance(chance: float) -> str:
    """A percentage without the space that some languages put before the sign, to fit a phone."""
    return "".join(percent(chance).split())


def _gap(cell: str, width: int) -> str:
    """Japanese characters are two columns wide."""
    return " " * (width - cell_len(cell))
