"""Checked copies of the database: one on request, and one a day."""

import glob
import os
import shutil
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, date, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.storage.errors import Fault, StorageError, storage_errors
from bot.storage.files import check, connect

SPARE_BYTES = 50_000_000
"""What a backup leaves free on its disk, beside a tenth of the database's size."""
PAGES_A_STEP = 512
"""Written to the disk at a time. One flush of the whole copy would hold up the commits of moves."""


def back_up(path: Path, copy: Path, *, leave_room: bool = True) -> None:
    """A consistent, checked copy in a single private file, also while the bot is writing. All or nothing."""
    try:
        with storage_errors(), TemporaryDirectory(dir=copy.parent, prefix=f".{copy.name}-") as folder:
            draft = Path(folder, "draft")
            draft.touch(mode=0o600)
            _copy(path, draft, leave_room)
            draft.replace(copy)
    except OSError as error:
        raise StorageError(Fault.UNWRITABLE, f"{copy} can't be written ({error.strerror})") from error


def backup_folder(path: Path) -> Path:
    return path.resolve().parent / "backups"


def daily_backup(path: Path, day: date | str) -> Path:
    return backup_folder(path) / f"{path.resolve().name}.{day}.backup"


def daily_backups(path: Path) -> list[Path]:
    """Those that exist, oldest first."""
    return sorted(backup_folder(path).glob(_daily_pattern(path)))


def last_backed_up(path: Path) -> datetime | None:
    """When the newest daily backup was made."""
    with suppress(OSError, IndexError):
        return datetime.fromtimestamp(daily_backups(path)[-1].stat().st_mtime, UTC)
    return None


def back_up_daily(path: Path, day: date, keep: int) -> None:
    """Make that day's backup, and delete all but the last `keep`."""
    copy = daily_backup(path, day)
    try:
        copy.parent.mkdir(mode=0o700, exist_ok=True)
        for abandoned in copy.parent.glob(f".{_daily_pattern(path)}-*"):
            shutil.rmtree(abandoned)
        _make_room(path, copy.parent)
        back_up(path, copy)
        older = [backup for backup in daily_backups(path) if backup != copy]
        for backup in older[: max(0, len(older) + 1 - keep)]:
            backup.unlink()
    except OSError as error:
        raise StorageError(Fault.UNWRITABLE, f"{copy.parent} can't be written ({error.strerror})") from error


def _daily_pattern(path: Path) -> str:
    return f"{glob.escape(path.resolve().name)}.????-??-??.backup"


def _make_room(path: Path, folder: Path) -> None:
    """On a tight disk the oldest backups give way to the new one, if that is enough. The newest stays."""
    with storage_errors(), closing(connect(path)) as source:
        size = _size(source)
    needed, older = size + _spare(size), daily_backups(path)[:-1]
    if _shortfall(folder, needed) <= sum(backup.stat().st_size for backup in older):
        while older and _shortfall(folder, needed):
            older.pop(0).unlink()


def _copy(path: Path, draft: Path, leave_room: bool) -> None:
    # The file outlasts the connections, as closing it would release their locks.
    with draft.open("r+b") as file, closing(connect(path)) as source, closing(connect(draft)) as target:
        # This fixes what is copied. It also fails if the file is locked, where `backup` would wait for ever.
        source.execute("BEGIN").execute("SELECT 1 FROM sqlite_master")
        size = _size(source)
        spare = _spare(size) if leave_room else 0

        def after_step(_status: int, left: int, total: int) -> None:
            os.fsync(file.fileno())
            if missing := _shortfall(draft.parent, size * left // total + spare):
                raise StorageError(
                    Fault.FULL, f"the copy needs {missing / 1e6 + 0.5:,.0f} MB more free space"
                )

        after_step(0, 1, 1)
        source.backup(target, pages=PAGES_A_STEP, progress=after_step)
        source.rollback()
        target.execute("PRAGMA journal_mode = DELETE")
        check(target)


def _size(file: sqlite3.Connection) -> int:
    return int(
        file.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").fetchone()[0]
    )


def _spare(size: int) -> int:
    return SPARE_BYTES + size // 10


def _shortfall(folder: Path, needed: int) -> int:
    return max(0, needed - shutil.disk_usage(folder).free)
