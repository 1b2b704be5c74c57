import gc
import logging
import os
import sys
from contextlib import nullcontext

import pytest
from xdist.scheduler import WorkStealingScheduling

# The fixtures import the bot, so that xdist's controller, which runs no test, starts its workers at once.


def pytest_addoption(parser):
    parser.addoption(
        "--soak-games", type=int, default=20, help="how many games the soak plays (rounded up to tens)"
    )


def pytest_configure():
    """The tests start many processes, and without bytecode each would compile the bot again."""
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    sys.dont_write_bytecode = False


def pytest_xdist_make_scheduler(config, log):
    """Not `--dist worksteal` in addopts, which turns off pytest-benchmark's timings even without `-n`."""
    return WorkStealingScheduling(config, log)


def pytest_collection_finish():
    """Spare the garbage collector from walking through every imported module again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def no_logged_errors(request, caplog):
    """discord.py and the error funnel log what they catch, so a logged error is a failed test."""
    yield
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not errors or request.node.get_closest_marker("logs_errors"), errors


@pytest.fixture
def workers():
    """For tests of the worker processes, or of the time that they take."""
    from tests.shortcuts import real_workers

    with real_workers():
        yield


@pytest.fixture
async def world(request, tmp_path):
    """In the tests of faults, as in the soaks, the database has its real threads, and so its real timing."""
    from tests.shortcuts import database_without_threads
    from tests.sim import simulate

    threads = "faults" in request.node.nodeid or request.node.get_closest_marker("database_threads")
    with nullcontext() if threads else database_without_threads():
        async with simulate(tmp_path / "camelup.db") as world:
            yield world
