"""Checking the database for damage and backing it up, in the background while games go on."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from pathlib import Path

from discord.utils import escape_markdown

from bot.cli.run.alerts import OwnerAlerts
from bot.cli.setup import restore_advice
from bot.runtime.processes import Processes, WorkerError
from bot.runtime.retry import Backoff
from bot.storage.backups import back_up_daily, daily_backup, daily_backups
from bot.storage.copies import age_copies
from bot.storage.database import Database
from bot.storage.errors import ErrorKind, StorageError, error_of
from bot.storage.files import check_file

log = logging.getLogger(__name__)

RETRIES = Backoff(3600.0, 3600.0, jitter=0)
"""The waits between tries at today's backup. Once that is made, a try only looks at the date."""
AGEING_INTERVAL = 300.0
"""Seconds between notes of the running time, so that short runs count too."""
PATIENCE = 6 * 3600.0
"""Seconds after which a check or a backup is taken to hang."""


def check_if_marked(path: Path) -> None:
    """Before logging in, check a file that the last run found damaged. Raises if it still is."""
    if _damage_marker(path).exists():
        if path.exists():
            check_file(path)
        _damage_marker(path).unlink()


async def expire_copies(db: Database, path: Path) -> None:
    """Count the running time of the copies that upgrades and restores have left, until cancelled."""
    clock = asyncio.get_running_loop().time
    counted = clock()
    while True:
        with suppress(StorageError):  # The heartbeat reports that.
            now, before = clock(), await db.note("copies")
            ages = await asyncio.to_thread(age_copies, path, before, now - counted)
            if ages != before:
                await db.set_note("copies", ages)
            counted = now
        await asyncio.sleep(AGEING_INTERVAL)


class Maintenance:
    """Checks the database at the start and whenever a query meets damage, and backs it up once a day."""

    def __init__(self, db: Database, path: Path, keep: int, alerts: OwnerAlerts) -> None:
        self._db, self._path, self._keep, self._alerts = db, path, keep, alerts

    async def run(self) -> None:
        """Check and back up until cancelled. Raises `StorageError` if the database is damaged."""
        while True:
            self._db.damage_seen.clear()
            await self._check()
            while not self._db.damage_seen.is_set():
                await self._back_up_if_due()
                with suppress(TimeoutError):
                    async with asyncio.timeout(RETRIES.wait()):
                        await self._db.damage_seen.wait()

    async def _check(self) -> None:
        error = await _in_a_process(partial(check_file, self._path))
        if error and error.kind is ErrorKind.DAMAGED:
            with suppress(OSError):
                _damage_marker(self._path).touch()
            self._alerts.send(
                "⚠️ Camel Up has stopped, because its database is damaged."
                f" {escape_markdown(restore_advice(self._path))}"
            )
            raise error
        if error:
            log.warning("The database could not be checked, because %s", error)

    async def _back_up_if_due(self) -> None:
        today = datetime.fromtimestamp(time.time(), UTC).date()
        copy = daily_backup(self._path, today)
        # One made on a wrong date may have today's name.
        if not self._keep or (await asyncio.to_thread(daily_backups, self._path))[-1:] == [copy]:
            return
        error = await _in_a_process(partial(back_up_daily, self._path, today, self._keep))
        if not error:
            log.info("Backed up the database to %s", copy)
            return
        if error.kind is ErrorKind.DAMAGED:
            await self._check()  # It may be only the copy.
        log.warning("The daily backup failed, because %s. The next try is in an hour", error)
        self._alerts.send_once(
            "backup-failed",
            f"⚠️ Camel Up’s daily backup failed, because {escape_markdown(str(error))}."
            " Games go on, and it tries again every hour.",
        )


async def _in_a_process(job: Callable[[], None]) -> StorageError | None:
    """Run a job in a process that yields to the games and can be stopped at once, and return its error."""
    pool = Processes(niceness=19, patience=PATIENCE)
    try:
        return await asyncio.wrap_future(pool.submit(error_of, job))
    except (WorkerError, OSError) as fault:
        log.warning("A maintenance process failed: %s", fault)
        return StorageError(ErrorKind.FAILING, "its process failed")
    finally:
        pool.shutdown(wait=False)
        pool.abort()


def _damage_marker(path: Path) -> Path:
    return Path(f"{path}.damaged")
