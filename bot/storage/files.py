"""A database as files on disk: whose it is, whether it is sound, and who may read it."""

import logging
import os
import sqlite3
import stat
import sys
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import quote

from bot.storage.errors import ErrorKind, StorageError, storage_errors

log = logging.getLogger(__name__)

APPLICATION_ID = int.from_bytes(b"CAML")
SIZE_QUERY = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"


def log_of(path: Path) -> Path:
    """The write-ahead log. While it exists, it holds the newest part of the database."""
    return Path(f"{path}-wal")


def parts_of(path: Path) -> list[Path]:
    """The database, and the files that SQLite may keep beside it."""
    return [path, log_of(path), Path(f"{path}-shm"), Path(f"{path}-journal")]


def is_part_of(database: Path, file: Path) -> bool:
    parts = [*parts_of(database), Path(f"{database}.lock")]
    return any(file == part or (file.exists() and part.exists() and file.samefile(part)) for part in parts)


def connect(path: Path, options: str = "mode=rw") -> sqlite3.Connection:
    """Open a file that exists, with the options of an SQLite URI."""
    # Not `as_uri`, which gives a Windows network share a host name that SQLite refuses.
    return sqlite3.connect(f"file:{quote(os.fsencode(path.resolve()))}?{options}", uri=True)


def stored_version(path: Path) -> int:
    """The schema's version, 0 for a missing or empty file. Raises for another program's or a cut one."""
    if not path.exists():
        return 0
    if path.is_dir():
        raise StorageError(ErrorKind.UNWRITABLE, "it is a folder, not a file")
    # Closing a writer would fold a crash's log into the file, and a plain reader would start a new log.
    has_log = log_of(path.resolve()).exists()
    with storage_errors(), closing(connect(path, "mode=ro" if has_log else "immutable=1")) as file:
        application, version, page_size = (
            int(file.execute(f"PRAGMA {name}").fetchone()[0])
            for name in ("application_id", "user_version", "page_size")
        )
        if application != APPLICATION_ID:
            if file.execute("SELECT 1 FROM sqlite_master").fetchone():
                raise StorageError(ErrorKind.FOREIGN)
            return 0
    # SQLite notices whole pages that are missing, but reads the lost end of a page as zeros.
    if not has_log and path.stat().st_size % page_size:
        raise StorageError(ErrorKind.DAMAGED, "the file is damaged: its end is missing")
    return version


def check_file(path: Path) -> None:
    """Read every page and compare each index with its table. Raises if anything is wrong."""
    with storage_errors(), closing(connect(path, "mode=ro")) as file:
        if file.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
            raise StorageError(ErrorKind.DAMAGED)


def sync(folder: Path) -> None:
    """Make the renames in a folder outlast a power cut."""
    with suppress(OSError):  # Windows and some network disks can't.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def make_private(path: Path) -> None:
    """Create the file if it is missing, and close it to other users. SQLite gives new logs the same mode."""
    if not path.exists():
        path.touch(mode=0o600)
    if sys.platform == "win32":
        return  # There are no modes: a file is as private as its folder.
    for part in parts_of(path.resolve()):
        try:
            if (mode := stat.S_IMODE(part.stat().st_mode)) & 0o077:
                part.chmod(mode & 0o700)
        except FileNotFoundError:
            pass
        except OSError as error:
            log.warning("Other users can read %s, and its mode can't be changed: %s", part, error.strerror)
