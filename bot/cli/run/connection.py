"""Logging in and staying connected, with each way that it can fail put into words."""

import asyncio
import gc
import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import aiohttp
import discord

from bot.cli.process import NETWORK_FAULTS
from bot.cli.run.heartbeat import beat
from bot.cli.run.login_backoff import LoginBackoff
from bot.cli.setup import TRY_LATER, explained
from bot.cli.terminal import Refusal, printable
from bot.client import CamelBot

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    create_public_threads=True,
)
AUTHENTICATION_FAILED = 4004


class TokenRefused(Exception):
    pass


async def check(token: str) -> None:
    """Without connecting to the gateway, so it doesn't count as a login."""
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        with _in_words():
            await client.login(_sendable(token))


async def serve(bot: CamelBot, token: str, database: Path) -> None:
    """Until cancelled. Leaving the bot's block closes it, which finishes the moves in flight."""
    async with bot:
        # The network's faults are `OSError`s too, so they are named first.
        with explained(database), _in_words():
            await bot.login(_sendable(token))
        # All that is loaded so far is here to stay. Searching it for garbage would stall every table.
        gc.freeze()
        assert bot.application
        _introduce(bot.application)
        backoff, heartbeat = LoginBackoff(database), asyncio.create_task(beat(bot, database))
        try:
            await backoff.before_login()
            with _in_words():
                await bot.connect()
        except asyncio.CancelledError:
            log.info("Stopping, once the moves in flight are done")
            backoff.reset()
            raise
        finally:
            heartbeat.cancel()


def _introduce(application: discord.AppInfo) -> None:
    invite = discord.utils.oauth_url(application.id, permissions=PERMISSIONS)
    lines = [
        f"Logged in as {printable(application.name)}. To add it to a server, open:",
        f"  {invite}",
        "Then type /camel new in a channel. Ctrl-C stops the bot.",
    ]
    if application.bot_public:
        lines.append(
            "Public Bot is on, so anyone can add it to a server. docs/hosting.md shows how to turn it off."
        )
    if application.bot_require_code_grant:
        lines.append(
            "The link won't work until you turn off Requires OAuth2 Code Grant, on the portal's Bot page."
        )
    print(*lines, sep="\n", flush=True)


def _sendable(token: str) -> str:
    token = token.removeprefix("Bot ").strip()
    if not re.fullmatch(r"[!-~]+", token):
        raise TokenRefused
    return token


@contextmanager
def _in_words() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise TokenRefused from None
    except discord.ConnectionClosed as closed:
        if closed.code == AUTHENTICATION_FAILED:
            raise TokenRefused from None
        raise Refusal(
            f"Discord closed the connection (code {closed.code}). Start again.", TRY_LATER
        ) from None
    except discord.HTTPException as error:
        raise Refusal(
            f"Discord answered with error {error.status}. See discordstatus.com, and try again later.",
            TRY_LATER,
        ) from None
    except aiohttp.ClientSSLError:
        raise Refusal(
            "Can't verify Discord's certificate. Check this machine's date and its root certificates"
            " (on macOS, run Python's Install Certificates.command).",
            TRY_LATER,
        ) from None
    except (*NETWORK_FAULTS, discord.GatewayNotFound):
        raise Refusal(
            "Can't reach Discord. Check this machine's network, DNS and firewall, and start again."
            " To play offline: camelup demo",
            TRY_LATER,
        ) from None
