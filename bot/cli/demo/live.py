"""SimCord in real time. Left alone, its clock stands still and each action waits for all that follows."""

import asyncio
import math
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

import discord
from simcord import Env
from simcord._settlement import _run_due_virtual_callbacks

TICK = 0.05
PATIENCE = 1.0
"""Seconds that an action holds up the page. Longer work, such as a recap, is shown when it is done."""


class LiveEnv(Env):
    def __init__(self, bot: discord.Client, name: str) -> None:
        super().__init__(bot, shard_count=1, settle_timeout=60)
        self.backend.bot_user.name = name
        self.backend.clock._epoch = datetime.now(UTC)
        self._live = False

    async def keep_time(self) -> None:
        """For ever. This is no SimCord operation, so it never stands in the way of an action."""
        self._live = True
        while True:
            self.backend.advance_clock(max(0, (datetime.now(UTC) - self.now()).total_seconds()))
            _run_due_virtual_callbacks(self._settlement_state(), math.inf)
            await asyncio.sleep(TICK)

    async def close_bot(self) -> None:
        with self._bot_scope():
            closing = asyncio.create_task(self.bot.close())
        await closing

    def _schedule_timer(self, *_: Any, **__: Any) -> None:
        """Only `keep_time` fires timers, so no action waits for a computer's next move."""

    async def _settle_internal(self, **options: Any) -> None:
        if self._live:
            options["timeout"] = PATIENCE
        with suppress(TimeoutError):
            await super()._settle_internal(**options)
