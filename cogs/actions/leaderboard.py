"""Looking at a leaderboard, and sharing it with the channel."""

from bot import permissions
from bot.engine.delivery.presenter import ChannelGone, Undelivered
from bot.engine.stats import Leaderboard, Period
from bot.i18n import _, speaking
from cogs.actions.opening import require_access, shared_language
from cogs.actions.sharing import may_share
from cogs.messages import leaderboard as messages
from cogs.messages.refusals import Denied
from cogs.transport.context import Context


async def show(ctx: Context, page: int = 1, period: Period = Period.ALL) -> None:
    await ctx.reply(messages.private(await _read(ctx, page, period)))


async def share(ctx: Context, page: int, period: Period) -> None:
    if not may_share(ctx):
        raise Denied(_("Only those who may write in this channel can share a leaderboard here."))
    require_access(ctx, permissions.to_post(ctx.interaction.channel))
    board = await _read(ctx, page, period)
    with speaking(await shared_language(ctx, None)):
        message = messages.public(board, ctx.person.name)
    try:
        # Named by its text, so that sharing the same page again and again posts it once.
        await ctx.transport.messenger.send(ctx.place, message, f"leaderboard {message.text}")
    except (Undelivered, ChannelGone):
        raise Denied(_("The leaderboard could not be posted here. Try again in a moment.")) from None
    await ctx.reply(messages.private(board, shared=True))


async def _read(ctx: Context, page: int, period: Period) -> Leaderboard:
    return await ctx.engine.stats.leaderboard(ctx.server, period, ctx.user, page, messages.PAGE)
