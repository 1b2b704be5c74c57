"""The copies that an upgrade or a restore leaves beside the database, and when they go."""

import filecmp
import json
import logging
import re
from datetime import timedelta
from itertools import count
from pathlib import Path

from bot.storage.backups import back_up
from bot.storage.files import parts_of

log = logging.getLogger(__name__)

KEPT_FOR = timedelta(days=30)
"""How long a copy stays, in the bot's running time, which no wrong date can shorten."""
NOTICE = f"The bot deletes it after {KEPT_FOR.days} days of running. To keep it, move it to another folder."

_SUFFIX = r"\.(v\d+(-\d+)?\.backup|replaced-[\d.-]*\d|incoming)"
"""How the copies' names end. `.incoming` is left by a restore that was killed."""


def kept_copies(path: Path) -> list[Path]:
    name = re.compile(re.escape(path.name) + _SUFFIX)
    return sorted(file for file in path.parent.glob("*") if name.fullmatch(file.name) and file.is_file())


def copy_before_upgrade(path: Path, version: int) -> Path:
    """Copy the database under a new name. An identical earlier copy is replaced, so none pile up."""
    names = (Path(f"{path}.v{version}{f'-{n}' if n > 1 else ''}.backup") for n in count(1))
    back_up(path, copy := next(name for name in names if not name.is_file()))
    for earlier in kept_copies(path):
        if earlier != copy and filecmp.cmp(earlier, copy, shallow=False):
            return copy.replace(earlier)
    return copy


def age_copies(path: Path, ages: str | None, seconds: float) -> str:
    """Add running time to each copy's age, and delete those that are too old. The ages are JSON."""
    before, after = json.loads(ages or "{}"), {}
    for copy in kept_copies(path):
        try:
            # With its time, so that a new copy under an old name starts afresh.
            key = f"{copy.name} {copy.stat().st_mtime_ns}"
            after[key] = before[key] + seconds if key in before else 0
            if key not in before:
                log.info("%s is a copy from before an upgrade or a restore. %s", copy, NOTICE)
            elif after[key] >= KEPT_FOR.total_seconds():
                for part in reversed(parts_of(copy)):
                    part.unlink(missing_ok=True)
                log.info("Deleted %s, after %d days of running", copy, KEPT_FOR.days)
        except OSError as error:
            log.warning("Can't delete %s: %s", copy, error.strerror)
    return json.dumps(after)
