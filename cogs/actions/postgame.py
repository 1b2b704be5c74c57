"""What there is to see after a game: its record and review, and stats."""

from functools import partial

import discord

from bot.engine.refusals import Reason, Refused
from bot.engine.table.state import TableView
from bot.i18n import _
from bot.players.review import costliest_turns
from cogs.messages import stats as messages
from cogs.messages.refusals import Denied
from cogs.messages.review import review as review_message
from cogs.names import readable_name
from cogs.transport.context import Context
from cogs.transport.message import File, Message


async def record(ctx: Context) -> None:
    table = await _finished(ctx)
    text = (await ctx.engine.history(table)).record.to_json()
    file = File(f"camelup-{table.id}.json", text.encode())
    await ctx.reply(Message(_("Every move of the game. `camelup replay` reads it."), file=file))


async def review(ctx: Context) -> None:
    table = await _finished(ctx)
    record, stood_in = await ctx.engine.history(table)
    seat = table.seat_of(ctx.user)
    if seat is None:
        raise Denied(_("A review is for those who played this game."))
    own = [n for n, move in enumerate(record.moves, 1) if move.seat == seat]
    skip = stood_in | {n for n in own if not table.seats[seat].owned_at(n)}
    if skip.issuperset(own):
        raise Denied(_("You made no move yourself in this game, so there is nothing to review."))
    regrets = await ctx.bot.workers.reviews.run(partial(costliest_turns, record, seat, skip))
    await ctx.reply(review_message(table, regrets))


async def stats(ctx: Context) -> None:
    await stats_of(ctx, ctx.interaction.user)


async def stats_of(ctx: Context, who: discord.abc.User) -> None:
    career = await ctx.engine.stats.career(ctx.server, who.id)
    standing = await ctx.engine.stats.standing(ctx.server, who.id)
    months_won = await ctx.engine.stats.months_won(ctx.server, who.id)
    await ctx.reply(messages.stats(readable_name(who), career, standing, months_won))


async def _finished(ctx: Context) -> TableView:
    ctx.game = ctx.game or await ctx.engine.last_finished_in(ctx.place.channel)
    if not ctx.game:
        raise Refused(Reason.NO_FINISHED_GAME)
    return await ctx.look()
