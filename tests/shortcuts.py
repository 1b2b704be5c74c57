"""Work that hundreds of simulated bots would each repeat, done once or only when a test looks."""

import asyncio
import pickle
from collections import UserDict
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from unittest.mock import patch

import aiosqlite
from cachetools import LRUCache, cached
from discord.app_commands import Group
from simcord import components, gateway
from simcord.http import router

from bot.engine.timers import timeouts
from bot.i18n import catalogues_digest, in_language
from bot.players.hints import Adviser
from bot.runtime.processes import Processes
from bot.runtime.workers import BOARD_TIME, RECAP_TIME, Pools
from bot.storage.database import Database
from bot.storage.files import make_private
from bot.storage.migrate import migrate
from rendering.board import warm_up

UNDRAWN = b"undrawn:"
translated_commands = {}
cached_digest = cache(catalogues_digest)


class LazyProcesses(Processes):
    """Answers a drawing job with the job itself, for `Files` to run, and any other job only once.

    The jobs are pure: a review, a chart's figures or a puzzle. A computer's move is made in this process,
    where a test can choose it.
    """

    real = False

    def __init__(self, **options):
        super().__init__(**options)
        self._done = {}

    def submit(self, job):
        if self.real:
            return super().submit(job)
        if getattr(job, "func", None) is timeouts.choose:
            return ThreadPoolExecutor.submit(self, job)
        pickled = pickle.dumps(job)
        if job is warm_up or getattr(job, "func", None) is in_language:
            answer = Future()
            answer.set_result(UNDRAWN + pickled)
        elif not (answer := self._done.get(pickled)):
            answer = super().submit(job)
            answer.add_done_callback(lambda done: self._remember(pickled, done))
        return answer

    def _remember(self, pickled, done):
        if not done.cancelled() and not done.exception():
            self._done[pickled] = done


class SharedPools(Pools):
    """For all the bots of a test run, as a worker process takes a second to start."""

    def __init__(self):
        self.boards = LazyProcesses(patience=BOARD_TIME)
        self.background = LazyProcesses(patience=RECAP_TIME)

    def close(self):
        self.boards.abort()
        self.background.abort()


def real_workers():
    """Every job is run by a worker process, as outside the tests."""
    return patch.object(LazyProcesses, "real", True)


class Files(UserDict):
    """A message's attachments by name. A picture is drawn when it is looked at."""

    def __getitem__(self, name):
        data = self.data[name]
        return pickle.loads(data.removeprefix(UNDRAWN))() if data.startswith(UNDRAWN) else data


def cached_adviser(size):
    """An `Adviser` that is shared by all who ask about one position. Its advice depends on nothing else."""
    return cached(LRUCache(size), key=lambda *args: pickle.dumps(args))(Adviser)


_adviser = cached_adviser(32)


def _copy(value):
    return pickle.loads(pickle.dumps(value))


async def _translated_once(group, tree, translator, _translate=Group.get_translated_payload):
    if group.qualified_name not in translated_commands:
        translated_commands[group.qualified_name] = await _translate(group, tree, translator)
    return translated_commands[group.qualified_name]


@cache
def _new_database():
    with TemporaryDirectory() as folder:
        migrate(path := Path(folder) / "new.db")
        return path.read_bytes()


def _migrate_quickly(path):
    """A new file is a copy of one that is migrated already."""
    if path.exists():
        migrate(path)
    else:
        path.write_bytes(_new_database())
        make_private(path)


def _connect_quickly(database, _connect=Database._connect_writer):
    """Don't wait for the disk: the power stays on."""
    writer = _connect(database)
    writer.execute("PRAGMA synchronous = OFF")
    return writer


class _LoopExecutor(Executor):
    """Runs each job at the event loop's next turn."""

    def submit(self, job):
        done = Future()
        asyncio.get_running_loop().call_soon(_run, job, done)
        return done


def _run(job, done):
    if done.set_running_or_notify_cancel():
        try:
            done.set_result(job())
        except Exception as error:
            done.set_exception(error)


async def _read_on_the_loop(reader, query, *args):
    await asyncio.sleep(0)
    rows = query(*args)
    await asyncio.sleep(0)
    return rows


@contextmanager
def database_without_threads():
    """Waking a thread costs more than most queries. Other tasks still run before and after each one."""
    with (
        patch("bot.storage.database.ThreadPoolExecutor", lambda *_: _LoopExecutor()),
        patch.object(aiosqlite.Connection, "_execute", _read_on_the_loop),
        patch.object(aiosqlite, "connect", partial(aiosqlite.connect, check_same_thread=False)),
    ):
        yield


@contextmanager
def shortcuts():
    with (
        patch("bot.storage.database.migrate", _migrate_quickly),
        patch.object(Database, "_connect_writer", _connect_quickly),
        patch("bot.client.catalogues_digest", cached_digest),
        patch("bot.players.hints.Adviser", _adviser),
        patch("bot.learning.accuracy.Adviser", _adviser),
        patch.object(Group, "get_translated_payload", _translated_once),
        # It copies a request for its log, and nobody changes a request after it is sent.
        patch.object(router, "copy", SimpleNamespace(deepcopy=lambda request: request)),
        patch.object(gateway, "copy", SimpleNamespace(deepcopy=_copy)),
        patch.object(components, "deepcopy", _copy),
    ):
        yield
