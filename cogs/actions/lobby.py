"""Filling a table's seats, and starting it."""

from bot.engine.refusals import Reason, Refused
from bot.engine.table import lobby, seats
from bot.i18n import _
from bot.players.levels import Level
from cogs.messages import words
from cogs.messages.lobby import offer_computers
from cogs.transport.context import Context


async def join(ctx: Context) -> None:
    table = await ctx.update(lambda t: seats.join(t, ctx.person))
    if table.seat_of(ctx.user) is None:
        await ctx.reply(
            _("I’ve asked the host to give you a computer’s seat. `/camel leave` withdraws that.")
        )
    else:
        await ctx.confirm(
            _("The seat is yours, and you make its moves.") if table.game else _("You have a seat.")
        )


async def leave(ctx: Context) -> None:
    table = await ctx.update(lambda t: seats.leave(t, ctx.user))
    if not table.game:
        await ctx.confirm(_("You have left."))
    elif table.seat_of(ctx.user) is None:
        await ctx.confirm(_("Your request for a seat is withdrawn."))
    else:
        await ctx.confirm(_("A stand-in plays your seat. `/camel join` takes it back."))


async def add_computer(ctx: Context, level: Level) -> None:
    await ctx.update(lambda t: lobby.add_computer(t, ctx.user, level))
    await ctx.confirm(_("A computer has a seat. Its level: {level}.", level=words.level_name(level)))


async def remove_computer(ctx: Context) -> None:
    await ctx.update(lambda t: lobby.remove_computer(t, ctx.user))
    await ctx.confirm(_("The computer has left."))


async def allow_odds(ctx: Context, on: bool) -> None:
    await ctx.update(lambda t: lobby.set_odds(t, ctx.user, on))
    await ctx.confirm(
        _("Odds and hints are on for this game, so it won’t be rated.")
        if on
        else _("Odds and hints are off for this game.")
    )


async def start(ctx: Context, fill_with: Level | None = None) -> None:
    try:
        await ctx.update(ctx.engine.starting(ctx.user, fill_with))
    except Refused as refusal:
        if refusal.reason is not Reason.TOO_FEW:
            raise
        await ctx.reply(offer_computers(await ctx.find_game(), refusal.values["missing"]))
    else:
        await ctx.confirm_move(_("The race is on!"))
