"""Logging in and staying connected, with each way that it can fail put into words."""

import asyncio
import gc
import logging
import re
import sys
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from pathlib import Path

import aiohttp
import discord

from bot.catalogues import BadCatalogue
from bot.cli.invocation import demo_advice
from bot.cli.process import NETWORK_FAULTS
from bot.cli.run.alerts import OwnerAlerts
from bot.cli.run.heartbeat import Heartbeat
from bot.cli.run.login_backoff import LoginBackoff
from bot.cli.run.maintenance import Maintenance, expire_copies
from bot.cli.setup import NEEDS_OWNER, TRY_LATER, explained
from bot.cli.terminal import Refusal, printable
from bot.client import Assembly, CamelBot
from bot.permissions import invite_link

log = logging.getLogger(__name__)

AUTHENTICATION_FAILED = 4004
LAST_ALERT_WAIT = 5.0


class TokenRefused(Exception):
    """Discord does not accept the token."""


async def check(token: str) -> None:
    """Try a token. This doesn't connect to the gateway, so it doesn't count as a login."""
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        with _in_words():
            await client.login(_sendable(token))


async def serve(parts: Assembly, token: str, database: Path) -> None:
    """Run the bot until cancelled. Leaving its block closes it, which finishes the moves in flight."""
    async with parts.bot as bot:
        # The network's faults are `OSError`s too, so they are named first.
        with explained(database), _in_words():
            await bot.login(_sendable(token))
        _shorten_pauses()
        assert bot.application
        _introduce(bot.application)
        alerts, backoff = OwnerAlerts(bot, database), LoginBackoff(database)
        try:
            with explained(database):
                await _until_one_ends(
                    _connect(bot, backoff),
                    parts.engine.watch_for_freezes(),
                    Heartbeat(bot, parts.db, database, alerts).run(),
                    Maintenance(parts.db, database, parts.settings.camelup_backups, alerts).run(),
                    expire_copies(parts.db, database),
                )
        except asyncio.CancelledError:
            log.info("Stopping, once the moves in flight are done")
            backoff.reset()
            raise
        finally:
            await alerts.sending.close(LAST_ALERT_WAIT)


def _shorten_pauses() -> None:
    """Keep the interpreter's own work from stalling every table."""
    # What is loaded by now is never freed, so it needn't be searched for garbage.
    gc.freeze()
    # A move's objects are dead before they count as old, which makes full collections rare.
    gc.set_threshold(10_000, 2, 50)
    # The database's thread needs the interpreter's lock back after each statement.
    sys.setswitchinterval(0.0005)


async def _connect(bot: CamelBot, backoff: LoginBackoff) -> None:
    await backoff.before_login()
    with _in_words():
        await bot.connect()


async def _until_one_ends(*jobs: Coroutine[None, None, None]) -> None:
    """Run jobs until one ends, and cancel the others. A task group would wrap its exception."""
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        await next(asyncio.as_completed(tasks))
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


def _introduce(application: discord.AppInfo) -> None:
    invite = invite_link(application.id)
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
    except BadCatalogue as error:
        raise Refusal(str(error), NEEDS_OWNER) from None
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
            f"{demo_advice()}",
            TRY_LATER,
        ) from None
