"""Servers full of channels on the mock Discord. Unlike SimCord, it lets any number of people act at once."""

import asyncio
import json
import re
import time
from collections import Counter, defaultdict
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count

from aiohttp import web

from tests.cli.mock_discord import ADA, APPLICATION, BOT, TOKEN, MockDiscord, mock_discord, pointed_at, reply
from tests.cli.process import Camelup
from tests.faults import tally

CHANNELS_PER_SERVER = 50
PERMISSIONS = "309237763072"


def channel_id(number):
    return 10**6 + number


def server_of(channel):
    return channel // CHANNELS_PER_SERVER


def member(user):
    return {"user": user, "roles": [], "joined_at": None, "flags": 0, "permissions": "0"}


@dataclass
class Tap:
    channel: int
    message: dict
    sent: float = field(default_factory=time.monotonic)
    acknowledged: float | None = None
    answer: dict | None = None
    """The private one."""


class Channel:
    def __init__(self):
        self.board = None
        """The newest lobby, live board or result."""
        self.call = None
        """Whom it calls, and its buttons: the same for a board that is only posted again."""
        self.shown = []
        self.news = asyncio.Event()

    async def until(self, condition):
        while not condition():
            self.news.clear()
            await self.news.wait()


class Servers(MockDiscord):
    def __init__(self, channels, latency):
        super().__init__()
        self.latency, self.channels, self.taps = latency, defaultdict(Channel), {}
        self.limited = Counter()
        """Requests that count against the global limit, by the second."""
        self._ids, self._servers = count(10**9), defaultdict(list)
        for channel in map(channel_id, range(channels)):
            self._servers[server_of(channel)].append(channel)

    @contextmanager
    def bot(self, path, prelude="", **settings):
        """The real command, in a process of its own, logged in here."""
        env = {"DISCORD_TOKEN": TOKEN, "CAMELUP_DB": str(path)} | settings
        with Camelup(path.parent, env=env, prelude=pointed_at(self.port) + prelude) as process:
            process.says("Connected to Discord")
            yield process

    async def tap(self, user, message, control, value=None):
        token, channel = f"t{next(self._ids)}", int(message["channel_id"])
        data = {"custom_id": control["custom_id"], "component_type": control["type"]}
        interaction = {
            "id": token[1:],
            "application_id": APPLICATION,
            "type": 3,
            "token": token,
            "version": 1,
        }
        interaction |= {"guild_id": str(server_of(channel)), "channel": {"id": str(channel), "type": 0}}
        interaction |= {"member": member(ADA | {"id": str(user)}), "message": message}
        interaction |= {"data": data | ({"values": [value]} if value else {})}
        interaction |= {"app_permissions": PERMISSIONS, "attachment_size_limit": 10**7}
        tap = self.taps[token] = Tap(channel, message)
        await self._dispatch("INTERACTION_CREATE", interaction)
        return tap

    async def _dispatch(self, event, data):
        if event != "READY":
            return await super()._dispatch(event, data)
        await super()._dispatch(
            event, data | {"guilds": [{"id": s, "unavailable": True} for s in self._servers]}
        )
        for server, channels in self._servers.items():
            everyone = {"id": server, "name": "@everyone", "permissions": PERMISSIONS, "colors": {}}
            text = [{"id": channel, "type": 0, "name": "camels", "position": 0} for channel in channels]
            about = {"id": server, "unavailable": False, "roles": [everyone], "members": [member(BOT)]}
            await super()._dispatch("GUILD_CREATE", about | {"channels": text})
        return None

    async def _answer(self, request):
        request._client_max_size = 10**7
        path = request.path.split("/")[1:]
        if path[0] not in ("interactions", "webhooks", "channels", "guilds") and path[-1] != "channels":
            return await super()._answer(request)
        tap = self.taps.get(path[2]) if path[0] in ("interactions", "webhooks") else None
        if not tap:
            self.limited[int(time.monotonic())] += 1
        elif path[0] == "interactions":
            tap.acknowledged = time.monotonic()
        try:
            body = _payload(await request.read())
        except ConnectionError:  # The bot was killed while it spoke.
            return web.Response(status=400)
        await asyncio.sleep(self.latency)
        match request.method, path:
            case "DELETE", _:
                return web.Response(status=204)
            case _, ["interactions", interaction, *_]:
                if body.get("data", {}).get("content"):
                    self._post(tap.channel, body["data"], tap)
                return reply({"interaction": {"id": interaction, "type": 3}})
            case "POST", ["webhooks", *_]:
                return reply(self._post(tap.channel, body, tap))
            case "PATCH", ["webhooks", *_]:
                return reply(
                    self._post(tap.channel, {"flags": tap.message["flags"]} | body, tap, tap.message["id"])
                )
            case _, ["channels", channel, "messages", *edited]:
                return reply(self._post(int(channel), body, None, *edited))
            case _, ["guilds", _, "members", user]:
                return reply(member(ADA | {"id": user}))
        return reply({"message": "Cannot send messages to this user", "code": 50007}, 403)

    def _post(self, channel, body, tap, edited=None):
        file = {"size": 0, "url": "", "proxy_url": ""}
        message = {"id": edited or str(next(self._ids)), "channel_id": str(channel), "author": BOT, "type": 0}
        message |= {"content": body["content"], "flags": body.get("flags", 0)}
        message |= {"components": body.get("components", [])}
        message |= {"attachments": [file | attached for attached in body.get("attachments", [])]}
        here = self.channels[channel]
        if seen := tally.public_message(message):
            here.shown.append(seen | {"at": time.monotonic()})
            if {"menu", "rematch"} & controls(message).keys():
                here.board = message
                here.call = list(map(int, re.findall(r"<@(\d+)>", body["content"]))), body["components"]
        else:
            tap.answer = message
        here.news.set()
        return message


def controls(message):
    """Those that can be used, by their verb."""
    found = defaultdict(list)
    for row in message["components"]:
        for control in row["components"]:
            if "custom_id" in control and not control.get("disabled"):
                found[control["custom_id"].partition(":")[0]].append(control)
    return found


def _payload(body):
    """It comes before any file, which there is no need to parse."""
    if body.startswith(b"--"):
        start = body.index(b"\r\n\r\n") + 4
        body = body[start : body.index(b"\r\n", start)]
    return json.loads(body or "{}")


def servers(channels, latency=0):
    return mock_discord(Servers(channels, latency))
