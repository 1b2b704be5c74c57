"""A person's open games, on every server."""

import math

from bot.engine.delivery.state import TableView
from bot.engine.table.seat import Presence
from bot.i18n import _
from bot.scheduling.clock import Clock
from cogs.ui import fmt
from cogs.ui.context import Context
from cogs.ui.names import escape, names_of


async def games(ctx: Context) -> None:
    tables = await ctx.engine.people.open_tables(ctx.user)
    tables.sort(
        key=lambda table: (table.seat_of(ctx.user) not in table.awaited, table.timers.deadline or math.inf)
    )
    rows = [
        f"{fmt.link_to(table.place, table.posted.board)} {_state(table, number, ctx.engine.clock)}"
        for table in tables
        for number, seat in enumerate(table.seats)
        if seat.user == ctx.user and seat.presence is not Presence.REMOVED
    ]
    nothing = _("You have no open game. `/camel new` opens one in a server’s channel.")
    await ctx.reply(fmt.list_of_games("### " + _("Your games"), rows) if rows else nothing)


def _state(table: TableView, seat: int, clock: Clock) -> str:
    if not table.game:
        return _("In the lobby.")
    if table.halted_since is not None:
        return _("The game is paused.")
    when = None
    if table.awaited and table.timers.deadline:
        when = _("Time is up {when}.", when=fmt.timestamp(clock.to_unix(table.timers.deadline)))
    if seat in table.awaited:
        return fmt.sentences(_("**Your turn!**"), when)
    whose = _("It is {name}’s turn.", name=escape(names_of(table)[table.game.awaited[0]]))
    return fmt.sentences(whose, when, None if table.seats[seat].playing else _("A stand-in plays your seat."))
