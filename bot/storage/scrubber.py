"""Getting deleted rows out of the write-ahead log, where they would linger."""

from contextlib import suppress

from bot.runtime.tasks import Tasks
from bot.storage.database import Database
from bot.storage.errors import StorageError

RETRY = 60.0


class Scrubber:
    """Empties the log, and tries again for as long as a reader, such as a backup, is in the way."""

    def __init__(self, db: Database, tasks: Tasks) -> None:
        self._db, self._tasks = db, tasks

    async def scrub(self) -> None:
        with suppress(StorageError):
            if await self._db.scrub():
                return
        self._tasks.spawn_after(RETRY, self.scrub)
