"""Who is to move, and by when: the foot of the board, and the line under it that pings them."""

from collections.abc import Collection

from bot.engine.delivery.state import TableView
from bot.game.track import line_crossed
from bot.i18n import _, ngettext
from cogs.transport.message import Message
from cogs.ui import fmt


def call(table: TableView, deadline: float | None) -> Message:
    pings = fmt.to_ping([table.seats[seat] for seat in table.called])
    return Message(whose_move(table, deadline, pings), pings=pings)


def whose_move(table: TableView, deadline: float | None, pings: Collection[int] | None = None) -> str:
    view, who = table.view(), fmt.addressed([table.seats[seat] for seat in table.awaited], pings or ())
    when = fmt.timestamp(deadline) if deadline else None
    if view.copying:
        if line_crossed(view.stacks):
            what = ngettext(
                "**The race is over: choose a reward** from your partner.",
                "**The race is over: choose a reward** from your partners.",
                len(table.awaited),
            )
        else:
            what = ngettext(
                "**Leg {leg} is over: choose a reward** from your partner.",
                "**Leg {leg} is over: choose a reward** from your partners.",
                len(table.awaited),
                leg=view.leg,
            )
        # Translators: {when} is shown by Discord as, for example, "in 2 minutes".
        return fmt.sentences(who, what, when and _("The best is taken {when}.", when=when))
    if table.timers.reminded:
        # Translators: {when} is shown by Discord as, for example, "in 2 minutes".
        late = when and _("A stand-in moves for you {when}.", when=when)
        return fmt.sentences("⏰", who, _("**Still your turn!**"), late)
    if pings is None:  # On the board, where a second line would push the coins off a phone.
        return fmt.sentences(who, _("**Your turn!**"), when and f"⏳ {when}")
    # Translators: {when} is shown by Discord as, for example, "in 2 minutes".
    return fmt.sentences(who, _("**Your turn!**"), when and _("Time is up {when}.", when=when))
