"""Bringing a database file up to this version, and copying one safely."""

import logging
import os
import sqlite3
from contextlib import closing
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.storage.errors import NewerDatabase, StorageError, WrongDatabase, plainly

log = logging.getLogger(__name__)

APPLICATION_ID = int.from_bytes(b"CAML")


def migrations() -> list[str]:
    """The scripts, in order. A file's `user_version` is how many of them it has had."""
    scripts = sorted(files("bot.storage").joinpath("migrations").iterdir(), key=lambda script: script.name)
    return [script.read_text("utf-8") for script in scripts if script.name.endswith(".sql")]


def migrate(path: Path) -> None:
    """Create the file or upgrade it, after a backup."""
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise StorageError(f"its folder can't be created ({error.strerror})") from error
    scripts, version = migrations(), version_of(path)
    # SQLite would find out too, but only after making a read-only log, which outlasts the fix.
    if path.exists() and not os.access(path, os.W_OK):
        raise StorageError("the file is read-only to this user")
    if 0 < version < len(scripts):
        copy = path.with_name(f"{path.name}.v{version}.backup")
        back_up(path, copy)
        log.info("Upgrading the database; the old one is kept as %s", copy)
    with plainly(), closing(sqlite3.connect(path, isolation_level=None)) as file:
        file.execute("PRAGMA journal_mode = WAL")
        for number, script in enumerate(scripts[version:], version + 1):
            file.executescript(f"BEGIN; {script}\n; {_stamp(number)} COMMIT;")
        # Also when nothing was due, so that a disk that takes no writes fails now and not at the first move.
        file.executescript(_stamp(len(scripts)))


def version_of(path: Path) -> int:
    """0 for a missing or empty file. Raises for one that is not ours to touch, and changes no byte of it."""
    if not path.exists():
        return 0
    if path.is_dir():
        raise StorageError("it is a folder, not a file")
    with plainly(), closing(_read_only(path)) as file:
        ours = file.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
        if not ours and file.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise WrongDatabase("it belongs to another program")
        version: int = file.execute("PRAGMA user_version").fetchone()[0] if ours else 0
    if version > len(migrations()):
        raise NewerDatabase("it was written by a newer release of camelup")
    return version


def back_up(path: Path, copy: Path) -> None:
    """A consistent, checked copy in a single private file, also while the bot is writing. All or nothing."""
    try:
        with plainly(), TemporaryDirectory(dir=copy.parent, prefix=".camelup-") as folder:
            draft = Path(folder, copy.name)
            draft.touch(mode=0o600)
            with closing(_connect(path, "mode=rw")) as source, closing(sqlite3.connect(draft)) as target:
                source.execute("BEGIN")
                source.execute(
                    "SELECT 1 FROM sqlite_master"
                )  # Fails if locked; `backup` would wait for ever.
                source.backup(target)
                target.execute("PRAGMA journal_mode = DELETE")
                if target.execute("PRAGMA quick_check").fetchone() != ("ok",):
                    raise WrongDatabase("the database is damaged")
            draft.replace(copy)
    except OSError as error:
        raise StorageError(f"{copy} can't be written ({error.strerror})") from error


def log_of(path: Path) -> Path:
    """The write-ahead log. While it exists, it holds the newest part of the database."""
    return path.with_name(f"{path.name}-wal")


def _read_only(path: Path) -> sqlite3.Connection:
    # Closing a writer would fold a crash's log into the file, and a mere reader would start a new log.
    return _connect(path, "mode=ro" if log_of(path.resolve()).exists() else "immutable=1")


def _connect(path: Path, how: str) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.resolve().as_uri()}?{how}", uri=True)


def _stamp(version: int) -> str:
    return f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {version};"
