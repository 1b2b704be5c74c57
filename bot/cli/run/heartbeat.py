"""Every few seconds: is the bot connected, and can it save? The log, `health` and the owner are told."""

import asyncio
import logging
import secrets
import time
from contextlib import suppress
from pathlib import Path

from discord.utils import escape_markdown

from bot.cli.run.alerts import OwnerAlerts
from bot.cli.run.status import INTERVAL, Status, last_connected, write_status
from bot.client import CamelBot
from bot.storage.database import Database
from bot.storage.errors import ErrorKind, StorageError

log = logging.getLogger(__name__)

CHANGES = ("on_ready", "on_shard_ready", "on_shard_resumed", "on_shard_disconnect")
LONG_DOWNTIME = 3600.0
MOVE_BYTES = 64_000
"""More than a move writes."""


class Heartbeat:
    """Keeps the status file up to date."""

    def __init__(self, bot: CamelBot, db: Database, path: Path, alerts: OwnerAlerts) -> None:
        self._db = db
        self._bot, self._path, self._alerts = bot, path, alerts
        self._connected = False
        self._last_connected = last_connected(path)
        self._unsaved_since: float | None = None

    async def run(self) -> None:
        """Update the status until cancelled."""
        changed = asyncio.Event()

        async def on_change(*_: object) -> None:
            changed.set()

        for event in CHANGES:
            self._bot.add_listener(on_change, event)
        try:
            while True:
                changed.clear()
                await self._beat()
                with suppress(TimeoutError):
                    async with asyncio.timeout(INTERVAL):
                        await changed.wait()
        finally:
            write_status(self._path, Status.OFFLINE)

    async def _beat(self) -> None:
        saving = await self._try_saving()
        connected = self._bot.connected
        online = Status.CONNECTED if saving else Status.UNSAVED
        write_status(self._path, online if connected else Status.OFFLINE)
        if connected and not self._connected:
            log.info("Connected to Discord; servers: %d", len(self._bot.guilds))
        elif self._connected and not connected and not self._bot.is_closed():
            log.info("Not connected to Discord; the turn clocks stand still")
        self._connected = connected
        if connected:
            self._report_downtime()

    async def _try_saving(self) -> bool:
        """Write something, so that a fault and its end are noticed while nobody plays."""
        # After a fault, a few bytes may still fit where a move does not.
        filler = secrets.token_hex(MOVE_BYTES // 2 if self._db.write_error else 4)
        try:
            await self._db.set_note("heartbeat", filler)
        except StorageError as error:
            # Closed or damaged, the bot is about to stop.
            if error.kind not in (ErrorKind.CLOSED, ErrorKind.DAMAGED):
                self._report_unsaved(error)
            return False
        if self._unsaved_since is not None:
            log.info("Saving works again")
        self._unsaved_since = None
        return True

    def _report_unsaved(self, error: StorageError) -> None:
        if self._unsaved_since is None:
            self._unsaved_since = time.monotonic()
            log.warning("Nothing can be saved, because %s", error)
        elif time.monotonic() - self._unsaved_since >= INTERVAL:  # A moment's lock is not worth a message.
            self._alerts.send_once(
                "save-failed",
                f"⚠️ Camel Up can’t save, because {error}. Moves are refused, and no game is lost."
                " Play resumes by itself once that is fixed."
                f" The database is {escape_markdown(str(self._path))}.",
            )

    def _report_downtime(self) -> None:
        since, now = self._last_connected, time.time()
        self._last_connected = now
        if since and now - since > LONG_DOWNTIME:
            self._alerts.send(
                f"🐪 Camel Up is back. It was offline from <t:{since:.0f}:f> to <t:{now:.0f}:f>."
                " The turn clocks stood still meanwhile, and the games carry on."
            )
