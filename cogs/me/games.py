"""A person's open games, on every server."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from bot.engine.delivery.state import TableView
from bot.engine.table.seat import Presence
from bot.i18n import _
from cogs.transport.message import Message
from cogs.ui import fmt
from cogs.ui.context import Context
from cogs.ui.names import escape, names_of


class OpenGame(NamedTuple):
    """A table that a person sits at, with its deadline in Unix time."""

    table: TableView
    deadline: float | None


def _listed(user: int, found: Sequence[OpenGame]) -> Message:
    if not found:
        return Message(_("You have no open game. `/camel new` opens one in a server’s channel."))
    ordered = sorted(
        found, key=lambda g: (g.table.seat_of(user) not in g.table.awaited, g.deadline or math.inf)
    )
    rows = [f"{fmt.link_to(g.table.place, g.table.posted.board)} {_state(user, g)}" for g in ordered]
    return Message(fmt.list_of_games("### " + _("Your games"), rows))


def _state(user: int, game: OpenGame) -> str:
    table, seat = game.table, game.table.seat_of(user)
    assert seat is not None
    if not table.game:
        return _("In the lobby.")
    if table.halted_since is not None:
        return _("The game is paused.")
    when = (
        _("Time is up {when}.", when=fmt.timestamp(game.deadline))
        if game.deadline and table.awaited
        else None
    )
    if seat in table.awaited:
        return fmt.sentences(_("**Your turn!**"), when)
    whose = _("It is {name}’s turn.", name=escape(names_of(table)[table.game.awaited[0]]))
    return fmt.sentences(whose, when, None if table.seats[seat].playing else _("A stand-in plays your seat."))


async def games(ctx: Context) -> None:
    found = [
        OpenGame(table, None if table.timers.deadline is None else ctx.engine.to_unix(table.timers.deadline))
        for table in await ctx.engine.people.open_tables(ctx.user)
        if any(seat.user == ctx.user and seat.presence is not Presence.REMOVED for seat in table.seats)
    ]
    await ctx.reply(_listed(ctx.user, found))
