"""Bringing a database file up to this version, and copying one safely."""

import logging
import sqlite3
from contextlib import closing
from importlib.resources import files
from pathlib import Path

from bot.storage.errors import StorageError, WrongDatabase, plainly

log = logging.getLogger(__name__)

APPLICATION_ID = int.from_bytes(b"CAML")


def migrations() -> list[str]:
    """The scripts, in order. A file's `user_version` is how many of them it has had."""
    scripts = sorted(files("bot.storage").joinpath("migrations").iterdir(), key=lambda script: script.name)
    return [script.read_text("utf-8") for script in scripts if script.name.endswith(".sql")]


def migrate(path: Path) -> None:
    """Create the file or upgrade it, after a backup."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise StorageError(f"its folder can't be created ({error.strerror})") from error
    scripts = migrations()
    with plainly(), closing(sqlite3.connect(path, isolation_level=None)) as file:
        version = _version(file)
        if version > len(scripts):
            raise WrongDatabase("it was written by a newer release of camelup")
        if 0 < version < len(scripts):
            copy = path.with_name(f"{path.name}.v{version}.backup")
            back_up(path, copy)
            log.info("Upgrading the database; the old one is kept as %s", copy)
        file.execute("PRAGMA journal_mode = WAL")
        for number, script in enumerate(scripts[version:], version + 1):
            file.executescript(f"BEGIN; {script}; {_stamp(number)} COMMIT;")
        # Also when nothing was due, so that a read-only file fails now and not at the first move.
        file.executescript(_stamp(len(scripts)))


def back_up(path: Path, copy: Path) -> None:
    """A consistent copy in a single file, also while the bot is writing."""
    with (
        plainly(),
        closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", uri=True)) as source,
        closing(sqlite3.connect(copy)) as target,
    ):
        source.backup(target)
        target.execute("PRAGMA journal_mode = DELETE")


def _version(file: sqlite3.Connection) -> int:
    ours = file.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
    if not ours and file.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise WrongDatabase("it belongs to another program")
    return int(file.execute("PRAGMA user_version").fetchone()[0])


def _stamp(version: int) -> str:
    return f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {version};"
