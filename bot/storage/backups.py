"""Checked copies of the database."""

import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.storage.errors import Fault, StorageError, storage_errors
from bot.storage.files import check, connect


def back_up(path: Path, copy: Path) -> None:
    """A consistent, checked copy in a single private file, also while the bot is writing. All or nothing."""
    try:
        with storage_errors(), TemporaryDirectory(dir=copy.parent, prefix=".camelup-") as folder:
            draft = Path(folder, copy.name)
            draft.touch(mode=0o600)
            with closing(connect(path)) as source, closing(sqlite3.connect(draft)) as target:
                # Reading fails if the file is locked, where `backup` would wait for ever.
                source.execute("BEGIN").execute("SELECT 1 FROM sqlite_master")
                source.backup(target)
                target.execute("PRAGMA journal_mode = DELETE")
                check(target)
            draft.replace(copy)
    except OSError as error:
        raise StorageError(Fault.UNWRITABLE, f"{copy} can't be written ({error.strerror})") from error
