"""Bringing a database file up to this version."""

import logging
import os
import sqlite3
from contextlib import closing
from importlib.resources import files
from pathlib import Path

from bot.storage.backups import backup_folder, daily_backups, remove_drafts
from bot.storage.copies import NOTICE, copy_before_upgrade, kept_copies
from bot.storage.errors import ErrorKind, StorageError, storage_errors
from bot.storage.files import APPLICATION_ID, make_private, stored_version

log = logging.getLogger(__name__)


def migrations() -> list[str]:
    """The scripts, in order. A file's `user_version` is how many of them it has had."""
    scripts = sorted(files("bot.storage").joinpath("migrations").iterdir(), key=lambda script: script.name)
    return [script.read_text("utf-8") for script in scripts if script.name.endswith(".sql")]


def migrate(path: Path) -> None:
    """Create the file or upgrade it, after a backup."""
    scripts, version = migrations(), version_of(path)
    if not version and (daily_backups(path) or kept_copies(path)):
        raise StorageError(ErrorKind.LOST)  # An empty database would in time push out every good backup.
    # SQLite would find out too, but only after making a read-only log, which outlasts the fix.
    if path.exists() and not os.access(path, os.W_OK):
        raise StorageError(ErrorKind.UNWRITABLE, "the file is read-only to this user")
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        make_private(path)
    except OSError as error:
        raise StorageError(ErrorKind.UNWRITABLE, f"it can't be created ({error.strerror})") from error
    for folder in path.parent, backup_folder(path):
        remove_drafts(folder, path)
    if 0 < version < len(scripts):
        try:
            copy = copy_before_upgrade(path, version)
        except StorageError as error:
            raise StorageError(error.kind, f"it must be copied before an upgrade, and {error}") from error
        log.info("Upgrading the database; the old one is kept as %s. %s", copy, NOTICE)
    with storage_errors(), closing(sqlite3.connect(path, isolation_level=None)) as file:
        file.executescript("PRAGMA journal_mode = WAL; PRAGMA secure_delete = ON")
        for number, script in enumerate(scripts[version:], version + 1):
            file.executescript(f"BEGIN; {script}\n; {_stamp(number)} COMMIT;")
        # Also when nothing was due, so that a disk that takes no writes fails now and not at the first move.
        file.executescript(_stamp(len(scripts)))


def version_of(path: Path) -> int:
    """The schema's version, 0 for a missing or empty file. Raises for a file that must not be touched."""
    version = stored_version(path)
    if version > len(migrations()):
        raise StorageError(ErrorKind.NEWER)
    return version


def _stamp(version: int) -> str:
    return f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {version};"
