"""The permissions that the bot needs: the one list behind the invite link, its checks and its advice."""

import discord

from bot.i18n import N_

LABELS = {
    # Translators: the names of these six permissions must be those in Discord's own settings.
    "view_channel": N_("View Channel"),
    "send_messages": N_("Send Messages"),
    "send_messages_in_threads": N_("Send Messages in Threads"),
    "attach_files": N_("Attach Files"),
    "read_message_history": N_("Read Message History"),
    "create_public_threads": N_("Create Public Threads"),
}
INVITE = discord.Permissions(**dict.fromkeys(LABELS, True))
FOR_THREADS = ("create_public_threads", "send_messages_in_threads", "read_message_history")
# Translators: the permission to join a voice channel, as Discord's own settings name it.
NAMES = LABELS | {"connect": N_("Connect")}
"""With what only a voice channel's chat needs. The bot has no voice, so the invite doesn't ask for it."""


def to_post(channel: object) -> tuple[str, ...]:
    if isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        return "view_channel", "send_messages", "connect"
    in_thread = isinstance(channel, discord.Thread)
    return "view_channel", "send_messages_in_threads" if in_thread else "send_messages"


def missing(granted: discord.Permissions, needed: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(name for name in needed if not getattr(granted, name))


def invite_link(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=INVITE)
