"""What can go wrong with the database file."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import Enum


class ErrorKind(Enum):
    """Why the database can't be used. The last three are only met when a file is opened."""

    FULL = "the disk is full"
    FAILING = "the disk is full or failing"
    """An input or output error, which is also how some systems report a full disk."""
    LOCKED = "another program has locked the database"
    UNWRITABLE = "the database can't be written to"
    DAMAGED = "the database is damaged"
    CLOSED = "the bot is restarting"
    LOST = "it is missing or empty, though it has backups"
    FOREIGN = "it belongs to another program"
    NEWER = "it was written by a newer release of camelup"


_SQLITE_KINDS = {
    sqlite3.SQLITE_FULL: ErrorKind.FULL,
    sqlite3.SQLITE_IOERR: ErrorKind.FAILING,
    sqlite3.SQLITE_BUSY: ErrorKind.LOCKED,
    sqlite3.SQLITE_READONLY: ErrorKind.UNWRITABLE,
    sqlite3.SQLITE_CANTOPEN: ErrorKind.UNWRITABLE,
    sqlite3.SQLITE_CORRUPT: ErrorKind.DAMAGED,
}


class StorageError(Exception):
    """A fault of the file or its disk. Its text is the cause in English, for logs and the command line."""

    def __init__(self, kind: ErrorKind, cause: str | None = None) -> None:
        super().__init__(cause or kind.value)
        self.kind = kind

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.kind, str(self))


def error_of(job: Callable[[], object]) -> StorageError | None:
    """Run a job and return its error, which is how one gets out of a worker process whole."""
    try:
        job()
    except StorageError as error:
        return error
    return None


@contextmanager
def storage_errors() -> Iterator[None]:
    """Turn faults of the file or its disk into `StorageError`, and let mistakes in our own SQL through."""
    try:
        yield
    except sqlite3.Error as error:
        # The low byte is the primary code; the rest only refines it.
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code == sqlite3.SQLITE_NOTADB:
            raise StorageError(ErrorKind.DAMAGED, "the file is not a database") from error
        if code in _SQLITE_KINDS:
            raise StorageError(_SQLITE_KINDS[code]) from error
        raise
