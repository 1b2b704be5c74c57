"""What those who manage a server can set."""

import asyncio

import discord

from bot.engine.limits import Pace
from bot.engine.refusals import Refused
from bot.i18n import AUTO, _, language_name
from bot.storage.servers import Defaults
from cogs.admin import timezones
from cogs.ui import fmt
from cogs.ui.channel import require_manager
from cogs.ui.context import Context
from cogs.ui.names import escape, readable_name

ODDS = {"auto": None, "on": True, "off": False}


async def settings(
    ctx: Context,
    pace: str | None,
    odds: str | None,
    threads: bool | None,
    language: str | None,
    timezone: str | None,
    animation: bool | None,
) -> None:
    require_manager(ctx)
    old = await ctx.engine.servers.defaults(ctx.server)
    new = Defaults(
        pace or old.pace,
        ODDS[odds] if odds else old.odds,
        old.threads if threads is None else threads,
        None if language == AUTO else language or old.language,
        await asyncio.to_thread(timezones.named, timezone) if timezone else old.timezone,
        old.animation if animation is None else animation,
    )
    if new != old:
        await ctx.engine.servers.set_defaults(ctx.server, new)
    await ctx.reply(
        fmt.lines(
            "### " + (_("Defaults for new games (saved)") if new != old else _("Defaults for new games")),
            fmt.pace(Pace(new.pace)),
            _("Odds are on when only one person plays") if new.odds is None else fmt.odds(new.odds),
            _("Each game gets its own thread") if new.threads else _("Games run in the channel"),
            _(
                "Language: {language}",
                language=language_name(new.language) if new.language else _("as in Discord"),
            ),
            _("Time zone for cups: {zone}", zone=f"`{new.timezone}`" if new.timezone else _("not set")),
            _("Rolls are animated") if new.animation else _("Rolls are not animated"),
            "-# " + _("Change them with this command’s options. `/camel new` can overrule the first four."),
        )
    )


async def unrank(ctx: Context, who: discord.abc.User) -> None:
    require_manager(ctx)
    name = escape(readable_name(who))
    if not await ctx.engine.stats.unrank(ctx.server, who.id):
        raise Refused(_("**{name}** is not on this server’s leaderboard.", name=name))
    await ctx.reply(
        _(
            "**{name}** is off the leaderboards, and loses any months and cups won. Their other stats stay."
            " A rated game puts them back on.",
            name=name,
        )
    )
