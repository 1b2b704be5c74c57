"""Finding a game: the list of those that are open, Notify me, and Invite."""

import discord
from discord import ButtonStyle

from bot.club.invitations import MOST_IGNORED
from bot.cups.state import Cup, Stage
from bot.engine.delivery.state import TableView
from bot.engine.refusals import Refused
from bot.engine.table import lobby
from bot.engine.table.state import Phase, Place
from bot.game.pieces import MAX_PLAYERS
from bot.i18n import _, ngettext
from cogs.table.lobby import join
from cogs.transport.message import Item, Message
from cogs.ui import fmt
from cogs.ui.buttons import NO_GAME, Verb, button, notify_me
from cogs.ui.context import Context
from cogs.ui.names import escape


async def open_games(ctx: Context, why: str) -> None:
    """List the lobbies and cups that the person can see and could join, under `why` there is none here."""
    rows = [
        f"🏆 {fmt.link_to(cup.place, cup.post.message)} {about_cup(cup)}"
        for cup in await ctx.services.cups.open_on(ctx.server)
        if cup.rounds_to_come and _can_see(ctx, cup.place)
    ] + [
        f"🐪 {fmt.link_to(table.place, table.posted.board)} {about_lobby(table)}"
        for table in sorted(await ctx.engine.tables_on(ctx.server), key=lambda table: -len(table.seats))
        if _is_for(ctx, table)
    ]
    heading = _("**Open on this server:**") if rows else _("No lobby or cup is open to you on this server.")
    new = button(_("New game"), Verb.NEW, NO_GAME, style=ButtonStyle.primary)
    await ctx.reply(Message(fmt.list_of_games(fmt.lines(why, heading), rows), [[new, notify_me()]]))


async def notify(ctx: Context, on: bool) -> None:
    await ctx.services.invitations.notify(ctx.user, ctx.server, on)
    if not on:
        await ctx.reply(Message(_("🔕 You get no more invitations on this server."), [[notify_me()]]))
        return
    promise = _(
        "🔔 You are on this server’s list. When a game or a weekly cup looks for players you may be pinged,"
        " at most once a day. If you ignore {times} in a row, they stop.",
        times=MOST_IGNORED,
    )
    muted = _("**Your pings are off, so none will reach you** until `/camel-me settings pings:True`.")
    text = fmt.lines(promise, None if ctx.person.preferences.pings else muted)
    await ctx.reply(Message(text, [[stop_button()]]))


async def invite(ctx: Context) -> None:
    table, here = await ctx.look(), ctx.interaction.channel
    if isinstance(here, discord.Thread) and here.is_private():
        raise Refused(
            _("An invitation would let people into this private thread. Mention your friends instead.")
        )
    await ctx.services.invitations.invite_to_lobby(table, ctx.user)


async def accept(ctx: Context) -> None:
    """Join from an invitation. The lobby may be out of sight, so the answer says that it worked."""
    await join(ctx)
    if not (await ctx.find_table()).game:
        await ctx.reply(_("You have a seat."))


def stop_button() -> Item:
    return button(_("Stop notifying me"), Verb.NOTIFY, NO_GAME, False, emoji="🔕")


def about_lobby(table: TableView) -> str:
    seats = _("Seats taken: {taken} of {most}", taken=len(table.seats), most=MAX_PLAYERS)
    return fmt.dotted(seats, fmt.pace(table.options.pace))


def about_cup(cup: Cup) -> str:
    starts = cup.plan.starts if cup.stage is Stage.SIGN_UP else None
    return fmt.dotted(
        escape(cup.plan.name),
        ngettext("**{count} entrant**", "**{count} entrants**", len(cup.still_in)) if cup.still_in else None,
        f"🗓️ <t:{round(starts)}:F>" if starts else None,
    )


def _is_for(ctx: Context, table: TableView) -> bool:
    """Whether it is a lobby where the person has a seat, or could take one."""
    if table.phase is not Phase.LOBBY or table.blocked or ctx.user in table.barred:
        return False
    return table.seat_of(ctx.user) is not None or (not lobby.is_full(table) and _can_see(ctx, table.place))


def _can_see(ctx: Context, place: Place) -> bool:
    """Whether the person can see a table. Discord doesn't say who is in a private or archived thread."""
    server, member = ctx.interaction.guild, ctx.interaction.user
    channel = server and (
        server.get_channel_or_thread(place.channel) or server.get_channel(place.parent or 0)
    )
    if isinstance(channel, discord.Thread):
        channel = None if channel.is_private() else channel.parent
    return bool(
        channel and isinstance(member, discord.Member) and channel.permissions_for(member).view_channel
    )
