"""The real bot on SimCord, and people who use it. Nothing else in the tests touches SimCord.

It also holds the bot to what Discord checks and SimCord doesn't: see `World._check`.
"""

import asyncio
import re
from collections import deque
from contextlib import asynccontextmanager
from dataclasses import replace
from random import Random
from unittest.mock import patch

import discord
import simcord
from simcord import interactions
from simcord.backend import serializers
from simcord.backend.errors import BackendError
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType
from simcord.http import client, router

from bot.client import create_bot
from bot.engine.table import Redraw
from bot.settings import Settings
from bot.storage import games
from tests.game.positions import stacks

NAMES = ("Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")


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


class Message:
    """A message as it was when looked at. As on a phone that lags, it can be tapped after it is gone."""

    def __init__(self, world, stored):
        self.payload = dict(serializers.message_payload(world.env.backend, stored))
        self.id, self.channel_id, self.text = stored.id, stored.channel_id, stored.content
        self.private = stored.is_ephemeral
        self.pings = {int(user["id"]) for user in self.payload["mentions"]}
        self.controls = [control for row in stored.components for control in row["components"]]
        self.files = {file["filename"]: world.env.backend.cdn.get(file["url"]) for file in stored.attachments}
        self.alt = next((file.get("description") for file in stored.attachments), None)

    @property
    def labels(self):
        return [c["label"] for c in self.controls if "label" in c and not c.get("disabled")]

    @property
    def is_board(self):
        return not self.private and any(c.get("custom_id", "").startswith("menu:") for c in self.controls)

    def button(self, label):
        """The one whose label is, or else starts with, this."""
        found = [text for text in self.labels if text == label] or [
            t for t in self.labels if t.startswith(label)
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

    async def command(self, name, **options):
        """`/camel name`, or with a leading slash any command."""
        name = name[1:] if name.startswith("/") else f"camel {name}"
        if self.channel is None:
            result = await self.actor.user.slash(name, **options)
        else:
            result = await self.actor.slash(self.channel, name, **options)
        answer = self._answer(result._interaction)
        assert answer and answer.private, f"/{name} was not answered privately"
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
        data = {"custom_id": message.menu(placeholder)["custom_id"], "component_type": 3}
        press = self._press(message, data | {"values": [message.options(placeholder)[label]]})
        [answer] = await self.world.together(press)
        return answer

    def tapping(self, label, message=None):
        """Send a tap without waiting for the bot: pass the result to `World.together`."""
        message = message or self.world.board(self.channel)
        return self._press(message, {"custom_id": message.button(label)["custom_id"], "component_type": 2})

    @property
    def dms(self):
        channel = self.world.env.backend.dm_channels.get(self.id)
        return self.world.messages(self.actor.user.dm_channel) if channel else []

    def _press(self, message, data):
        backend = self.world.env.backend
        server = backend.get_channel(message.channel_id).guild_id
        record, payload = interactions.base_payload(
            backend, type=3, channel_id=message.channel_id, guild_id=server, user_id=self.id, data=data
        )
        record.source_message_id = message.id
        backend.emit("INTERACTION_CREATE", payload | {"message": message.payload})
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
        self.bot = create_bot(self.settings, self.dice)
        self.env = self.server = self.channel = None
        self.on_request = None
        """An async (method, path) called before each request, to delay it or to raise."""
        self.faulty = False
        """Set once requests are made to fail, when an interaction may go unanswered."""
        self.breaches = []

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
                return replace(table, start=position, game=game, redraw=Redraw.POST)

            await self.inside(self.bot.engine.door.change((await self.table(channel)).id, arrange))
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

    def said(self, pattern, channel=None):
        """The newest public message that matches."""
        found = [message for message in self.messages(channel) if re.search(pattern, message.text)]
        assert found, f"{pattern!r} is not in {self.messages(channel)}"
        return found[-1]

    async def table(self, channel=None):
        """The channel's newest game as it is on disk, secrets and all."""
        engine, channel = self.bot.engine, (channel or self.channel).id
        game = await games.open_in(engine.db, channel)
        game = game or await engine.db.value("SELECT max(id) FROM games WHERE channel = ?", channel)
        return await engine.archive.load(game)

    async def together(self, *taps):
        await self.env.settle()
        return [person._answer(record) for person, record in taps]

    async def wait(self, seconds=0):
        await self.env.advance_time(seconds)

    async def inside(self, work):
        """Run a coroutine as the bot's own work."""
        with self.env._bot_scope():
            task = asyncio.create_task(work)
        await self.env.settle()
        return task.result()

    async def restart(self, down_for=0):
        await self.inside(self.bot.close())
        await self.wait(down_for)
        self.bot = create_bot(self.settings, self.dice)
        await self.env.restart_bot(self.bot)

    def fail(self, method, path, *, status=503, code=0, times=1):
        """Make matching requests fail; `times=None` until `mend`."""
        self.faulty = True
        self.env.inject_error(method, path, status=status, code=code, times=times)

    def mend(self):
        self.env.backend.faults.clear()

    async def deny(self, *permissions, channel=None):
        """Deny the bot exactly these in a channel; with none, give it everything back."""
        denied = discord.Permissions(**dict.fromkeys(permissions, True)).value
        backend = self.env.backend
        overwrite = Overwrite(target_id=backend.bot_user.id, type=OverwriteType.MEMBER, allow=0, deny=denied)
        backend.set_overwrite((channel or self.channel).id, overwrite)
        await self.env.settle()

    async def happens(self, event, *args, **kwargs):
        """Something done in Discord by someone else: `delete_message`, `delete_channel`, `remove_guild`…"""
        getattr(self.env.backend, event)(*args, **kwargs)
        await self.env.settle()

    @property
    def requests(self):
        return self.env.http_requests

    def _check(self, backend, method, path, body, files):
        """Refuse as Discord would, or note a breach of its limits, which fails the test."""
        message = (body or {}).get("data", body) if isinstance(body, dict) else {}
        message = message or {}
        if len((message.get("content") or "").encode("utf-16-le")) > 2 * 2000:
            self.breaches.append(f"long content: {message['content']}")
        if any(len(file.description or "") > 1024 for file in files or ()):
            self.breaches.append("long alt text")
        if posted := method == "POST" and re.fullmatch(r"/channels/(\d+)/messages", path):
            channel = backend.channels.get(int(posted[1]))
            if channel and channel.guild_id and files:
                backend.require_permissions(channel.guild_id, backend.bot_user.id, channel.id, "attach_files")
            if channel and channel.is_thread and channel.thread_metadata.locked:
                raise BackendError(400, 50083, "Thread is archived")


def _hooked(world, request):
    async def hooked(self, route, *args, **kwargs):
        if world.on_request:
            await world.on_request(route.method, client._path_of(route.url))
        return await request(self, route, *args, **kwargs)

    return hooked


@asynccontextmanager
async def simulate(path, *, seed=0, computer_delay=0):
    world, dispatch = World(path, seed, computer_delay), router.dispatch

    def checked(backend, method, path, **request):
        world._check(backend, method, path, request.get("json"), request.get("files"))
        return dispatch(backend, method, path, **request)

    with (
        patch.object(router, "dispatch", checked),
        patch.object(client.FakeHTTPClient, "request", _hooked(world, client.FakeHTTPClient.request)),
        patch.object(client.FakeWebhookAdapter, "request", _hooked(world, client.FakeWebhookAdapter.request)),
    ):
        # Timers sooner than the settling time are waited out for real; the shortest in the bot is 10 s.
        async with simcord.run(world.bot, shard_count=1, settle_timeout=9) as world.env:
            world.server = world.env.create_guild()
            world.channel = world.server.create_text_channel("camels")
            try:
                yield world
            finally:
                await world.bot.close()
    assert not world.breaches
