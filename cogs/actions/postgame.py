"""What there is to see after a game: its record, and stats."""

import discord

from bot.engine.refusals import Reason, Refused
from bot.engine.table.state import TableView
from bot.i18n import _
from cogs.learning import recent_games
from cogs.messages import stats as messages
from cogs.names import readable_name
from cogs.transport.context import Context
from cogs.transport.message import File, Message


async def record(ctx: Context) -> None:
    table = await _finished(ctx)
    text = (await ctx.engine.history(table)).record.to_json()
    file = File(f"camelup-{table.id}.json", text.encode())
    await ctx.reply(Message(_("Every move of the game. `camelup replay` reads it."), file=file))


async def stats(ctx: Context) -> None:
    await stats_of(ctx, ctx.interaction.user)


async def stats_of(ctx: Context, who: discord.abc.User) -> None:
    career = await ctx.engine.stats.career(ctx.server, who.id)
    standing = await ctx.engine.stats.standing(ctx.server, who.id)
    months_won = await ctx.engine.stats.months_won(ctx.server, who.id)
    cups_won = await ctx.engine.stats.cups_won(ctx.server, who.id)
    message = messages.stats(readable_name(who), career, standing, months_won, cups_won)
    await ctx.reply(await recent_games.added_to(message, ctx) if who.id == ctx.user else message)


async def _finished(ctx: Context) -> TableView:
    ctx.game = ctx.game or await ctx.engine.last_finished_in(ctx.place.channel)
    if not ctx.game:
        raise Refused(Reason.NO_FINISHED_GAME)
    return await ctx.look()
