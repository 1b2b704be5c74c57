"""What can go wrong with the database file."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import StrEnum, auto


class Fault(StrEnum):
    """Why the database can't be used. The last three are only met when a file is opened."""

    FULL = auto()
    FAILING = auto()
    """An input or output error, which is also how some systems report a full disk."""
    LOCKED = auto()
    UNWRITABLE = auto()
    DAMAGED = auto()
    CLOSED = auto()
    """The bot is starting or stopping."""
    LOST = auto()
    FOREIGN = auto()
    NEWER = auto()


_CAUSES = {
    Fault.FULL: "the disk is full",
    Fault.FAILING: "the disk is full or failing",
    Fault.LOCKED: "another program has locked the database",
    Fault.UNWRITABLE: "the database can't be written to",
    Fault.DAMAGED: "the database is damaged",
    Fault.CLOSED: "the bot is restarting",
    Fault.LOST: "it is missing or empty, though it has backups",
    Fault.FOREIGN: "it belongs to another program",
    Fault.NEWER: "it was written by a newer release of camelup",
}
_SQLITE_FAULTS = {
    sqlite3.SQLITE_FULL: Fault.FULL,
    sqlite3.SQLITE_IOERR: Fault.FAILING,
    sqlite3.SQLITE_BUSY: Fault.LOCKED,
    sqlite3.SQLITE_READONLY: Fault.UNWRITABLE,
    sqlite3.SQLITE_CANTOPEN: Fault.UNWRITABLE,
    sqlite3.SQLITE_CORRUPT: Fault.DAMAGED,
}


class StorageError(Exception):
    """A fault of the file or its disk. Its text is the cause in English, for logs and the command line."""

    def __init__(self, fault: Fault, cause: str | None = None) -> None:
        super().__init__(cause or _CAUSES[fault])
        self.fault = fault

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.fault, str(self))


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
            raise StorageError(Fault.DAMAGED, "the file is not a database") from error
        if code in _SQLITE_FAULTS:
            raise StorageError(_SQLITE_FAULTS[code]) from error
        raise
