"""What happens in servers that the engine must know: things deleted, access regained, the bot removed."""

import logging
from collections.abc import Awaitable

import discord
from discord.ext import commands, tasks

from bot.engine.refusals import Refused
from bot.runtime.retry import Backoff
from bot.storage.errors import StorageError
from cogs.ui.services import Services

log = logging.getLogger(__name__)
listener = commands.Cog.listener

PURGE_RETRIES, PURGE_TRIES = Backoff(600.0, 3600.0), 20


class ServerEvents(commands.Cog):
    """Passes the gateway's events on to the engine, and has it purge the servers that removed the bot."""

    def __init__(self, services: Services) -> None:
        self._bot, self._servers, self._tasks = services.bot, services.engine.servers, services.tasks
        self._messenger, self._history = services.messenger, services.messenger.history
        self._purge_due = False

    async def cog_unload(self) -> None:
        self._daily.cancel()

    @listener()
    async def on_message(self, message: discord.Message) -> None:
        if not message.flags.ephemeral:
            self._history.add(message, own=message.author == self._bot.user)

    @listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self._message_deleted(event.channel_id, event.message_id)

    @listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        for message in event.message_ids:
            await self._message_deleted(event.channel_id, message)

    @listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await _logging_faults(self._servers.channel_deleted(channel.id))

    @listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await _logging_faults(self._servers.channel_deleted(event.thread_id))

    @listener("on_guild_channel_update")
    @listener("on_guild_role_update")
    @listener("on_member_update")  # Without the members intent, only the bot's own.
    async def on_permissions_change(
        self, before: object, after: discord.abc.GuildChannel | discord.Role | discord.Member
    ) -> None:
        await _logging_faults(self._servers.access_changed(after.guild.id))

    @listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        if not event.data["thread_metadata"]["archived"]:
            await _logging_faults(self._servers.access_changed(event.guild_id, event.thread_id))

    @listener()
    async def on_thread_join(self, thread: discord.Thread) -> None:
        await _logging_faults(self._servers.access_changed(thread.guild.id, thread.id))

    @listener()
    async def on_guild_available(self, server: discord.Guild) -> None:
        await _logging_faults(self._servers.access_changed(server.id))

    @listener()
    async def on_guild_unavailable(self, server: discord.Guild) -> None:
        await _logging_faults(self._servers.lost(server.id))

    @listener()
    async def on_guild_join(self, server: discord.Guild) -> None:
        await _logging_faults(self._servers.joined(server.id))

    @listener()
    async def on_guild_remove(self, server: discord.Guild) -> None:
        """Note the bot's removal. In an outage the server stays listed, and this is not called."""
        await _logging_faults(self._servers.removed(server.id))

    @listener()
    async def on_connected(self) -> None:
        if self._daily.is_running():
            await self._purge()
        else:
            self._daily.start()

    @tasks.loop(hours=24)
    async def _daily(self) -> None:
        self._purge_due = True
        self._tasks.keep_trying(self._purge, PURGE_RETRIES, PURGE_TRIES)

    async def _purge(self) -> bool:
        """Purge, if that is due. Only with every shard connected is the list of servers known to be whole."""
        if self._purge_due and self._bot.connected:
            present = {server.id for server in self._bot.guilds}
            self._purge_due = not await _logging_faults(self._servers.purge(present))
        return not self._purge_due

    async def _message_deleted(self, channel: int, message: int) -> None:
        self._history.discard(channel, message)
        if message not in self._messenger.deleting:
            await _logging_faults(self._servers.message_deleted(channel, message))


async def _logging_faults(work: Awaitable[object]) -> bool:
    """Handle an event, and only log a fault: the next tap or deadline catches up with what was missed."""
    try:
        await work
    except (StorageError, Refused) as error:
        log.warning("A server's event was not handled: %s", error)
        return False
    return True
