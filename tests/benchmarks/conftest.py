import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import pytest

from tests.mock import seeding

pytest_plugins = ["pytest_benchmark.plugin"]


@pytest.fixture(scope="session")
def stored(tmp_path_factory):
    """A database with so many finished games, and a tenth as many idle tables. Copy it before use."""

    @cache
    def make(games):
        path = tmp_path_factory.mktemp("stored") / "camelup.db"
        with ThreadPoolExecutor() as thread:  # The caller may have an event loop of its own.
            thread.submit(asyncio.run, seeding.add_stored(path, finished=games, idle=games // 10)).result()
        return path

    return make
