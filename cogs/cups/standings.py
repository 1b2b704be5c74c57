"""A cup's standings in words, and the private pages that have all of them."""

from collections.abc import Sequence
from math import ceil

from bot.cups.standings import CupStanding, standings
from bot.cups.state import Cup, EntryStatus
from bot.engine.table.seat import told_apart
from bot.i18n import _
from cogs.transport.message import Message
from cogs.ui import fmt
from cogs.ui.buttons import NO_GAME, Verb, button
from cogs.ui.names import clean, escape, fitted

HEADING = "## 🏆"
PAGE = 20


def names(cup: Cup, numbers: Sequence[int]) -> list[str]:
    """Namesakes are told apart by their entry numbers, which stay the same all night."""
    plain = [
        (clean(entrant.name) or _("Player")) if entrant.user else _("Former player")
        for entrant in cup.entrants.values()
    ]
    shown = dict(zip(cup.entrants, told_apart(plain, list(cup.entrants)), strict=True))
    return [shown[number] for number in numbers]


def title(cup: Cup) -> str:
    return f"{HEADING} {escape(cup.plan.name)}"


def has_results(cup: Cup) -> bool:
    return any(heat.scores for heats in cup.rounds for heat in heats)


def row(cup: Cup, line: CupStanding, name: str) -> str:
    racing = " 🐪" if cup.is_racing(line.entrant) else ""
    mark = racing if cup.entrants[line.entrant].status is EntryStatus.IN else " 🚪"
    return fmt.dotted(f"`{line.place:>2}` {name}{mark}", f"**{line.points}**", f"🪙 {line.coins}")


def legend(cup: Cup, lines: Sequence[CupStanding]) -> str:
    gone = any(cup.entrants[line.entrant].status is not EntryStatus.IN for line in lines)
    racing = any(cup.is_racing(line.entrant) for line in lines)
    return "-# " + fmt.sentences(
        _("Points are in bold. Coins break ties."),
        _("🐪: still racing in this round.") if racing else None,
        _("🚪: left the cup, or was dropped.") if gone else None,
    )


def page(cup: Cup, user: int, number: int | None) -> Message:
    """A page of the standings, by default this person's. Before any result, it lists the entrants."""
    lines, ranked = standings(cup), has_results(cup)
    own = next((line for line in lines if line.entrant == cup.number_of(user)), None)
    pages = max(1, ceil(len(lines) / PAGE))
    number = max(1, min(number or (lines.index(own) // PAGE + 1 if own else 1), pages))
    shown = lines[(number - 1) * PAGE : number * PAGE]

    def text(escaped: Sequence[str]) -> str:
        marked = (f"__{name}__" if line == own else name for line, name in zip(shown, escaped, strict=True))
        rows = (row(cup, line, name) if ranked else name for line, name in zip(shown, marked, strict=True))
        return fmt.lines(
            title(cup),
            *rows,
            None if lines else _("Nobody has joined yet."),
            legend(cup, shown) if ranked else None,
            _("You are in place **{place}** with {points}.", place=own.place, points=fmt.points(own.points))
            if own and ranked
            else None,
            "-# " + _("Page {page} of {pages}", page=number, pages=pages) if pages > 1 else None,
        )

    turn = [
        button(_("Previous"), Verb.CUP_STANDINGS, NO_GAME, cup.id, number - 1, disabled=number == 1),
        button(_("Next"), Verb.CUP_STANDINGS, NO_GAME, cup.id, number + 1, disabled=number == pages),
    ]
    mine = [button(_("My table"), Verb.CUP_TABLE, NO_GAME, cup.id)] if cup.is_open and cup.rounds else []
    return Message(
        fitted(text, names(cup, [line.entrant for line in shown])), [turn if pages > 1 else [], mine]
    )
