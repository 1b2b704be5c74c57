"""Checked copies of the database: one on request, and one a day."""

import glob
import os
import shutil
import sqlite3
import time
from contextlib import closing, suppress
from datetime import UTC, date, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from bot.storage.errors import ErrorKind, StorageError, storage_errors
from bot.storage.files import SIZE_QUERY, check_file, connect, sync

SPARE_BYTES = 50_000_000
"""What a backup leaves free on its disk, beside a tenth of the database's size."""
PAGES_A_STEP = 512
"""Pages written to the disk at a time. One flush of the whole copy would hold up the commits of moves."""
_DRAFT = ".camelup-draft-"


def back_up(path: Path, copy: Path, *, leave_room: bool = True, number: int = 0) -> None:
    """Make a consistent, checked copy in one private file, also while the bot writes. All or nothing."""
    remove_drafts(copy.parent, path)
    try:
        with TemporaryDirectory(dir=copy.parent, prefix=_DRAFT) as folder, FileLock(Path(folder, "lock")):
            draft = Path(folder, "draft")
            draft.touch(mode=0o600)
            _copy(path, draft, leave_room, number)
            check_file(draft)
            draft.replace(copy)
        sync(copy.parent)
    except OSError as error:
        raise StorageError(ErrorKind.UNWRITABLE, f"{copy} can't be written ({error.strerror})") from error


def remove_drafts(folder: Path, path: Path) -> None:
    """Delete what killed backups left in a folder. Earlier releases named a draft after its copy."""
    for draft in (*folder.glob(f"{_DRAFT}*"), *folder.glob(f".{glob.escape(path.name)}.*-*")):
        with suppress(OSError):  # Also if it is locked, as that backup is still being made.
            if all(file.name.startswith(("draft", "lock")) for file in draft.iterdir()):
                FileLock(draft / "lock", timeout=0).acquire().lock.release()
                shutil.rmtree(draft)


def backup_folder(path: Path) -> Path:
    return path.resolve().parent / "backups"


def daily_backup(path: Path, day: date | str) -> Path:
    return backup_folder(path) / f"{path.resolve().name}.{day}.backup"


def daily_backups(path: Path) -> list[Path]:
    """The daily backups, in the order in which they were made, whatever the date was."""
    pattern = f"{glob.escape(path.resolve().name)}.????-??-??.backup"
    return sorted(backup_folder(path).glob(pattern), key=_order)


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
        remove_drafts(copy.parent, path)
        _make_room(path, copy.parent)
        back_up(path, copy, number=max(map(_number, daily_backups(path)), default=0) + 1)
        older = [backup for backup in daily_backups(path) if backup != copy]
        for backup in older[: max(0, len(older) + 1 - keep)]:
            backup.unlink()
    except OSError as error:
        cause = f"{copy.parent} can't be written ({error.strerror})"
        raise StorageError(ErrorKind.UNWRITABLE, cause) from error


def _order(backup: Path) -> tuple[int, bool, str]:
    """A sort key. Backups with no number go by date, and of those, one from the future is oldest."""
    with suppress(OSError):
        return _number(backup), backup.stat().st_mtime <= time.time(), backup.name
    return -1, False, backup.name


def _number(backup: Path) -> int:
    """The serial number stored in a daily backup, or -1 if it can't be read."""
    with suppress(sqlite3.Error), closing(connect(backup, "immutable=1")) as file:
        return int(file.execute("SELECT total(value) FROM notes WHERE key = 'backup'").fetchone()[0])
    return -1


def _make_room(path: Path, folder: Path) -> None:
    """Delete the oldest backups if a new one needs their room and that is enough. The newest stays."""
    with storage_errors(), closing(connect(path)) as source:
        [size] = source.execute(SIZE_QUERY).fetchone()
    needed, older = size + _spare(size), daily_backups(path)[:-1]
    if _shortfall(folder, needed) <= sum(backup.stat().st_size for backup in older):
        while older and _shortfall(folder, needed):
            older.pop(0).unlink()


@storage_errors()
def _copy(path: Path, draft: Path, leave_room: bool, number: int) -> None:
    # The file outlasts the connections, as closing it would release their locks.
    with draft.open("r+b") as file, closing(connect(path)) as source, closing(connect(draft)) as target:
        # This fixes what is copied. It also fails if the file is locked, where `backup` would wait for ever.
        source.execute("BEGIN").execute("SELECT 1 FROM sqlite_master")
        [size] = source.execute(SIZE_QUERY).fetchone()
        if not size:
            raise StorageError(ErrorKind.DAMAGED, "the file is empty")
        spare = _spare(size) if leave_room else 0

        def after_step(_status: int, left: int, total: int) -> None:
            os.fsync(file.fileno())
            if missing := _shortfall(draft.parent, size * left // total + spare):
                raise StorageError(
                    ErrorKind.FULL, f"the copy needs {missing / 1e6 + 0.5:,.0f} MB more free space"
                )

        after_step(0, 1, 1)
        source.backup(target, pages=PAGES_A_STEP, progress=after_step)
        source.rollback()
        target.executescript("PRAGMA fullfsync = ON; PRAGMA journal_mode = DELETE")
        if number:
            target.executescript(f"REPLACE INTO notes VALUES ('backup', {number})")
        os.fsync(file.fileno())


def _spare(size: int) -> int:
    return SPARE_BYTES + size // 10


def _shortfall(folder: Path, needed: int) -> int:
    return max(0, needed - shutil.disk_usage(folder).free)
