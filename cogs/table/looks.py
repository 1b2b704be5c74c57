"""Looking at a game without moving."""

from contextlib import suppress
from functools import partial

from bot.engine.delivery.state import TableView
from bot.engine.refusals import Reason, Refused
from bot.i18n import _, speaking
from bot.players.hints import outlook
from bot.storage.errors import StorageError
from cogs.table import log as log_message
from cogs.table.hand import hand as hand_message
from cogs.table.odds import odds as odds_message
from cogs.transport.message import Message
from cogs.ui.context import Context
from cogs.ui.names import names_of
from cogs.ui.services import Services


async def board(ctx: Context) -> None:
    ctx.show(await ctx.engine.repost((await ctx.look()).id))
    await ctx.confirm(_("The board is posted again."))


async def hand(ctx: Context) -> None:
    table = await ctx.look()
    table.require_race()
    await ctx.reply(hand_message(table, table.require_seat(ctx.user)))


async def log(ctx: Context, before: int | None = None) -> None:
    """The latest page, or the one that ends `before` an event."""
    channel = ctx.interaction.channel_id or 0
    ctx.game = ctx.game or await ctx.engine.game_in(channel) or await ctx.engine.last_finished_in(channel)
    table = await ctx.look()
    if not table.game:
        table.require_race()
    if table.posted.last_receipt and not (table.failures or ctx.person.preferences.words):
        raise Refused(_("The finish is playing. The log has the result in a moment."))
    events = log_message.with_comings_and_goings(table, await ctx.engine.events(table))
    if before is None:
        await ctx.reply(log_message.latest(table, events, table.seat_of(ctx.user)))
    else:
        await ctx.reply(log_message.earlier(table, events, before))


async def position(services: Services, table: TableView, seat: int | None, *, just_moved: bool) -> Message:
    events = log_message.with_comings_and_goings(table, await services.engine.events(table))
    return log_message.latest(table, events, seat, just_moved=just_moved)


async def refresh_positions(services: Services, table: TableView) -> None:
    """Rewrite the position in words for those whose turn has come, where they are still reading it."""
    for number in table.awaited:
        seat = table.seats[number]
        token = services.private.last.get((table.place.channel, seat.user or 0))
        if token and token.is_position:
            with speaking(seat.language), suppress(StorageError):
                await token.edit(await position(services, table, number, just_moved=False))


async def odds(ctx: Context, with_advice: bool = True) -> None:
    table = await ctx.look()
    table.require_race()
    if not table.odds:
        raise Refused(Reason.ODDS_OFF)
    seat = table.seat_of(ctx.user)
    view = table.view(seat)
    job = partial(outlook, view, seat, with_advice=with_advice and seat in table.awaited)
    found = await ctx.services.workers.thinking.run(job)
    too_early = with_advice and seat is not None and seat not in view.awaited
    await ctx.reply(odds_message(view, found, names_of(table), too_early=too_early))
