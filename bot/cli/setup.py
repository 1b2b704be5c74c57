"""Settings and the database file for the commands, with every fault as one message that names the fix."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from bot.cli.invocation import command
from bot.cli.terminal import Refusal
from bot.settings import BadSetting, Settings, load_settings
from bot.storage.backups import backup_folder, daily_backups
from bot.storage.copies import kept_copies
from bot.storage.errors import ErrorKind, StorageError

# As in sysexits.h.
TRY_LATER = 75
NEEDS_OWNER = 78
"""The status for a problem that starting again would not fix."""


def settings() -> Settings:
    try:
        return load_settings()
    except BadSetting as error:
        raise Refusal(str(error), NEEDS_OWNER) from None


def database(chosen: Settings) -> Path:
    """The database's real path, so that the lock is the same through any link to it."""
    path = chosen.camelup_db
    with explained(path):
        if not path.is_absolute() and not path.exists():
            raise Refusal(
                "CAMELUP_DB in the environment is a relative path, and there is no database there from this"
                f" directory. To start an empty one, give the full path: {path.absolute()}",
                NEEDS_OWNER,
            )
        return path.resolve()


def restore_advice(path: Path) -> str:
    if backups := daily_backups(path):
        # By name alone, as a log or a DM may garble the folder's.
        return f"To go back to the last daily backup, run: {command('restore', backups[-1].name)}"
    if copies := kept_copies(path):
        newest = max(copies, key=lambda copy: (copy.stat().st_size > 0, copy.stat().st_mtime))
        return f"To go back to the copy from an upgrade or a restore, run: {command('restore', newest.name)}"
    return f"Set CAMELUP_DB to another file, or replace it with a backup: {command('restore', 'FILE')}"


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turn a fault of the database into a refusal with status 78."""
    try:
        yield
    except (StorageError, OSError) as error:
        cause = f"the system says: {error.strerror}" if isinstance(error, OSError) else error
        kind = error.kind if isinstance(error, StorageError) else None
        if kind is ErrorKind.NEWER:
            fix = (
                f"It is untouched. Upgrade camelup, or restore an older backup: {command('restore', 'FILE')}"
            )
        elif kind is ErrorKind.FOREIGN:
            fix = "It is untouched. Set CAMELUP_DB to another file."
        elif kind is ErrorKind.LOST:
            backups = [backup_folder(path)] * bool(daily_backups(path)) + kept_copies(path)
            fix = f"To start afresh, move away {', '.join(map(str, backups))}. {restore_advice(path)}"
        elif kind is ErrorKind.DAMAGED:
            fix = restore_advice(path)
        elif kind in (ErrorKind.FULL, ErrorKind.FAILING):
            fix = "Free some space on its disk, and start again."
        else:
            fix = "Fix that, or set CAMELUP_DB to a file in a folder that this user can write to."
        raise Refusal(f"Can't use the database {path}, because {cause}. {fix}", NEEDS_OWNER) from None


@contextmanager
def alone_with(path: Path) -> Iterator[None]:
    """Keep any other `camelup` off the database. The operating system holds the lock, so a crash frees it."""
    lock = FileLock(f"{path}.lock", timeout=0)
    with explained(path):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            lock.acquire()
        except Timeout:
            raise Refusal(
                f"Another camelup is already running on {path}. Stop it first.", TRY_LATER
            ) from None
    try:
        yield
    finally:
        lock.release()
