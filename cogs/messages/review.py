"""A player's costliest turns."""

from collections.abc import Sequence

from bot.engine.table.state import TableView
from bot.i18n import _, number
from bot.players.review import Regret
from bot.words.advice import action, reason
from cogs.messages import words
from cogs.names import fitted, names_of
from cogs.transport.message import Message


def review(table: TableView, regrets: Sequence[Regret]) -> Message:
    def text(names: Sequence[str]) -> str:
        turns = (
            _(
                "**Leg {leg}, your turn {turn}: cost about {cost} coins.**"
                " You chose: {played}. Better: {better}.",
                leg=regret.leg,
                turn=regret.turn,
                cost=number(regret.cost, 1),
                played=action(regret.played, names),
                better=action(regret.better, names),
            )
            + f"\n-# {reason(regret.reason)}"
            for regret in regrets
        )
        return words.lines(
            "### " + _("Your costliest turns"),
            *turns,
            "-# " + _("Judged only on what you could know at the time."),
        )

    if not regrets:
        return Message(_("No turn of yours cost you anything to speak of. Well played!"))
    return Message(fitted(text, names_of(table)))
