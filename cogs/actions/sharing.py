"""Who may have the bot post something of theirs in a channel."""

import discord

from cogs.transport.context import Context


def may_share(ctx: Context) -> bool:
    """Only someone who could write there themselves."""
    allowed, in_thread = ctx.interaction.permissions, isinstance(ctx.interaction.channel, discord.Thread)
    return allowed.send_messages_in_threads if in_thread else allowed.send_messages
