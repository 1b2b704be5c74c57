"""What happens in servers that the engine must know: things deleted, access regained, the bot removed."""

import logging
from collections.abc import Awaitable

import discord
from discord.ext import commands, tasks

from bot.client import CamelBot
from bot.engine.errors import Restarting
from bot.storage import servers
from bot.storage.errors import StorageError

log = logging.getLogger(__name__)
listener = commands.Cog.listener


class Servers(commands.Cog):
    def __init__(self, bot: CamelBot) -> None:
        self._bot, self._engine = bot, bot.engine

    async def cog_unload(self) -> None:
        self._purge.cancel()

    @listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await _noting_faults(self._engine.message_deleted(event.channel_id, event.message_id))

    @listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        for message in event.message_ids:
            await _noting_faults(self._engine.message_deleted(event.channel_id, message))

    @listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await _noting_faults(self._engine.channel_deleted(channel.id))

    @listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await _noting_faults(self._engine.channel_deleted(event.thread_id))

    @listener("on_guild_channel_update")
    @listener("on_guild_role_update")
    @listener("on_member_update")  # Without the members intent, only the bot's own.
    async def on_permissions_change(
        self, before: object, after: discord.abc.GuildChannel | discord.Role | discord.Member
    ) -> None:
        await _noting_faults(self._engine.access_changed(after.guild.id))

    @listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        if not event.data["thread_metadata"]["archived"]:
            await _noting_faults(self._engine.access_changed(event.guild_id, event.thread_id))

    @listener()
    async def on_guild_available(self, server: discord.Guild) -> None:
        await _noting_faults(self._engine.access_changed(server.id))

    @listener()
    async def on_guild_unavailable(self, server: discord.Guild) -> None:
        await _noting_faults(self._engine.server_lost(server.id))

    @listener()
    async def on_guild_join(self, server: discord.Guild) -> None:
        await _noting_faults(servers.mark_present(self._engine.db, server.id))
        await _noting_faults(self._engine.access_changed(server.id))

    @listener()
    async def on_guild_remove(self, server: discord.Guild) -> None:
        """Not called for an outage, in which the server stays listed as unavailable."""
        await _noting_faults(servers.mark_removed(self._engine.db, server.id, self._engine.clock.unix_time()))
        await _noting_faults(self._engine.server_lost(server.id))

    @listener()
    async def on_ready(self) -> None:
        if not self._purge.is_running():
            self._purge.start()

    @tasks.loop(hours=24)
    async def _purge(self) -> None:
        # Only with every shard connected is the list of servers known to be whole.
        if self._engine.clock.running:
            present = {server.id for server in self._bot.guilds}
            await _noting_faults(servers.purge(self._engine.db, present, self._engine.clock.unix_time()))


async def _noting_faults(work: Awaitable[object]) -> None:
    """Nobody is waiting for an answer, and the next tap or deadline catches up with what was missed."""
    try:
        await work
    except (StorageError, Restarting) as error:
        log.warning("A server's event was not handled: %s", error)


async def setup(bot: CamelBot) -> None:
    await bot.add_cog(Servers(bot))
