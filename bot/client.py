"""The bot's connection to Discord."""

import hashlib
import json
import logging
import re
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from importlib import import_module
from random import Random, SystemRandom
from typing import Protocol

import discord
from aiolimiter import AsyncLimiter
from cachetools.func import ttl_cache
from discord import app_commands
from discord.ext import commands

from bot.budget import RequestBudget
from bot.catalogues import BadCatalogue
from bot.engine.engine import Engine
from bot.engine.limits import MINUTE
from bot.gateway import keep_reconnecting
from bot.i18n import catalogues_digest
from bot.runtime.workers import Pools
from bot.settings import Settings, load_settings
from bot.storage.database import Database
from bot.translator import CommandTranslator

log = logging.getLogger(__name__)

WIRING = "cogs.wiring"
"""Loaded by name, so that this package imports neither the cogs nor the pictures."""
LOGINS_A_DAY = 250
"""And as many again in a burst. Discord resets the token at 1,000."""


class CamelBot(commands.AutoShardedBot):
    """It dispatches `connected` whenever every shard has come to be connected."""

    on_login: Callable[[], Awaitable[None]]
    on_reachable: Callable[[bool], None]
    """Told at once whether players can reach the bot."""

    def __init__(self, db: Database) -> None:
        self.budget = RequestBudget()
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            # Neither is privileged. Messages are only for noticing that a board was buried or deleted.
            intents=discord.Intents(guilds=True, guild_messages=True),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            http_trace=self.budget.trace,
        )
        # discord.py searches all of its rate limits whenever it meets a new one, and each channel has some.
        sweep = ttl_cache(ttl=MINUTE)(self.http._try_clear_expired_ratelimits)
        self.http._try_clear_expired_ratelimits = sweep  # type: ignore[method-assign]
        self._db = db
        self.translator = CommandTranslator()
        self.connected = False
        self.on_close = AsyncExitStack()
        self._shards_down: set[int] = set()
        self._stopping = False
        self._logins = AsyncLimiter(LOGINS_A_DAY, 86400)

    async def setup_hook(self) -> None:
        self.started_at = discord.utils.utcnow()
        await self.on_login()
        await self.tree.set_translator(self.translator)
        try:
            await self._sync_if_changed()
        except Exception as fault:
            await self.translator.check()
            if isinstance(cause := fault.__cause__, BadCatalogue):  # discord.py has wrapped it.
                raise cause from None
            # Games can go on by their buttons and the commands of last time, if there was a last time.
            if not await self._db.note("commands"):
                raise
            log.warning("The slash commands stay as they were until the next start: %r", fault)

    async def connect(self, *, reconnect: bool = True) -> None:
        keep_reconnecting(self)
        await super().connect(reconnect=reconnect)

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        """Space out logins. discord.py alone would log in every 5 s while the gateway ends each session."""
        await self._logins.acquire()
        await super().before_identify_hook(shard_id, initial=initial)

    async def close(self) -> None:
        # The connection goes last, as the moves in hand need it to be shown.
        if not self._stopping:
            self._stopping = True
            self._set_connected(False)
            await self.on_close.aclose()
        await super().close()

    async def on_message(self, message: discord.Message, /) -> None:
        """Do nothing, as there are no prefix commands to look for."""

    async def on_ready(self) -> None:
        self._shards_down.clear()
        self._set_connected(not self._stopping)

    async def on_shard_disconnect(self, shard: int) -> None:
        self._shards_down.add(shard)
        self._set_connected(False)

    async def on_shard_resumed(self, shard: int) -> None:
        self._shards_down.discard(shard)
        self._set_connected(self.is_ready() and not self._shards_down and not self._stopping)

    on_shard_ready = on_shard_resumed

    def _set_connected(self, connected: bool) -> None:
        was_connected, self.connected = self.connected, connected
        if connected != was_connected:
            self.on_reachable(connected)
            if connected:
                self.dispatch("connected")

    async def _sync_if_changed(self) -> None:
        """Register the commands if they have changed. Discord limits how often that may be done."""
        ours = self.tree.get_commands()
        payload = json.dumps(
            [self.application_id, catalogues_digest(), *(each.to_dict(self.tree) for each in ours)]
        )
        digest = hashlib.sha256(payload.encode()).hexdigest()
        if digest == await self._db.note("commands"):
            # Another program with the same token may have replaced them.
            registered = await self.tree.fetch_commands()
            if {command.name for command in registered} == {command.name for command in ours}:
                return
        await self.tree.sync()
        await self._db.set_note("commands", digest)
        log.info("Registered the slash commands")


def _without_user_ids(record: logging.LogRecord) -> bool:
    """Take people's ids out of the addresses that discord.py logs for rate limited requests."""
    record.msg, record.args = re.sub(r"/(members|users)/\d+", r"/\1/…", record.getMessage()), ()
    return True


class Assembly(Protocol):
    """The bot, with the services that its process has to look after."""

    @property
    def bot(self) -> CamelBot: ...
    @property
    def db(self) -> Database: ...
    @property
    def engine(self) -> Engine: ...
    @property
    def settings(self) -> Settings: ...


def assemble(
    settings: Settings | None = None, rng: Random | None = None, pools: Pools | None = None
) -> Assembly:
    """Build the whole bot. Unless given an `rng`, it draws dice from the operating system."""
    logging.getLogger("discord.http").addFilter(_without_user_ids)
    build: Callable[..., Assembly] = import_module(WIRING).assemble
    return build(settings or load_settings(), rng or SystemRandom(), pools or Pools())


def create_bot(settings: Settings | None = None, rng: Random | None = None) -> CamelBot:
    """The whole bot, not yet logged in."""
    return assemble(settings, rng).bot
