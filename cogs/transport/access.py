"""Whether the bot may post in a channel, and if it can't, why."""

import discord

from bot import permissions
from bot.engine.delivery.presenter import ChannelGone, Undelivered
from bot.engine.delivery.state import Cause, Obstacle
from bot.engine.table.state import Place
from cogs.transport import errors


def require_access(bot: discord.Client, place: Place) -> discord.Permissions:
    """The bot's permissions where it may post. It raises with no request, as refused ones earn a ban."""
    server = bot.get_guild(place.server)
    if not server or server.unavailable:
        raise Undelivered(Obstacle(Cause.NOT_IN_SERVER if not server and bot.is_ready() else Cause.OUTAGE))
    if (until := server.me.timed_out_until) and server.me.is_timed_out():
        raise Undelivered(Obstacle(Cause.TIMED_OUT), (until - discord.utils.utcnow()).total_seconds() + 1)
    channel = server.get_channel_or_thread(place.channel)
    if not channel or (isinstance(channel, discord.Thread) and not channel.parent):
        return permissions.INVITE  # An archived thread, a private one, or a deleted channel.
    granted = channel.permissions_for(server.me)
    if missing := permissions.missing(granted, permissions.to_post(channel)):
        raise Undelivered(Obstacle(Cause.PERMISSIONS, missing))
    return granted


def diagnose(bot: discord.Client, place: Place, fault: Exception) -> Undelivered | ChannelGone:
    if errors.is_outage(fault):
        return Undelivered(Obstacle(Cause.OUTAGE))
    code = errors.code(fault)
    if code == errors.UNKNOWN_CHANNEL:
        return ChannelGone()
    if code in (errors.THREAD_ARCHIVED, errors.THREAD_LOCKED):
        return Undelivered(Obstacle(Cause.THREAD_LOCKED))
    # Discord doesn't tell the bot about the private threads that it is not in.
    channel = bot.get_channel(place.channel)
    private = channel is None or (isinstance(channel, discord.Thread) and channel.is_private())
    return Undelivered(
        Obstacle(Cause.NOT_IN_THREAD if private and code == errors.MISSING_ACCESS else Cause.REFUSED)
    )
