"""The bot: Discord's connection on one side, the engine on the other."""

import hashlib
import json
import logging
from random import Random, SystemRandom

import discord
from discord.ext import commands

from bot.engine.engine import Engine
from bot.settings import Settings, load_settings
from bot.storage.database import Database

log = logging.getLogger(__name__)

COGS = ("cogs.audience", "cogs.commands", "cogs.taps", "cogs.servers", "cogs.admin")
"""Loaded by name, so that this package imports neither the cogs nor the pictures."""


class CamelBot(commands.AutoShardedBot):
    def __init__(self, settings: Settings, rng: Random) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            # Neither is privileged. Messages are only for noticing that a board was deleted.
            intents=discord.Intents(guilds=True, guild_messages=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
        )
        self.engine = Engine(
            Database(settings.camelup_db),
            unix_time=lambda: discord.utils.utcnow().timestamp(),
            rng=rng,
            computer_delay=settings.camelup_computer_delay,
        )
        self._shards_down: set[int] = set()

    async def setup_hook(self) -> None:
        await self.engine.open()
        for cog in COGS:
            await self.load_extension(cog)
        try:
            await self._sync_if_changed()
        except Exception as fault:
            # Games can go on by their buttons and the commands of last time, if there was a last time.
            if not await self.engine.db.note("commands"):
                raise
            log.warning("The slash commands stay as they were until the next start: %r", fault)

    async def close(self) -> None:
        # The engine first: moves in flight still need the connection to be shown.
        await self.engine.close()
        await super().close()

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no prefix commands to look for."""

    async def on_ready(self) -> None:
        self._shards_down.clear()
        self.engine.go_online()

    async def on_shard_disconnect(self, shard: int) -> None:
        self._shards_down.add(shard)
        self.engine.go_offline()

    async def on_shard_resumed(self, shard: int) -> None:
        self._shards_down.discard(shard)
        if self.is_ready() and not self._shards_down:
            self.engine.go_online()

    on_shard_ready = on_shard_resumed

    async def _sync_if_changed(self) -> None:
        """Discord limits how often commands may be registered."""
        ours = self.tree.get_commands()
        payload = json.dumps([self.application_id, *(command.to_dict(self.tree) for command in ours)])
        digest = hashlib.sha256(payload.encode()).hexdigest()
        if digest == await self.engine.db.note("commands"):
            # Another program with the same token may have replaced them.
            registered = await self.tree.fetch_commands()
            if {command.name for command in registered} == {command.name for command in ours}:
                return
        await self.tree.sync()
        await self.engine.db.set_note("commands", digest)
        log.info("Registered the slash commands")


def create_bot(settings: Settings | None = None, rng: Random | None = None) -> CamelBot:
    """The whole bot, not yet logged in. Unless given an `rng`, it draws dice from the operating system."""
    return CamelBot(settings or load_settings(), rng or SystemRandom())
