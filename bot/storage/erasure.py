"""Getting deleted rows out of the file's unused space and its write-ahead log, where they would linger."""

from contextlib import suppress

from bot.runtime.retry import Backoff
from bot.runtime.tasks import Tasks
from bot.storage.database import Database
from bot.storage.errors import StorageError

RETRIES = Backoff(60.0, 60.0)


async def scrub(db: Database, tasks: Tasks) -> None:
    """Rewrite the file and empty the log, once no reader, such as a backup, is in the way."""
    with suppress(StorageError):
        await db.vacuum()
    if not await db.empty_log():
        tasks.keep_trying(db.empty_log, RETRIES)
