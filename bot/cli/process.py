"""What the commands that keep running share: short logs, and stopping cleanly when asked."""

import asyncio
import logging
import signal
import sys
from collections.abc import Coroutine
from contextlib import suppress

import aiohttp
import discord
from discord.gateway import ReconnectWebSocket

NETWORK_FAULTS = (OSError, aiohttp.ClientError, discord.ConnectionClosed, ReconnectWebSocket)
STOP_SIGNALS = [signal.SIGINT, signal.SIGTERM]
if sys.platform == "win32":
    STOP_SIGNALS.append(signal.SIGBREAK)

_secrets: set[str] = set()


def start_logging(level: int) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Brief("{asctime} {levelname} {message}", "%Y-%m-%d %H:%M:%S", style="{"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    for package in ("bot", "cogs"):
        logging.getLogger(package).setLevel(level)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # The bot has no voice.


def hide_from_logs(secret: str) -> None:
    """Keep a secret out of the logs, where an exception may quote the request that carried it."""
    _secrets.add(secret)


def run_until_stopped(work: Coroutine[None, None, None]) -> None:
    """Run `work` until Ctrl-C or SIGTERM cancels it. A second signal can't interrupt its clean-up."""

    async def run() -> None:
        loop, task = asyncio.get_running_loop(), asyncio.create_task(work)

        def stop() -> None:
            if not task.cancelling():
                task.cancel()

        # Not `loop.add_signal_handler`, which Windows lacks.
        before = {
            number: signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop))
            for number in STOP_SIGNALS
        }
        try:
            with suppress(asyncio.CancelledError):
                await task
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)

    asyncio.run(run())


class _Brief(logging.Formatter):
    """Leaves out secrets, and the tracebacks of ordinary network faults."""

    def format(self, record: logging.LogRecord) -> str:
        error = record.exc_info[1] if record.exc_info else None
        if record.name.startswith("discord.") and isinstance(error, NETWORK_FAULTS):
            record.exc_info = None  # discord.py logs a traceback with every attempt to reconnect.
        line = super().format(record)
        for secret in _secrets:
            line = line.replace(secret, "[token]")
        return line
