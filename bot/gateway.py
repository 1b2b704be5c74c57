"""A workaround for discord.py 2.7, which gives up on one kind of outage of Discord's gateway."""

from discord.ext import commands
from discord.gateway import ReconnectWebSocket


def keep_reconnecting(bot: commands.AutoShardedBot) -> None:
    """Treat a gateway that closes, or asks for a reconnect, before its Hello like one that can't be reached.

    discord.py would end the bot if that followed a failed attempt, and otherwise retry with no pause.
    """

    async def on_shard_disconnect(shard_id: int) -> None:
        info = bot.get_shard(shard_id)
        if info and ReconnectWebSocket not in info._parent._handled_exceptions:
            info._parent._handled_exceptions += (ReconnectWebSocket,)

    bot.add_listener(on_shard_disconnect)
