"""A finished game's record."""

from bot.engine.refusals import Reason, Refused
from bot.i18n import _
from cogs.transport.message import File, Message
from cogs.ui.context import Context


async def record(ctx: Context) -> None:
    ctx.game = ctx.game or await ctx.engine.last_finished_in(ctx.place.channel)
    if not ctx.game:
        raise Refused(Reason.NO_FINISHED_GAME)
    text = (await ctx.engine.history(await ctx.look())).record.to_json()
    file = File(f"camelup-{ctx.game}.json", text.encode())
    await ctx.reply(Message(_("Every move of the game. `camelup replay` reads it."), file=file))
