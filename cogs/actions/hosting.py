"""Running a table: its menu, pace, breaks, who sits at it, and ending it."""

from bot.engine.limits import Pace
from bot.engine.refusals import Reason, Refused
from bot.engine.table import hosting, seats
from bot.engine.table.state import Table
from bot.i18n import _
from cogs.messages import hosting as messages
from cogs.messages import words
from cogs.names import escape, names_of
from cogs.seating import find_seat
from cogs.transport.context import Context


async def menu(ctx: Context) -> None:
    table = await ctx.look()
    table.require_open()
    await ctx.reply(messages.table_menu(table, ctx.user, moderator=ctx.moderator))


async def pace(ctx: Context, chosen: Pace) -> None:
    await ctx.update(lambda t: hosting.set_pace(t, ctx.user, chosen))
    await ctx.confirm(
        _("The pace is now {name}: {clock}.", name=words.pace_name(chosen), clock=words.turn_time(chosen))
    )


async def pause(ctx: Context) -> None:
    await ctx.update(lambda t: hosting.pause(t, ctx.user))
    await ctx.confirm(_("The game is paused, and no clock is running."))


async def resume(ctx: Context) -> None:
    await ctx.update(lambda t: hosting.resume(t, ctx.user), to_play=True)
    await ctx.confirm(_("The game is running."))


async def kick_check(ctx: Context, player: str) -> None:
    """Ask first, unless the player's whole name or seat number was typed."""
    table = await ctx.look()
    table.require_open()
    seat, whole = find_seat(table, player)
    # Tried here, so that nobody confirms only to be refused.
    hosting.kick(table, ctx.user, seat, moderator=ctx.moderator)
    if whole and not ctx.interaction.message:
        await kick(ctx, player)
    else:
        await ctx.reply(messages.kick_check(table, seat))


async def kick(ctx: Context, player: str) -> None:
    name = ""

    def remove(table: Table) -> Table:
        nonlocal name
        table.require_open()
        seat = find_seat(table.seen_by(), player).seat
        name = escape(names_of(table.seen_by())[seat])
        return hosting.kick(table, ctx.user, seat, moderator=ctx.moderator)

    if (await ctx.update(remove)).game:
        await ctx.confirm(_("{name} is out, and a stand-in plays the seat.", name=name))
    else:
        await ctx.confirm(_("{name} is out of this lobby.", name=name))


async def admit(ctx: Context, user: int, seat: int | None = None) -> None:
    try:
        await ctx.update(lambda t: seats.answer_request(t, ctx.user, user, seat))
    except Refused as refusal:
        if refusal.reason is Reason.REQUEST_CLOSED:
            ctx.remove_tapped()
        raise
    ctx.remove_tapped()


async def end_check(ctx: Context) -> None:
    table = await ctx.look()
    # Tried here, so that nobody confirms only to be refused.
    after = hosting.end(table, ctx.user, moderator=ctx.moderator)
    await ctx.reply(messages.end_check(table, outright=not after.is_open))


async def end(ctx: Context) -> None:
    table = await ctx.update(lambda t: hosting.end(t, ctx.user, moderator=ctx.moderator))
    if table.is_open:
        missing = hosting.votes_missing(table)
        await ctx.confirm(
            _("Your vote is in. Votes still needed to end this game: {missing}.", missing=missing)
        )
    else:
        await ctx.reply(_("The game is ended, and the channel is free."))


async def cancel(ctx: Context) -> None:
    await ctx.reply(_("Nothing was changed."))
