"""Each of the club's posts happens once, though requests fail and the bot is killed around them."""

import sqlite3
from collections import Counter
from contextlib import ExitStack, suppress
from random import Random

import pytest

from bot.engine.limits import DAY, HOUR, MINUTE
from tests.club.playing import crowns, ids, listed, puzzles, until_midnight, until_next_month, with_home
from tests.cogs.playing import finished_race
from tests.cogs.test_puzzle import solve
from tests.faults.watching import SEND, locked
from tests.sim import refusal

MISHAPS = ("outage", "answer lost", "killed before", "killed after")
POSTS = ("👑", "The daily puzzle", "looking for players", "started by itself", "enough players")
pytestmark = pytest.mark.database_threads


def pytest_generate_tests(metafunc):
    if "seed" in metafunc.fixturenames:
        metafunc.parametrize("seed", range(-(-metafunc.config.getoption("soak_games") // 20)))


class Mishaps:
    """Strikes the next of the club's posts. A killed bot can save and send nothing more."""

    def __init__(self, world, rng):
        self.world, self.rng, self.happened = world, rng, Counter()
        self.next, self.dead, self.lock = None, False, ExitStack()
        world.intercept, world.faulty = self.intercept, True

    def intercept(self, request, send):
        if self.dead:
            raise ConnectionResetError
        if not (self.next and request.matches(SEND) and any(p in request.body["content"] for p in POSTS)):
            return send()
        mishap, self.next = self.next, None
        self.happened[mishap] += 1
        if mishap.startswith("killed"):
            self.dead = True
            with suppress(sqlite3.OperationalError):
                self.lock.enter_context(locked(self.world.path))
        if mishap in ("answer lost", "killed after"):
            send()
        raise refusal(503)

    async def during(self, mishap, action, downtimes=(1, 600, 600)):
        self.next = mishap
        await action
        if self.dead:
            await self.world.crash()
            self.lock.close()
            self.dead = False
            await self.world.start_again(down_for=self.rng.choice(downtimes))
        await self.world.wait(30)


@pytest.mark.slow
async def test_every_post_happens_once(world, monkeypatch, seed):
    monkeypatch.setattr("bot.storage.database.LOCK_WAIT", 0)
    rng = Random(seed)
    await world.restart(down_for=until_next_month(world) + HOUR)
    await world.restart(down_for=until_next_month(world) - 4 * DAY + HOUR)
    await with_home(world)
    await finished_race(world)
    mishaps, [solver] = Mishaps(world, rng), await listed(world, 1)
    days = [*rng.sample(MISHAPS, 3), "killed after", *rng.sample(MISHAPS, 4)]  # The month ends on the fourth.
    for day, mishap in enumerate(days):
        await solve(solver)
        await mishaps.during(mishap, world.wait(until_midnight(world)))
        assert len(puzzles(world)) == day + 2 and len(crowns(world)) == (day >= 3)

        [fan], channel = await listed(world, 1), world.server.create_text_channel("more")
        [host] = await world.lobby(1, channel=channel)
        await mishaps.during(mishap, host.tap("Invite"))
        [_, invitation] = world.messages(channel)
        assert fan.id in invitation.pings <= ids([fan, solver])
        await fan.tap("Stop notifying me", invitation)
    assert mishaps.happened == Counter(2 * days)


@pytest.mark.parametrize("mishap", MISHAPS)
@pytest.mark.parametrize(
    ("pace", "wait", "words"), [("slow", DAY, "started by itself"), ("live", 3 * MINUTE, "enough players")]
)
async def test_a_lobby_pings_once(world, monkeypatch, mishap, pace, wait, words):
    """A table's posts are not looked for in the channel, so the downtime is within a nonce's life."""
    monkeypatch.setattr("bot.storage.database.LOCK_WAIT", 0)
    await world.lobby(3, pace=pace)
    mishaps = Mishaps(world, Random(0))
    await mishaps.during(mishap, world.wait(wait), downtimes=[1])
    [ping] = [message for message in world.messages() if words in message.text]
    assert ping.pings and mishaps.happened == {mishap: 1}
