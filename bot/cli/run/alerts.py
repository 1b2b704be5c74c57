"""Direct messages to the bot's owner, who may not be reading its log."""

import logging
import secrets
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

import discord

from bot.cli.process import NETWORK_FAULTS
from bot.client import CamelBot
from bot.runtime.retry import Backoff
from bot.runtime.tasks import Tasks

log = logging.getLogger(__name__)

RETRIES = Backoff(60.0, 60.0)
QUIET = 6 * 3600.0
"""Seconds for which a problem must have stayed away before it is worth another message."""


class OwnerAlerts:
    """Sends in the background, and tries again for as long as Discord can't be reached."""

    def __init__(self, bot: CamelBot, database: Path) -> None:
        self._bot, self._database = bot, database
        self._last_seen: dict[str, float] = {}
        self.sending = Tasks()

    def send(self, text: str) -> None:
        nonce = secrets.token_hex(8)  # With it, Discord drops a repeat of a message that did arrive.
        self.sending.keep_trying(partial(self._deliver, text, nonce), RETRIES)

    def send_once(self, problem: str, text: str) -> None:
        """Send one message about a problem for as long as it lasts. Call it whenever that is seen."""
        # A file remembers it across restarts, and memory does if the disk is the problem.
        marker = Path(f"{self._database}.{problem}")
        with suppress(OSError):
            self._last_seen.setdefault(problem, marker.stat().st_mtime)
        if time.time() - self._last_seen.get(problem, 0) > QUIET:
            self.send(text)
        self._last_seen[problem] = time.time()
        with suppress(OSError):
            marker.touch()

    async def _deliver(self, text: str, nonce: str) -> bool:
        """Send it. False if it is worth another try."""
        application = self._bot.application
        assert application
        owner = (application.team and application.team.owner_id) or application.owner.id
        try:
            channel = await self._bot.budget.spend(partial(self._bot.create_dm, discord.Object(owner)))
            await self._bot.budget.spend(partial(channel.send, text, nonce=nonce))
        except (discord.DiscordServerError, *NETWORK_FAULTS):
            return False
        except discord.HTTPException as error:
            log.warning(
                "Can't message the owner (error %d). They must share a server with the bot,"
                " and allow direct messages from it",
                error.code or error.status,
            )
        return True
