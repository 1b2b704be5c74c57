"""Spacing out logins. Discord resets a token after 1,000 in a day, which a crash loop would soon reach."""

import asyncio
import logging
import time
from contextlib import suppress
from pathlib import Path

from bot.runtime.retry import Backoff

log = logging.getLogger(__name__)

FREE_FAILURES = 5
RETRIES = Backoff(180.0, 180.0, jitter=0)
"""The waits between logins after that many failed runs in a row: at most 480 a day."""
FORGIVEN_AFTER = 3600.0
"""Seconds after a login at which the count starts again."""


class LoginBackoff:
    """Spaces out logins. A file counts them, one byte each, until the bot is stopped on purpose."""

    def __init__(self, database: Path) -> None:
        self._tally = Path(f"{database}.logins")

    async def before_login(self) -> None:
        """Wait if the last runs failed, and count this one as failed until `reset`."""
        failures, since_last = 0, 0.0
        with suppress(OSError):
            found = self._tally.stat()
            since_last = max(0, time.time() - found.st_mtime)  # A Raspberry Pi's clock can go backwards.
            failures = found.st_size if since_last < FORGIVEN_AFTER else 0
        if failures >= FREE_FAILURES and (wait := RETRIES.wait(failures) - since_last) > 0:
            log.warning("The last %d runs failed. Waiting %.0f s, as Discord limits logins", failures, wait)
            await asyncio.sleep(wait)
        with suppress(OSError):
            self._tally.write_bytes(b"|" * (failures + 1))

    def reset(self) -> None:
        with suppress(OSError):
            self._tally.unlink()
