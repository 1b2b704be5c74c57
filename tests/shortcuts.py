"""Work that hundreds of simulated bots would each repeat, done once or only when a test looks."""

import pickle
from collections import UserDict
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from unittest.mock import patch

from discord.app_commands import Group
from simcord import components, env, gateway
from simcord.http import router

from bot.engine.timers import timeouts
from bot.i18n import in_language
from bot.runtime.processes import Processes
from bot.runtime.workers import BOARD_TIME, RECAP_TIME, Pools
from bot.storage.database import Database
from bot.storage.migrate import migrate
from rendering.board import warm_up

UNDRAWN = b"undrawn:"
translated_commands = {}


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


def _copy(value):
    return pickle.loads(pickle.dumps(value))


async def _translated_once(group, tree, translator, _translate=Group.get_translated_payload):
    if group.qualified_name not in translated_commands:
        translated_commands[group.qualified_name] = await _translate(group, tree, translator)
    return _copy(translated_commands[group.qualified_name])


@cache
def _new_database():
    with TemporaryDirectory() as folder:
        migrate(path := Path(folder) / "new.db")
        return path.read_bytes()


def _connect_quickly(database, _connect=Database._connect_writer):
    """Start from a file that is migrated already, and don't wait for the disk: the power stays on."""
    if not database.path.exists():
        database.path.write_bytes(_new_database())
    writer = _connect(database)
    writer.execute("PRAGMA synchronous = OFF")
    return writer


@contextmanager
def shortcuts():
    quick_copy = SimpleNamespace(deepcopy=_copy)
    with (
        patch.object(Database, "_connect_writer", _connect_quickly),
        patch.object(Group, "get_translated_payload", _translated_once),
        patch.object(router, "copy", quick_copy),
        patch.object(gateway, "copy", quick_copy),
        patch.object(components, "deepcopy", _copy),
        # It looks through every task for real timers to cancel, and `simulate` starts no long ones.
        patch.object(env, "_virtualize_recognized_waits", lambda *_: None),
    ):
        yield
