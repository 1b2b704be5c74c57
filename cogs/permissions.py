"""What the bot may do in a channel, by the names that Discord's settings use."""

import discord

from bot.engine.audience import ShutOut

LABELS = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "attach_files": "Attach Files",
    "embed_links": "Embed Links",
    "read_message_history": "Read Message History",
    "create_public_threads": "Create Public Threads",
}
FOR_THREADS = ("create_public_threads", "send_messages_in_threads", "read_message_history")


def to_post(channel: object) -> tuple[str, ...]:
    in_thread = isinstance(channel, discord.Thread)
    return "view_channel", "send_messages_in_threads" if in_thread else "send_messages"


def require(granted: discord.Permissions, needed: tuple[str, ...]) -> None:
    if missing := [LABELS[name] for name in needed if not getattr(granted, name)]:
        raise ShutOut(f"the bot needs {' and '.join(missing)} in this channel")
