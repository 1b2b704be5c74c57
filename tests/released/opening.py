"""Starts today's bot on a database that a release wrote, among the messages that the release had posted."""

import gzip
import json
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

from tests.sim import Message

HERE = Path(__file__).parent
EPHEMERAL = 64


class Released(SimpleNamespace):
    """The people of a released game, by their names in lower case, and the messages that it left."""

    def message(self, verb, *, dm=None):
        """The newest that has a control with this verb, as the release posted it."""
        return [
            message
            for reader, message in self.messages
            if reader == dm and any(c.get("custom_id", "").startswith(f"{verb}:") for c in message.controls)
        ][-1]


def discord_of(name, release):
    return json.loads((HERE / release / f"{name}.json").read_text("utf-8"))


def database_of(name, release):
    return gzip.decompress((HERE / release / f"{name}.sqlite.gz").read_bytes())


async def open_released(world, name, release="1.0.0", down_for=60):
    saved = discord_of(name, release)
    backend = world.env.backend
    await world.inside(world.bot.close())
    world.path.write_bytes(database_of(name, release))
    backend.advance_clock(saved["at"] - world.now + down_for)
    backend.remove_guild(world.server.id)

    owner = world.env.create_user("Owner")
    with _next_id(backend, saved["server"]):
        world.server = world.env.create_guild(owner=owner)
    with _next_id(backend, saved["channel"]):
        world.channel = world.server.create_text_channel("camels")
    for thread, title in saved.get("threads", {}).items():
        with _next_id(backend, int(thread)):
            backend.create_thread(world.channel.id, title, backend.bot_user.id, broadcast=False)
    people = {}
    for person, user in saved["people"].items():
        with _next_id(backend, user):
            people[person.lower()] = world.person(person)
    messages = []
    for message in saved["messages"]:
        reader = message["dm"] and people[message["dm"].lower()]
        channel = backend.get_dm_channel(reader.id).id if reader else message.get("channel", world.channel.id)
        with _next_id(backend, message["id"]):
            stored = backend.create_message(
                channel,
                backend.bot_user.id,
                message["content"],
                components=message["components"],
                flags=EPHEMERAL * message["private"],
            )
        messages.append((reader, Message(world, stored)))

    await world.start_again()
    return Released(messages=messages, **people)


@contextmanager
def _next_id(backend, snowflake):
    ids = chain([snowflake], iter(backend.snowflake, None))
    with patch.object(backend, "snowflake", lambda: next(ids)):
        yield
