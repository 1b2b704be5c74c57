"""Whether the bot may post in a channel, and if it can't, why."""

from collections.abc import Iterator
from contextlib import contextmanager

import discord

from bot import permissions
from bot.engine.obstacles import Cause, ChannelGone, Undelivered
from bot.engine.table.state import Place
from cogs.transport import errors


def require_access(bot: discord.Client, place: Place) -> discord.Permissions:
    """The bot's permissions where it may post. It raises with no request, as refused ones earn a ban."""
    server = bot.get_guild(place.server)
    if not server or server.unavailable:
        raise Undelivered(Cause.NOT_IN_SERVER if not server and bot.is_ready() else Cause.OUTAGE)
    if (until := server.me.timed_out_until) and server.me.is_timed_out():
        raise Undelivered(Cause.TIMED_OUT, retry_after=(until - discord.utils.utcnow()).total_seconds() + 1)
    channel = server.get_channel_or_thread(place.channel)
    if not channel or (isinstance(channel, discord.Thread) and not channel.parent):
        return permissions.INVITE  # An archived thread, a private one, or a deleted channel.
    granted = channel.permissions_for(server.me)
    if missing := permissions.missing(granted, permissions.to_post(channel)):
        raise Undelivered(Cause.PERMISSIONS, missing)
    return granted


@contextmanager
def diagnosing(bot: discord.Client, place: Place) -> Iterator[discord.Permissions]:
    """Require access, and turn a request that fails all the same into `Undelivered` or `ChannelGone`."""
    try:
        yield require_access(bot, place)
    except errors.FAULTS as fault:
        code, channel = errors.code(fault), bot.get_channel(place.channel)
        if errors.is_outage(fault):
            raise Undelivered(Cause.OUTAGE) from None
        if code == errors.UNKNOWN_CHANNEL:
            raise ChannelGone from None
        if code in (errors.THREAD_ARCHIVED, errors.THREAD_LOCKED):
            raise Undelivered(Cause.THREAD_LOCKED) from None
        # Discord doesn't tell the bot about the private threads that it is not in.
        private = channel is None or (isinstance(channel, discord.Thread) and channel.is_private())
        raise Undelivered(
            Cause.NOT_IN_THREAD if private and code == errors.MISSING_ACCESS else Cause.REFUSED
        ) from None
