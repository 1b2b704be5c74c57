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
        if not await self._empty_log():
            self._tasks.keep_trying(self._empty_log, RETRIES)

    async def _empty_log(self) -> bool:
        with suppress(StorageError):
            return await self._db.scrub()
        return False
