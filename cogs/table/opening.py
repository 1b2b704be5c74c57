"""Opening a table: in the channel, in a thread of its own, or as a rematch."""

from contextlib import suppress

import discord

from bot import permissions
from bot.engine.limits import Pace
from bot.engine.obstacles import ChannelGone, Undelivered
from bot.engine.refusals import Refused
from bot.engine.table import seats
from bot.engine.table.state import Options, Phase, Place
from bot.i18n import _, speaking
from cogs.table import lobby, threads
from cogs.transport.errors import FAULTS
from cogs.transport.threads import create_thread
from cogs.ui import fmt, refusals
from cogs.ui.channel import require_access, shared_language
from cogs.ui.context import Context


async def new(
    ctx: Context, pace: Pace | None, odds: bool | None, thread: bool | None, language: str | None
) -> None:
    usual = await ctx.engine.servers.defaults(ctx.server)
    options = Options(
        pace or Pace(usual.pace), usual.odds if odds is None else odds, await shared_language(ctx, language)
    )
    channel = ctx.interaction.channel
    require_access(ctx, permissions.to_post(channel))
    # Inside a thread, or a voice channel's chat, the game already has a place of its own.
    if (usual.threads if thread is None else thread) and isinstance(channel, discord.TextChannel):
        place = await _make_thread(ctx, channel, options.language)
        ctx.show(await ctx.engine.open_lobby(place, options, ctx.person))
        await ctx.confirm(_("Your lobby is open in {thread}.", thread=f"<#{place.channel}>"))
    else:
        ctx.show(await ctx.engine.open_lobby(ctx.place, options, ctx.person))
        await ctx.confirm(
            _("Your lobby is open. Start when your friends have joined, or now against computers.")
        )


async def new_by_button(ctx: Context, thread: bool | None = None) -> None:
    """Unless a thread is asked for, lead into this channel's table if it has a seat for the person."""
    game = None if thread else await ctx.engine.game_in(ctx.place.channel)
    table = await ctx.engine.table(game) if game else None
    if table and table.phase is Phase.LOBBY and table.seat_of(ctx.user) is None:
        with suppress(Refused):  # It is full, say. Opening another then explains, and offers a thread.
            table = await ctx.update(seats.join, ctx.person)
    if table and not table.paused and any(seat.user == ctx.user and seat.playing for seat in table.seats):
        await ctx.reply(lobby.way_in(table, ctx.user))
    else:
        await new(ctx, None, None, thread, None)


async def rematch(ctx: Context) -> None:
    old = await ctx.look()
    require_access(ctx, permissions.to_post(ctx.interaction.channel))
    ctx.show(await ctx.engine.open_rematch(old, ctx.person))
    await ctx.confirm(_("The rematch’s lobby is open."))


async def _make_thread(ctx: Context, channel: discord.TextChannel, language: str) -> Place:
    require_access(
        ctx, permissions.FOR_THREADS, _("A server manager can grant it, or use `/camel new thread:False`.")
    )
    await ctx.engine.servers.require_room(ctx.server)
    messenger, starter = ctx.messenger, None
    try:
        with speaking(language):
            name = _("Camel Up with {name}", name=ctx.person.name)
            message = threads.starter(ctx.person.name)
        starter = await messenger.send(ctx.place, message, f"starter {ctx.interaction.id}")
        create = channel.get_partial_message(starter).create_thread
        thread = await create_thread(ctx.bot.budget, create, name)
    except (Undelivered, ChannelGone, *FAULTS) as fault:
        if starter:
            messenger.delete_soon(ctx.place, starter)
        raise Refused(
            fmt.sentences(
                _("Discord wouldn’t make a thread here. Try again, or use `/camel new thread:False`."),
                refusals.obstacle(fault.obstacle)
                if isinstance(fault, Undelivered) and fault.obstacle.lasting
                else None,
            )
        ) from None
    return Place(ctx.server, thread.id, channel.id, starter)
