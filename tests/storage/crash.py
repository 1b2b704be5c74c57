"""Database files as a kill leaves them."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path


def query(path, sql):
    with closing(sqlite3.connect(path)) as file, file:
        return file.execute(sql).fetchall()


def crash_after(path, sql):
    """The change is committed, but only to the write-ahead log."""
    parts = [path, Path(f"{path}-wal")]
    with closing(sqlite3.connect(path)) as file:
        file.executescript(sql)
        copies = [shutil.copy(part, f"{part}.frozen") for part in parts]
    for copy, part in zip(copies, parts, strict=True):
        Path(copy).replace(part)
