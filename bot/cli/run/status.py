"""How the running bot is, for other processes to read.

It is kept in one empty file beside the database, as that can be renamed and touched on a full disk too.
The name is the status, and the time is when the bot was last connected.
"""

import time
from contextlib import suppress
from enum import StrEnum, auto
from pathlib import Path

INTERVAL = 10.0
"""Seconds between updates."""


class Status(StrEnum):
    """Whether games can be played."""

    CONNECTED = auto()
    UNSAVED = auto()
    """Connected, but nothing can be saved."""
    OFFLINE = auto()


def read_status(database: Path) -> Status:
    """The bot's status. One that hangs or was killed has stopped updating the file, and is offline."""
    status, at = _find(database)
    return status if at and time.time() - at < 3 * INTERVAL else Status.OFFLINE


def last_connected(database: Path) -> float | None:
    return _find(database)[1]


def write_status(database: Path, status: Status) -> None:
    before, at = _find(database)
    with suppress(OSError):  # A disk that refuses this is unhealthy, and that is how it will look.
        if at and before is not status:
            _file(database, before).replace(_file(database, status))
        if status is not Status.OFFLINE:
            _file(database, status).touch()


def _find(database: Path) -> tuple[Status, float | None]:
    for status in Status:
        with suppress(OSError):
            return status, _file(database, status).stat().st_mtime
    return Status.OFFLINE, None


def _file(database: Path, status: Status) -> Path:
    return Path(f"{database}.{status}")
