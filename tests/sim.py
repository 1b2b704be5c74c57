"""The real bot on SimCord, and people who use it. Nothing else in the tests touches SimCord.

It also holds the bot to what Discord checks and SimCord doesn't: see `World._check`.
"""

import asyncio
import re
from collections import deque
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial
from random import Random
from typing import NamedTuple
from unittest.mock import patch

import discord
import simcord
from simcord import interactions
from simcord.backend import serializers
from simcord.backend.errors import BackendError
from simcord.backend.models import Overwrite
from simcord.builders import ChannelHandle
from simcord.enums import OverwriteType
from simcord.http import client, router

from bot.client import assemble
from bot.engine import snapshots
from bot.settings import Settings
from bot.storage import games
from bot.storage.snapshots import read
from cogs.table.animation import Animation
from tests.game.positions import stacks
from tests.settling import quick_settling
from tests.shortcuts import Files, SharedPools, shortcuts

NAMES = ("Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
NONCE_LIFE = 180
POOLS = SharedPools()


class Dice(Random):
    """Seeded, and loadable: `load("red 3", "white 1")` fixes the next rolls. Seats stay in joining order."""

    def __init__(self, seed=0):
        super().__init__(seed)
        self.loaded = deque()
        self.shuffle_seats = False

    def load(self, *rolls):
        for roll in rolls:
            face, pips = roll.split()
            self.loaded += (["grey", face] if face in ("white", "black") else [face]) + [int(pips)]

    def choice(self, options):
        return options[options.index(self.loaded.popleft())] if self.loaded else super().choice(options)

    def sample(self, items, count):
        keep_order = hasattr(items[0], "user") and not self.shuffle_seats
        return list(items) if keep_order else super().sample(items, count)


class Request(NamedTuple):
    method: str
    path: str
    body: dict
    """The message in it, if there is one."""
    files: list

    def matches(self, pattern):
        """A regular expression for the whole of, say, "POST /channels/1/messages"."""
        return re.fullmatch(pattern, f"{self.method} {self.path}")


def refusal(status, code=0):
    """What an `intercept` raises to answer as Discord."""
    return BackendError(status, code, "Refused")


class Message:
    """A message as it was when looked at. As on a phone that lags, it can be tapped after it is gone."""

    def __init__(self, world, stored):
        self.payload = dict(serializers.message_payload(world.env.backend, stored))
        self.id, self.channel_id, self.text = stored.id, stored.channel_id, stored.content
        self.private = stored.is_ephemeral
        self.mentions = set(map(int, re.findall(r"<@(\d+)>", self.text)))
        self.pings = world.pinged.get(self.id, set())
        """Those whom it notified when it was posted."""
        self.controls = [control for row in stored.components for control in row["components"]]
        self.files = Files({f["filename"]: world.env.backend.cdn.get(f["url"]) for f in stored.attachments})
        self.alt = next((file.get("description") for file in stored.attachments), None)

    @property
    def labels(self):
        return [c["label"] for c in self.controls if "label" in c and not c.get("disabled")]

    @property
    def is_board(self):
        return not self.private and any(c.get("custom_id", "").startswith("menu:") for c in self.controls)

    def button(self, label):
        """The one whose label is, or else starts with, this. A camel's mark may be left out."""
        found = [text for text in self.labels if text == label] or [
            t for t in self.labels if t.startswith(label) or re.sub(r" \(\w\w?\)", "", t).startswith(label)
        ]
        assert len(found) == 1, f"{label!r} is not one of {self.labels}"
        return next(c for c in self.controls if c.get("label") == found[0])

    def menu(self, placeholder=""):
        return next(
            c for c in self.controls if c.get("placeholder", "\0").startswith(placeholder) and "options" in c
        )

    def options(self, placeholder=""):
        return {option["label"]: option["value"] for option in self.menu(placeholder)["options"]}

    def __repr__(self):
        return f"<{self.text!r} {self.labels}>"


class Person:
    """Each action returns the private answer to it, or None, once the bot has nothing left to do."""

    def __init__(self, world, actor, channel):
        self.world, self.actor, self.id, self.channel = world, actor, actor.id, channel

    def at(self, channel):
        return Person(self.world, self.actor, channel)

    async def command(self, name, /, **options):
        """`/camel name`, or with a leading slash any command."""
        name = name[1:] if name.startswith("/") else f"camel {name}"
        if self.channel is None:
            result = await self.actor.user.slash(name, **options)
        else:
            result = await self.actor.slash(self.channel, name, **options)
        answer = self._answer(result._interaction)
        assert answer.private if answer else self.world.faulty, f"/{name} was not answered privately"
        return answer

    async def suggestions(self, name, option, typed=""):
        name = name[1:] if name.startswith("/") else f"camel {name}"
        choices = await self.actor.autocomplete(self.channel, name, option, typed)
        assert len(choices) <= 25
        return {choice["name"]: choice["value"] for choice in choices}

    async def tap(self, label, message=None):
        [answer] = await self.world.together(self.tapping(label, message))
        return answer

    async def pick(self, label, message, placeholder=""):
        [answer] = await self.world.together(self.picking(label, message, placeholder))
        return answer

    def picking(self, label, message, placeholder=""):
        data = {"custom_id": message.menu(placeholder)["custom_id"], "component_type": 3}
        return self._press(message, data | {"values": [message.options(placeholder)[label]]})

    def commanding(self, name, **words):
        """Send `/camel name` without waiting, as `tapping` does a tap."""
        options = [{"type": 3, "name": option, "value": word} for option, word in words.items()]
        data = {
            "id": "1",
            "type": 1,
            "name": "camel",
            "options": [{"type": 1, "name": name, "options": options}],
        }
        return self._send(2, self.channel.id, data)

    def tapping(self, label, message=None):
        """Send a tap without waiting for the bot: pass the result to `World.together`."""
        message = message or self.world.board(self.channel)
        return self._press(message, {"custom_id": message.button(label)["custom_id"], "component_type": 2})

    @property
    def dms(self):
        channel = self.world.env.backend.dm_channels.get(self.id)
        return self.world.messages(self.actor.user.dm_channel) if channel else []

    @property
    def private(self):
        """The messages in this channel that only this person sees."""
        stored = self.world.env.backend.messages.get(self.channel.id, {}).values()
        return [Message(self.world, m) for m in stored if m.is_ephemeral and m.visible_to(self.id)]

    def _press(self, message, data):
        return self._send(3, message.channel_id, data, message)

    def _send(self, kind, channel, data, message=None):
        backend = self.world.env.backend
        server = backend.get_channel(channel).guild_id
        record, payload = interactions.base_payload(
            backend, type=kind, channel_id=channel, guild_id=server, user_id=self.id, data=data
        )
        if message:
            record.source_message_id, payload["message"] = message.id, message.payload
        backend.emit("INTERACTION_CREATE", payload)
        return self, record

    def _answer(self, record):
        assert record.responded or self.world.faulty, "This interaction failed"
        stored = self.world.env.backend.messages.get(record.channel_id, {})
        in_dm = record.guild_id is None
        for candidate in (*reversed(record.followup_ids), record.message_id):
            if candidate in stored and (stored[candidate].is_ephemeral or in_dm):
                assert stored[candidate].content or self.world.faulty, "The bot is still thinking"
                return Message(self.world, stored[candidate])
        return None


class World:
    """One server with one channel, to begin with."""

    def __init__(self, path, seed, computer_delay):
        self.path, self.dice = path, Dice(seed)
        self.settings = Settings(camelup_db=path, camelup_computer_delay=computer_delay)
        self.services = assemble(self.settings, self.dice, POOLS)
        self.env = self.server = self.channel = None
        self.animated = False
        """Off unless a test is about it, as play then waits for the time to be moved on."""
        self.on_request = None
        """An async (method, path) called before each request, to delay it or to raise."""
        self.intercept = None
        """A plain (request, send) called in place of each request, to fail it before or after `send()`."""
        self.faulty = False
        """Set once requests are made to fail, when an interaction may go unanswered."""
        self.breaches = []
        self.pinged = {}
        """For each message that was posted, the people whom it notified."""
        self.nonces = {}
        self.locales = {}
        """The Discord locale of people and servers, by id. The others have English."""

    @property
    def bot(self):
        return self.services.bot

    def person(self, name, *, nick=None, permissions=None, server=None):
        server = server or self.server
        roles = (
            [server.create_role(name, permissions=discord.Permissions(**permissions))] if permissions else []
        )
        return Person(
            self, server.add_member(self.env.create_user(name), roles=roles, nick=nick), self.channel
        )

    async def lobby(self, people=3, computers=(), channel=None, **options):
        """`people` is how many, their names, or themselves. The first is host."""
        people = NAMES[:people] if isinstance(people, int) else people
        people = [(self.person(p) if isinstance(p, str) else p).at(channel or self.channel) for p in people]
        await people[0].command("new", **options)
        for person in people[1:]:
            await person.command("join")
        for level in computers:
            await people[0].command("computer", level=level)
        return people

    async def race(self, people=3, computers=(), *, start=None, channel=None, **options):
        """A started race, seated in order, from a position such as "1:red,blue 2:green …"."""
        people = await self.lobby(people, computers, channel, **options)
        await people[0].command("start")
        if start:
            position = stacks(start)

            def arrange(table):
                game = replace(table.game, stacks=position)
                return replace(table, race=replace(table.race, start=position, game=game))

            await self.inside(self.services.engine.update((await self.table(channel)).id, arrange))
        return people

    def messages(self, channel=None):
        """The public ones, oldest first."""
        stored = self.env.backend.messages.get((channel or self.channel).id, {})
        return [Message(self, message) for _, message in sorted(stored.items()) if not message.is_ephemeral]

    def boards(self, channel=None):
        return [message for message in self.messages(channel) if message.is_board]

    def board(self, channel=None):
        """The one live board, or lobby."""
        boards = self.boards(channel)
        assert len(boards) == 1, f"{len(boards)} boards among {self.messages(channel)}"
        return boards[0]

    def newest_board(self, channel):
        stored = reversed(self.env.backend.messages[channel.id].values())
        public = (
            Message(self, message) for message in stored if message.components and not message.is_ephemeral
        )
        return next((message for message in public if message.is_board), None)

    def said(self, pattern, channel=None):
        """The newest public message that matches."""
        found = [message for message in self.messages(channel) if re.search(pattern, message.text)]
        assert found, f"{pattern!r} is not in {self.messages(channel)}"
        return found[-1]

    def calls(self, channel=None):
        """The lines that call someone to move."""
        called = (m for m in self.messages(channel) if not m.controls and not m.files)
        return [m for m in called if re.search(r"[Yy]our turn!|choose a reward", m.text)]

    async def table(self, channel=None, *, game=None):
        """A game, by default the channel's newest, as it is on disk, secrets and all."""
        db, channel = self.services.db, (channel or self.channel).id
        game = game or await games.open_in(db, channel)
        game = game or await db.value("SELECT max(id) FROM games WHERE channel = ?", channel)
        version, snapshot, _ = await read(db, "games", game)
        if version == snapshots.VERSION:
            return snapshots.load(snapshot)
        return snapshots.upgrade(version, snapshot, await games.moves(db, game))

    async def together(self, *taps):
        await self.env.settle()
        return [person._answer(record) for person, record in taps]

    async def until(self, condition):
        """Let the bot run only so far, with its work unfinished and the time standing still."""
        async with asyncio.timeout(20):
            while not condition():  # noqa: ASYNC110
                await asyncio.sleep(0.001)

    @asynccontextmanager
    async def holding(self, pattern):
        """Keep matching requests on their way until the block ends. Yields a list of those held."""
        held, release = [], asyncio.Event()

        async def hold(method, path):
            if re.fullmatch(pattern, f"{method} {path}"):
                held.append(path)
                await release.wait()

        self.on_request = hold
        try:
            yield held
        finally:
            self.on_request = None
            release.set()

    async def wait(self, seconds=0):
        await self.env.advance_time(seconds)

    async def inside(self, work):
        """Run a coroutine as the bot's own work."""
        task = self.begin(work)
        await self.env.settle()
        return task.result()

    def begin(self, work):
        with self.env._bot_scope():
            return asyncio.create_task(work)

    async def restart(self, down_for=0):
        await self.inside(self.bot.close())
        await self.wait(down_for)
        await self.start_again()

    async def crash(self):
        """Stop the bot wherever it has got to, with nothing more saved or said. Then `start_again`."""
        self.services.engine.set_running(False)
        self.services.tasks._closing = self.services.tasks._closed = self.bot._stopping = True
        await self.env._detach_bot()
        self.services.workers.close()
        await self.services.db.close()

    async def start_again(self, down_for=0):
        self.env.backend.advance_clock(down_for)
        self.services = assemble(self.settings, self.dice, POOLS)
        await self.env.restart_bot(self.bot)

    @asynccontextmanager
    async def disconnected(self):
        """From the gateway: the bot runs, and nobody can reach it."""
        await self.inside(self.bot.get_shard(0).disconnect())
        yield
        await self.inside(self.bot.get_shard(0).reconnect())

    @asynccontextmanager
    async def without_server(self, *, outage=False):
        """The bot is removed from the server and then invited again, or the server has an outage."""
        backend = self.env.backend
        server = backend.guilds.pop(self.server.id)
        await self.happens("emit", "GUILD_DELETE", {"id": str(server.id), "unavailable": outage})
        yield
        backend.guilds[server.id] = server
        payload = serializers.guild_create_payload(backend, server) | {
            "unavailable": False if outage else None
        }
        await self.happens("emit", "GUILD_CREATE", payload)

    async def thread(self, **options):
        backend = self.env.backend
        thread = backend.create_thread(self.channel.id, "thread", backend.bot_user.id, **options)
        await self.env.settle()
        return ChannelHandle(self.env, self.server, thread)

    def threads(self):
        """Those of the first channel, oldest first."""
        channels = self.env.backend.channels.values()
        return [ChannelHandle(self.env, self.server, c) for c in channels if c.parent_id == self.channel.id]

    def fail(self, method, path, *, status=503, code=0, times=1):
        """Make matching requests fail; `times=None` until `mend`."""
        self.faulty = True
        self.env.inject_error(method, path, status=status, code=code, times=times)

    def mend(self):
        self.env.backend.faults.clear()

    async def deny(self, *permissions, channel=None):
        """Deny the bot exactly these in a channel; with none, give it everything back."""
        self.denying(*permissions, channel=channel)
        await self.env.settle()

    def denying(self, *permissions, channel=None, whom=None):
        denied = discord.Permissions(**dict.fromkeys(permissions, True)).value
        backend = self.env.backend
        target = whom.id if whom else backend.bot_user.id
        overwrite = Overwrite(target_id=target, type=OverwriteType.MEMBER, allow=0, deny=denied)
        backend.set_overwrite((channel or self.channel).id, overwrite)

    async def happens(self, event, *args, **kwargs):
        """Something done in Discord by someone else: `delete_message`, `delete_channel`, `remove_guild`…"""
        getattr(self.env.backend, event)(*args, **kwargs)
        await self.env.settle()

    @property
    def now(self):
        return self.env.now().timestamp()

    @property
    def requests(self):
        return self.env.http_requests

    def _check(self, request):
        """Refuse as Discord would, or note a breach of its limits, which fails the test."""
        backend, message, files = self.env.backend, request.body, request.files
        if len((message.get("content") or "").encode("utf-16-le")) > 2 * 2000:
            self.breaches.append(f"long content: {message['content']}")
        if any(len(file.description or "") > 1024 for file in files):
            self.breaches.append("long alt text")
        written = request.matches(r"(?:POST|PATCH|DELETE) /channels/(\d+)/messages(?:/\d+)?")
        channel = written and backend.channels.get(int(written[1]))
        if channel and channel.guild_id and files:
            backend.require_permissions(channel.guild_id, backend.bot_user.id, channel.id, "attach_files")
        if thread := channel and channel.is_thread and channel.thread_metadata:
            if thread.locked or (thread.archived and request.method != "POST"):
                raise refusal(400, 50083)
            if thread.archived:
                backend.edit_channel(channel.id, {}, thread_metadata={"archived": False})


def _hooked(world, request):
    async def hooked(self, route, *args, **kwargs):
        if world.on_request:
            await world.on_request(route.method, client._path_of(route.url))
        return await request(self, route, *args, **kwargs)

    return hooked


async def _keep_awake():
    """Wine can drop a thread's call to wake the event loop, and SimCord leaves it no real timer to do so."""
    while True:  # noqa: ASYNC110
        await asyncio.sleep(1)


@asynccontextmanager
async def simulate(path, *, seed=0, computer_delay=0):
    world, dispatch = World(path, seed, computer_delay), router.dispatch

    schedule = simcord.Env._schedule_timer

    def send(request, backend, fields):
        world._check(request)
        nonce = request.body.get("enforce_nonce") and request.body["nonce"]
        if nonce in world.nonces and world.now - world.nonces[nonce][0] < NONCE_LIFE:
            earlier = world.nonces[nonce][1]
            if int(earlier["id"]) not in backend.messages[int(earlier["channel_id"])]:
                raise refusal(404, 10008)
            return earlier
        answer = dispatch(backend, request.method, request.path, **fields)
        if request.matches(r"POST /(channels/\d+/messages|webhooks/.*)"):
            allowed = request.body.get("allowed_mentions", {}).get("users", [])
            world.pinged[int(answer["id"])] = {int(u) for u in allowed if f"<@{u}>" in answer["content"]}
            if nonce:
                world.nonces[nonce] = world.now, answer
        return answer

    def checked(backend, method, path, **fields):
        body = fields.get("json")
        message = body.get("data", body) if isinstance(body, dict) else None
        request = Request(method, path, message or {}, fields.get("files") or [])
        sending = partial(send, request, backend, fields)
        return world.intercept(request, sending) if world.intercept else sending()

    def localised(backend, _payload=interactions.base_payload, **fields):
        record, payload = _payload(backend, **fields)
        for key, whose in (("locale", "user_id"), ("guild_locale", "guild_id")):
            if fields[whose] in world.locales:
                payload[key] = world.locales[fields[whose]]
        return record, payload

    async def if_animated(*args, _allowed=Animation.allowed):
        return world.animated and await _allowed(*args)

    def only_short_timers(env, timer, *rest):
        """SimCord also runs timers in real time, which would make a slow machine move the clock."""
        if timer.when - env._virtual_time <= computer_delay + 0.01:
            schedule(env, timer, *rest)

    with (
        shortcuts(),
        quick_settling(),
        patch.object(router, "dispatch", checked),
        patch.object(interactions, "base_payload", localised),
        # Its time stands still between steps, so this wait would never end. The mock tests it.
        patch("cogs.transport.messenger.ECHO_TIME", 0),
        patch.object(Animation, "allowed", if_animated),
        patch.object(simcord.Env, "_schedule_timer", only_short_timers),
        patch.object(client.FakeHTTPClient, "request", _hooked(world, client.FakeHTTPClient.request)),
        patch.object(client.FakeWebhookAdapter, "request", _hooked(world, client.FakeWebhookAdapter.request)),
    ):
        # A computer's delay that is shorter than the settling time is waited out for real.
        patience = 9 if computer_delay else 120
        # Not `simcord.run`, which must end in the task that began it, as a fixture's teardown does not.
        world.env = simcord.Env(world.bot, shard_count=1, settle_timeout=patience)
        awake = asyncio.create_task(_keep_awake())
        try:
            await world.env.start()
            world.server = world.env.create_guild()
            await world.env.settle()  # With no channel yet, the bot says no hello.
            world.channel = world.server.create_text_channel("camels")
            yield world
        finally:
            # Also after a failed start, or the database's threads would keep pytest from exiting.
            await world.begin(world.bot.close())
            await world.env.shutdown()
            awake.cancel()
    world.env.raise_errors()
    assert not world.breaches
