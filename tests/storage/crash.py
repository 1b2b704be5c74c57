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


def zero_page(path, name):
    """As a failing disk might, to the first page of that table or index."""
    [(page, size)] = query(
        path, f"SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = '{name}'"
    )
    with Path(path).open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))
