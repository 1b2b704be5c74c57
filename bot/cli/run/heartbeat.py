"""A file beside the database that is fresh only while the bot is connected and responsive."""

import asyncio
import logging
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bot.client import CamelBot

log = logging.getLogger(__name__)

INTERVAL = 10.0
CHANGES = ("on_ready", "on_shard_ready", "on_shard_resumed", "on_shard_disconnect")


def is_fresh(database: Path) -> bool:
    try:
        return time.time() - _file(database).stat().st_mtime < 3 * INTERVAL
    except OSError:
        return False


async def beat(bot: "CamelBot", database: Path) -> None:
    """Keep the file up to date until cancelled, and log each change."""
    changed, was_connected = asyncio.Event(), False

    async def on_change(*_: object) -> None:
        changed.set()

    for event in CHANGES:
        bot.add_listener(on_change, event)
    try:
        while True:
            changed.clear()
            connected = bot.engine.clock.running  # It stands still unless every shard is connected.
            _mark(database, connected)
            if connected and not was_connected:
                log.info("Connected to Discord; servers: %d", len(bot.guilds))
            elif was_connected and not connected and not bot.is_closed():
                log.info("Not connected to Discord; the turn clocks stand still")
            was_connected = connected
            with suppress(TimeoutError):
                async with asyncio.timeout(INTERVAL):
                    await changed.wait()
    finally:
        _mark(database, connected=False)


def _mark(database: Path, connected: bool) -> None:
    with suppress(OSError):  # A disk that refuses this is unhealthy, and that is how it will look.
        if connected:
            _file(database).touch()
        else:
            _file(database).unlink(missing_ok=True)


def _file(database: Path) -> Path:
    return Path(f"{database}.connected")
