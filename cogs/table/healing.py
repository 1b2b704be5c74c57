"""Putting right a board that a kill, a restored backup or a late edit has left out of date."""

from contextlib import suppress
from functools import partial
from itertools import pairwise

from bot.engine.delivery.state import TableView
from bot.engine.obstacles import ChannelGone, Undelivered
from bot.engine.refusals import NoGame
from bot.engine.table.log import TurnLine
from bot.engine.table.notices import Receipt
from bot.game.events import LegSettled
from bot.i18n import speaking
from cogs.table.board import telltale_id
from cogs.table.receipt import receipt
from cogs.ui.buttons import ids_on
from cogs.ui.context import Context


async def check(ctx: Context) -> None:
    """Have the tapped message healed afterwards, unless it is this game's board as it should be."""
    tapped = ctx.interaction.message
    assert tapped
    with suppress(NoGame):
        table = await ctx.find_table()
        # The tap may have crossed an edit, and a redraw would cut its animation short.
        changing = table.board_due or tapped.id in ctx.messenger.just_edited
        if tapped.id == table.posted.board:
            current = changing or telltale_id(table) in ids_on(tapped)
        else:
            current = changing and tapped.id in table.posted.receipts
        if not (current or tapped.id in ctx.messenger.deleting):
            ctx.afterwards(partial(_heal, ctx, table.id, tapped.id))


async def _heal(ctx: Context, game: int, message: int) -> None:
    table = await ctx.engine.show(game)  # The message may be one that is being posted right now.
    if message in table.posted.receipts:
        await _restore_receipt(ctx, table, message)
    elif message != table.posted.last_receipt:
        if stray := message != table.posted.board:
            ctx.messenger.delete_soon(table.place, message)
        if table.is_open or not stray:
            await ctx.engine.redraw(game, anew=stray)


async def _restore_receipt(ctx: Context, table: TableView, message: int) -> None:
    legs = [
        Receipt(event, roll)
        for roll, event in pairwise(await ctx.engine.events(table))
        if isinstance(event, LegSettled) and isinstance(roll, TurnLine)
    ]
    # Counted from the end, as release 1.0.0 kept no list of receipts.
    unposted = sum(isinstance(notice, Receipt) for notice in table.notices.values())
    notice = legs[table.posted.receipts.index(message) - len(table.posted.receipts) - unposted]
    verdict = await ctx.services.crowd.of_leg(table.id, notice.leg)
    with speaking(table.options.language), suppress(Undelivered, ChannelGone):
        await ctx.messenger.edit(table.place, message, receipt(table, notice, verdict))
