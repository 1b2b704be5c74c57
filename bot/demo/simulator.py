"""SimCord's Discord in real time. Its own `Env` is made for tests, and stops the bot's clock."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any

import discord
from simcord import _dpy_internals as internals
from simcord._clock import Clock
from simcord.backend import Backend
from simcord.backend.models import Message
from simcord.gateway import ShardRouter
from simcord.http import FakeHTTPClient, FakeWebhookAdapter

SILENT = discord.MessageFlags.suppress_notifications.flag


class WallClock(Clock):
    """The time of day, in place of SimCord's virtual time. `advance` puts it ahead."""

    def now(self) -> datetime:
        return datetime.now(UTC) + timedelta(seconds=self.elapsed)


class Simulator(Backend):
    """A Discord in memory, whose changes can be waited for."""

    def __init__(self) -> None:
        super().__init__(clock=WallClock())
        self.pinged: dict[int, frozenset[int]] = {}
        """Whom each message notified when it was posted. An edit notifies nobody."""
        self.deleted: dict[int, Message] = {}
        """Deleted messages, which a page that lags may still tap."""
        self._change = asyncio.Event()

    async def connect(self, bot: discord.AutoShardedClient) -> None:
        """Log the bot in. Only this task, and those that it starts later, can send it interactions."""
        internals.install_http(bot, FakeHTTPClient(self, asyncio.get_running_loop()))
        internals.set_webhook_adapter(FakeWebhookAdapter(self))
        internals.set_guild_ready_timeout(bot, 0)
        state = internals.get_state(bot)
        state.shard_count = bot.shard_count = 1
        state.shard_ids = [0]
        gateway = ShardRouter(self, state, bot.dispatch, 1, (0,))
        self.subscribers.append(gateway.feed)
        await bot.login("demo")
        internals.install_shards(bot, gateway.shards)
        gateway.identify(0)
        await bot.wait_until_ready()

    def changed(self) -> None:
        self._change.set()
        self._change = asyncio.Event()
        # SimCord keeps all traffic for tests to look at, which would grow without end.
        self.transcript.clear()
        self.http_requests.clear()

    async def next_change(self, within: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(within):
                await self._change.wait()

    def emit(self, event: str, payload: Mapping[str, Any]) -> None:
        super().emit(event, payload)
        self.changed()

    # Private messages send no event, so each way of changing a message reports it too.

    def commit_message(self, message: Message, *, broadcast: bool = True) -> Message:
        if not message.is_ephemeral and not message.flags & SILENT:
            recipients = self.get_channel(message.channel_id).recipient_ids
            self.pinged[message.id] = frozenset(message.ping_user_ids + recipients) - {message.author_id}
        self.changed()
        return super().commit_message(message, broadcast=broadcast)

    def edit_message(self, channel_id: int, message_id: int, fields: dict[str, Any]) -> Message:
        before = _files(self.get_message(channel_id, message_id))
        message = super().edit_message(channel_id, message_id, fields)
        self._drop_files(before - _files(message))
        self.changed()
        return message

    def delete_message(self, channel_id: int, message_id: int) -> None:
        self.deleted[message_id] = message = self.get_message(channel_id, message_id)
        super().delete_message(channel_id, message_id)
        self._drop_files(_files(message))
        self.changed()

    def _drop_files(self, urls: set[str]) -> None:
        """Delete files after a minute, so that a page which has just been told of them can load them."""
        for url in urls:
            asyncio.get_running_loop().call_later(60, self.cdn._blobs.pop, url, None)


def _files(message: Message) -> set[str]:
    return {file["url"] for file in message.attachments}
