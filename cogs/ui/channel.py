"""The channel of a press: its language, and what the bot and the person may do there."""

import discord

from bot import permissions
from bot.engine.obstacles import Cause, ChannelGone, Obstacle, Undelivered
from bot.engine.refusals import Refused
from bot.i18n import ENGLISH, _, nearest
from cogs.transport.message import Message, NoPicture
from cogs.ui import fmt, refusals
from cogs.ui.context import Context


def require_manager(ctx: Context) -> None:
    """Refuse all but managers. Discord hides the command from others, but a server can override that."""
    if not (ctx.server and ctx.interaction.permissions.manage_guild):
        raise Refused(_("That takes the Manage Server permission."))


def require_may_share(ctx: Context) -> None:
    """Refuse to post for someone who could not write in the channel themselves."""
    allowed, in_thread = ctx.interaction.permissions, isinstance(ctx.interaction.channel, discord.Thread)
    if not (allowed.send_messages_in_threads if in_thread else allowed.send_messages):
        raise Refused(_("Only those who may write in this channel can share something here."))


async def share(ctx: Context, message: Message, name: str) -> None:
    """Post something for a person, once under this name, or refuse with the cause."""
    try:
        await ctx.messenger.send(ctx.place, message, name)
    except (Undelivered, ChannelGone, NoPicture) as error:
        why = refusals.obstacle(error.obstacle) if isinstance(error, Undelivered) else None
        if isinstance(error, NoPicture) and not ctx.interaction.app_permissions.attach_files:
            why = refusals.obstacle(Obstacle(Cause.PERMISSIONS, ("attach_files",)))
        raise Refused(fmt.sentences(_("That could not be posted here."), why)) from error


async def shared_language(ctx: Context, chosen: str | None) -> str:
    """The language of what everyone sees: the one chosen, else the server's setting, else its locale."""
    locale = ctx.interaction.guild_locale
    usual = (await ctx.engine.servers.defaults(ctx.server)).language
    return nearest(chosen or usual or (locale.value if locale else ENGLISH))


def require_access(ctx: Context, needed: tuple[str, ...], way_out: str | None = None) -> None:
    """Refuse now what would stop a game later."""
    if ctx.bot.is_ready() and not ctx.bot.get_guild(ctx.server):
        raise Refused(
            _(
                "Only the bot’s commands were added to this server, and a game needs the bot itself."
                " A server manager can add it here: {link}",
                link=f"<{permissions.invite_link(ctx.interaction.application_id)}>",
            )
        )
    if missing := permissions.missing(ctx.interaction.app_permissions, needed):
        raise Refused(
            fmt.sentences(
                _("No game can open here."),
                refusals.obstacle(Obstacle(Cause.PERMISSIONS, missing)),
                way_out or _("`/camel-admin check` shows a server manager how to grant it."),
            )
        )
