"""Running a table: its menu, pace, breaks, who sits at it, and ending it."""

from functools import partial

from discord import ButtonStyle, SelectOption

from bot.engine.delivery.state import TableView
from bot.engine.engine import deciding
from bot.engine.limits import Pace
from bot.engine.refusals import Reason, Refused
from bot.engine.table import hosting, seats
from bot.engine.table.seat import Presence
from bot.engine.table.state import Change, Phase
from bot.i18n import _, pgettext
from cogs.table.board import small_print
from cogs.transport.message import Item, Message
from cogs.ui import fmt
from cogs.ui.buttons import Verb, button, cancel, menu
from cogs.ui.context import Context
from cogs.ui.names import escape, names_of
from cogs.ui.seating import find_seat, handle


async def more(ctx: Context) -> None:
    table = await ctx.look()
    table.require_open()
    await ctx.reply(_menu(table, ctx.user, moderator=ctx.moderator))


async def pace(ctx: Context, chosen: Pace) -> None:
    await ctx.update(hosting.set_pace, ctx.user, chosen)
    await ctx.confirm(
        _("The pace is now {name}: {clock}.", name=fmt.pace_name(chosen), clock=fmt.turn_time(chosen))
    )


async def pause(ctx: Context) -> None:
    await ctx.update(hosting.pause, ctx.user)
    await ctx.confirm(_("The game is paused, and no clock is running."))


async def resume(ctx: Context) -> None:
    await ctx.play(partial(hosting.resume, user=ctx.user))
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
        await ctx.reply(_kick_question(table, seat))


async def kick(ctx: Context, player: str) -> None:
    def removal(table: TableView) -> Change:
        return partial(
            hosting.kick, user=ctx.user, number=find_seat(table, player).seat, moderator=ctx.moderator
        )

    before = await ctx.find_table()
    before.require_open()
    name = escape(names_of(before)[find_seat(before, player).seat])
    if (await ctx.update(deciding(removal))).game:
        await ctx.confirm(_("{name} is out, and a stand-in plays the seat.", name=name))
    else:
        await ctx.confirm(_("{name} is out of this lobby.", name=name))


async def admit(ctx: Context, user: int, seat: int | None = None) -> None:
    try:
        await ctx.update(seats.answer_request, ctx.user, user, seat)
    except Refused as refusal:
        if refusal.reason is Reason.REQUEST_CLOSED:
            ctx.remove_tapped()
        raise
    ctx.remove_tapped()


async def end_check(ctx: Context) -> None:
    table = await ctx.look()
    # Tried here, so that nobody confirms only to be refused.
    after = hosting.end(table, ctx.user, moderator=ctx.moderator)
    await ctx.reply(_end_question(table, outright=not after.is_open))


async def end(ctx: Context) -> None:
    table = await ctx.update(hosting.end, ctx.user, moderator=ctx.moderator)
    if table.is_open:
        missing = hosting.votes_missing(table)
        await ctx.confirm(
            _("Your vote is in. Votes still needed to end this game: {missing}.", missing=missing)
        )
    else:
        await ctx.reply(_("The game is ended, and the channel is free."))


async def never_mind(ctx: Context) -> None:
    await ctx.reply(_("Nothing was changed."))


def _menu(table: TableView, user: int, *, moderator: bool) -> Message:
    """Everything that has no place on the board, as far as this person may do it."""
    game, seat, host = table.id, table.seat_of(user), user == table.host
    if any(latecomer.user == user for latecomer in table.latecomers):
        own = [button(_("Withdraw my request"), Verb.LEAVE, game)]
    elif seat is not None and table.seats[seat].playing:
        own = [button(_("Leave"), Verb.LEAVE, game)]
    elif user in table.barred or (seat is not None and table.seats[seat].presence is Presence.REMOVED):
        own = []
    else:
        own = [button(_("Join"), Verb.JOIN, game)]
    own.append(button(_("Repost board"), Verb.BOARD, game))
    if host and table.running:
        own.append(button(pgettext("button", "Pause"), Verb.PAUSE, game))
    if host and table.phase is Phase.LOBBY:
        label = _("Turn odds off") if table.odds else _("Turn odds on")
        own.append(button(label, Verb.ALLOW_ODDS, game, not table.odds))
    if hosting.may_end(table, user, moderator=moderator):
        own.append(button(_("End game"), Verb.END_CHECK, game, style=ButtonStyle.danger))
    rows: list[list[Item]] = [own]
    if host:
        paces = (SelectOption(label=fmt.pace_name(p), value=p, description=fmt.turn_time(p)) for p in Pace)
        rows.append([menu(_("Change the pace…"), paces, Verb.PACE, game)])
    if removable := hosting.removable_by(table, user, moderator=moderator):
        players = (SelectOption(label=names_of(table)[n], value=handle(table, n)) for n in removable)
        rows.append([menu(_("Remove a player…"), players, Verb.KICK_CHECK, game)])
    return Message(fmt.lines(_("**Game {number}**", number=game), small_print(table)), rows)


def _kick_question(table: TableView, seat: int) -> Message:
    name = names_of(table)[seat]
    text = fmt.sentences(
        _("**Remove {name}?**", name=escape(name)),
        _("They can’t come back to this game.") if table.seats[seat].user else None,
    )
    remove = button(
        _("Remove {name}", name=name), Verb.KICK, table.id, handle(table, seat), style=ButtonStyle.danger
    )
    return Message(text, [[remove, cancel()]])


def _end_question(table: TableView, *, outright: bool) -> Message:
    if not table.options.hosted:
        text = fmt.sentences(
            _("**End this race?** It can’t be resumed, and is not rated. The cup goes on."),
            _("As it is in its first leg, it is void, and nobody here earns cup points.")
            if table.view().leg == 1
            else _("Those who played it earn cup points by their coins as they stand."),
        )
    elif outright:
        text = _("**End this game for everyone?** It can’t be resumed, and counts for nobody.")
    else:
        text = _("**Vote to end this game?** It is rated, so most of those still playing must agree.")
    end = button(
        _("End the game") if outright else _("Vote to end"), Verb.END, table.id, style=ButtonStyle.danger
    )
    return Message(text, [[end, cancel(_("Keep playing"))]])
