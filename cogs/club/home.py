"""`/camel-admin home`, and how the home channel stands."""

from bot import permissions
from bot.club.homes import UNANSWERED
from bot.engine.obstacles import Cause, Obstacle
from bot.engine.refusals import Refused
from bot.i18n import _, duration
from bot.storage.homes import Loss
from cogs.ui import fmt, refusals
from cogs.ui.channel import require_access, require_manager
from cogs.ui.context import Context


async def home(ctx: Context, on: bool) -> None:
    require_manager(ctx)
    if on:
        require_access(ctx, ())
        needed = permissions.to_post(ctx.interaction.channel)
        if missing := permissions.missing(ctx.interaction.app_permissions, needed):
            raise Refused(refusals.obstacle(Obstacle(Cause.PERMISSIONS, missing)))
    await ctx.services.homes.set(ctx.server, ctx.place.channel if on else None)
    about = _(
        "It gets the puzzle once a day, silently, and each month’s champion."
        " After {time} with no answer the puzzle stops, until someone answers again.",
        time=duration(UNANSWERED.total_seconds()),
    )
    await ctx.reply(fmt.lines(await status(ctx), about if on else None))


async def status(ctx: Context) -> str:
    homes = ctx.services.homes
    found = await homes.of(ctx.server)
    if not found or not found.channel:
        return _("🏠 This server has no home channel. `/camel-admin home` sets one, for the daily puzzle.")
    channel = f"<#{found.channel}>"
    if found.loss == Loss.GONE:
        return _("❌ **The home channel is off**, as it was deleted. `/camel-admin home` sets another.")
    if found.loss:
        return _(
            "❌ **The home channel is off**, as the bot could not post in {channel}."
            " Allow that, then use `/camel-admin home` there again.",
            channel=channel,
        )
    resting = _("The puzzle has stopped there, until someone answers `/camel-learn puzzle`.")
    return fmt.sentences(
        _("🏠 The home channel is {channel}.", channel=channel),
        None if await homes.is_answered(found) else resting,
    )
