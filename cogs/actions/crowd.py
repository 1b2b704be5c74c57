"""What a spectator's tap on a colour does."""

from bot.crowd import AlreadyPicked, LegOver
from bot.engine.refusals import Reason, Refused
from bot.game.pieces import Camel
from cogs.messages import crowd as messages
from cogs.transport.context import Context


async def is_watching(ctx: Context) -> bool:
    return (await ctx.engine.table(await ctx.find_game())).seat_of(ctx.user) is None


async def pick(ctx: Context, turn: int | None, camel: Camel) -> None:
    async with ctx.transport.throttle.spectators:
        await _pick(ctx, turn, camel)


async def _pick(ctx: Context, turn: int | None, camel: Camel) -> None:
    table = await ctx.look()
    table.require_not_removed(ctx.user)
    if not table.options.hosted:  # Someone who is racing at the next table has mistaken this for it.
        for own in await ctx.engine.people.open_tables(ctx.user):
            if own.place.parent == table.place.parent and not own.options.hosted:
                raise Refused(Reason.NOT_SEATED)
    try:
        answer = messages.picked(await ctx.bot.crowd.pick(table.id, ctx.person, camel, turn))
    except AlreadyPicked as refusal:
        answer = messages.already_picked(refusal.earlier)
    except LegOver:
        answer = messages.too_late()
    await ctx.reply(answer)
