"""Getting deleted rows out of the file's unused space and its write-ahead log, where they would linger."""

from contextlib import suppress

from bot.runtime.retry import Backoff
from bot.runtime.tasks import Tasks
from bot.storage.database import Database
from bot.storage.errors import StorageError

RETRIES = Backoff(60.0, 60.0)


class Scrubber:
    """Rewrites the file and empties the log, once no reader, such as a backup, is in the way."""

    def __init__(self, db: Database, tasks: Tasks) -> None:
        self._db, self._tasks = db, tasks

    async def scrub(self) -> None:
        with suppress(StorageError):
            await self._db.vacuum()
        await self._empty_log()

    async def _empty_log(self) -> None:
        with suppress(StorageError):
            if await self._db.scrub():
                return
        self._tasks.spawn_after(RETRIES.wait(0), self._empty_log)
