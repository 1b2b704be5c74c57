"""A strict mock of Discord on loopback, for the bot's real process.

    with mock_discord(simulated_time=True) as discord, discord.bot(path):
        ada = discord.person("Ada")
        ada.command("new")
        with discord.fail("POST /channels", 503):
            discord.wait(70)
        assert "Ada" in ada.channel.board.text

It keeps to Discord's documented limits and errors. It has not been compared with the real service.
"""

import asyncio
import math
import signal
import sys
import tempfile
import threading
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import pytest
from aiohttp import web

from tests.cli.process import Camelup
from tests.mock import model
from tests.mock.api import Api
from tests.mock.clock import Clock, SimulatedClock
from tests.mock.gateway import Gateway
from tests.mock.limits import Refusal, too_fast
from tests.mock.model import OWNER, TOKEN, Channel, Server
from tests.mock.network import Fault, Network, matches
from tests.mock.people import Person
from tests.mock.store import Store

CHANNELS_PER_SERVER = 50


def channel_id(number):
    """Of the mock's channels, counted from 0."""
    return 10**6 + number


def server_of(channel):
    return channel // CHANNELS_PER_SERVER


def pointed_at(port):
    """Code for the process to run first."""
    return f"""
import discord, yarl
discord.http.Route.BASE = "http://127.0.0.1:{port}"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL("ws://127.0.0.1:{port}/gateway")
discord.state.ConnectionState.guild_ready_timeout = property(lambda _: 0.05, lambda *_: None)
"""


class BotProcess(Camelup):
    """The bot, logged in to the mock."""

    def news(self):
        """What it has logged since the last look."""
        seen = len(self.output)
        while not self._chunks.empty() and self._read():
            pass
        return self.output[seen:]


class MockDiscord:
    """What a test does and sees. The mock itself runs on a thread of its own."""

    def __init__(self, clock, latency):
        self.clock, self.now, self.loop = clock, clock.now, clock.event_loop()
        self.network, self.store = Network(latency), Store(clock.now)
        self.gateway = self.store.gateway = Gateway(self.store.servers, self.network)
        self.api = Api(self.store, self.network)
        self.channels = []
        self.owner = self.store.people[OWNER] = Person(self, OWNER, "Owner")
        self.port = None
        self._thread = threading.Thread(target=self.loop.run_forever)

    @contextmanager
    def bot(self, path, prelude="", **settings):
        """The real command, in a process of its own, logged in here."""
        env = {"DISCORD_TOKEN": TOKEN, "CAMELUP_DB": str(path)} | settings
        prelude, logins = self.clock.prelude + pointed_at(self.port) + prelude, len(self.gateway.logins)
        with BotProcess(path.parent, env=env, prelude=prelude) as bot:
            self.clock.bot_process = bot.process.pid
            self.until(lambda: len(self.gateway.logins) > logins or bot.process.poll() is not None, 400)
            self.wait(0.1)
            bot.says("Connected to Discord")
            yield bot
        self.clock.bot_process = None

    def stop(self, bot):
        """As Ctrl-C does. Returns the exit status."""
        bot.signal(signal.SIGINT)
        self.until(lambda: bot.process.poll() is not None)
        return bot.status()

    def wait(self, seconds):
        self.clock.run_until(lambda: False, self.now() + seconds)

    def until(self, condition, within=60):
        self.clock.run_until(condition, self.now() + within)
        outcome = condition()
        assert outcome, f"Not within {within} s. The last requests:\n{self._last_requests()}"
        return outcome

    def requests(self, pattern="", since=0):
        return [r for r in list(self.api.requests) if r.at >= since and matches(pattern, r)]

    def answered(self, *statuses, since=0):
        return self.requests(lambda request: request.status in statuses, since)

    def person(self, name, channel=None, user=None, **traits):
        """Someone new, in the first channel unless given another."""
        user = user or self.call(self.store.snowflake)
        self.store.people[user] = Person(self, user, name, channel or self.channels[0], **traits)
        return self.store.people[user]

    def add_channel(self, **server):
        """The next in line. With `has_bot=False` or a `locale`, it is on a server of its own."""
        channel = channel_id(len(self.channels))
        home = self.call(self.store.snowflake) if server else server_of(channel)
        if home not in self.store.servers:
            self.store.servers[home] = Server(home, **server)
            if self.store.servers[home].has_bot:
                self.call(self.gateway.dispatch, "GUILD_CREATE", self.store.servers[home].json())
        self.channels.append(self.call(self.store.add_channel, Channel(channel, self.store.servers[home])))
        return self.channels[-1]

    def add_thread(self, parent, *, private=False):
        kind = model.PRIVATE_THREAD if private else model.PUBLIC_THREAD
        thread = Channel(
            self.call(self.store.snowflake), parent.server, kind, parent=parent, has_bot=not private
        )
        return self.call(self.store.add_channel, thread)

    def change(self, channel, **settings):
        """As a moderator would: `denied`, `archived` or `locked`."""
        vars(channel).update(settings)
        self.call(self.store.announce, channel, "UPDATE")

    def delete(self, message):
        self.call(self.store.delete, message)

    def delete_channel(self, channel):
        del self.store.channels[channel.id]
        channel.server.channels.remove(channel)
        self.call(self.store.announce, channel, "DELETE")

    def time_out_bot(self, server, seconds):
        """No event says when it ends."""
        server.timed_out_until = self.now() + seconds
        self.call(
            self.gateway.dispatch, "GUILD_MEMBER_UPDATE", server.bot_json() | {"guild_id": str(server.id)}
        )

    def fail(self, pattern, status=503, code=0, *, times=math.inf, retry_after=1):
        """Refuse matching requests."""
        refusal = too_fast(retry_after, code=code) if status == 429 else Refusal(status, code)
        return self._inject("fail", pattern, times, refusal)

    def hang(self, pattern="", *, times=math.inf):
        """Hold matching requests on their way. With no pattern the whole network is silent."""
        return self._inject("hang", pattern, times)

    def lose_answers(self, pattern, *, times=math.inf):
        """Carry out matching requests, and never answer them."""
        return self._inject("lose", pattern, times)

    def block_globally(self, seconds):
        self.api.limits.blocked_until = self.now() + seconds

    def hang_up(self, code=4000):
        """Close the gateway's connection."""
        self.spawn(self.gateway.hang_up(code))

    def freeze(self, bot, seconds, *, suspended=False):
        """Stop the process for a while of simulated time, or suspend the machine under it."""
        bot.signal(signal.SIGSTOP)
        self.clock.freeze(seconds, suspended=suspended)
        bot.signal(signal.SIGCONT)

    def spawn(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop)

    def call(self, function, *args):
        """On the mock's thread."""
        if threading.current_thread() is self._thread:
            return function(*args)

        async def called():
            return function(*args)

        return self.spawn(called()).result(60)

    def _inject(self, kind, pattern, times, refusal=None):
        self.network.faults.append(fault := Fault(kind, pattern, self.loop, times, refusal))
        return fault

    def _last_requests(self):
        return "\n".join(f"{r.at - self.now():8.1f} s: {r} {r.status}" for r in self.api.requests[-15:])

    async def _listen(self):
        self._server = await self.loop.create_server(
            web.Server(self.api.serve, access_log=None), "127.0.0.1", 0, backlog=4096
        )
        self.port = self._server.sockets[0].getsockname()[1]
        self.gateway.address = f"ws://127.0.0.1:{self.port}/gateway"

    async def _close(self):
        self._server.close()
        tasks = asyncio.all_tasks() - {asyncio.current_task()}
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def __enter__(self):
        self._thread.start()
        self.clock.mock_thread = self._thread.native_id
        self.spawn(self._listen()).result(60)
        return self

    def __exit__(self, *_):
        self.spawn(self._close()).result(60)
        self.loop.call_soon_threadsafe(self.loop.stop)
        self._thread.join()
        self.loop.close()


@contextmanager
def mock_discord(channels=1, *, latency=0.1, simulated_time=False):
    """A test fails if the bot breached a limit on lengths, or got itself banned."""
    with ExitStack() as stack:
        clock = Clock()
        if simulated_time:
            if sys.platform != "linux":
                pytest.skip("Simulated time needs Linux's /proc")
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            clock = stack.enter_context(closing(SimulatedClock(folder)))
        discord = stack.enter_context(MockDiscord(clock, latency))
        discord.call(lambda: [discord.add_channel() for _ in range(channels)])
        yield discord
    assert not discord.api.breaches and not discord.api.limits.banned, discord.api.breaches
