"""What can go wrong with the file, in words for whoever has to fix it."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_BUSY: "another program has locked the database",
    sqlite3.SQLITE_READONLY: "the database can't be written to",
    sqlite3.SQLITE_CANTOPEN: "the database can't be opened for writing",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_CORRUPT: "the database is damaged",
    sqlite3.SQLITE_NOTADB: "the file is not a database",
}
_UNSOUND = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class StorageError(Exception):
    """Its text is a cause that fits after "because"."""


class WrongDatabase(StorageError):
    """The fault is in what the file holds, so trying again is no use."""


class NewerDatabase(WrongDatabase):
    pass


@contextmanager
def plainly() -> Iterator[None]:
    """Turn faults of the disk into `StorageError`, and let faults of our own SQL through."""
    try:
        yield
    except sqlite3.Error as error:
        # The low byte is the primary code; the rest only refines it.
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if cause := _CAUSES.get(code):
            raise (WrongDatabase if code in _UNSOUND else StorageError)(cause) from error
        raise
