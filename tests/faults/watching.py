"""Shortcuts for tests of what goes wrong: reading the board, and watching requests."""

import re
import sqlite3
from contextlib import closing, contextmanager

from tests.cogs.playing import QUIET_LEG, SPREAD, roll

ACKNOWLEDGE = r"POST /interactions/.*"
FOLLOW_UP = r"POST /webhooks/.*"
SEND = r"POST /channels/\d+/messages"
EDIT = r"PATCH /(channels/\d+|webhooks/.*)/messages/.*"


def time_left(world, channel=None):
    """By the board's timestamp, or None if it has none."""
    stamp = re.search(r"<t:(\d+):R>", world.board(channel).text)
    return stamp and int(stamp[1]) - round(world.now)


def rows(path, sql, *values):
    """Read the file as another program would."""
    with closing(sqlite3.connect(path)) as file:
        return file.execute(sql, values).fetchall()


def saved_moves(world):
    return rows(world.path, "SELECT count(*) FROM moves")[0][0]


@contextmanager
def locked(path):
    with closing(sqlite3.connect(path, timeout=0)) as file:
        file.execute("BEGIN EXCLUSIVE")
        yield


@contextmanager
def watching(world, pattern=".*", fault=None, *, times=None, after_effect=False):
    """Yield a list of the matching requests. With a `fault`, they fail with it, at most so many times."""
    seen, others = [], world.intercept or (lambda _, send: send())

    def intercept(request, send):
        if request.matches(pattern):
            seen.append(request)
            if fault and (times is None or len(seen) <= times):
                if after_effect:
                    send()
                raise fault
        return others(request, send)

    world.intercept, world.faulty = intercept, world.faulty or bool(fault)
    try:
        yield seen
    finally:
        world.intercept = others


async def choosing_rewards(world, people=6, **options):
    """A leg has just ended. Ada may copy Bo's 5, and Bo Ada's 1."""
    people = await world.race(people, start=SPREAD, **options)
    await people[0].command("partner", player="Bo")
    await people[1].tap("Red")
    await roll(world, people, *QUIET_LEG)
    assert world.board().mentions == {people[0].id, people[1].id}
    return people
