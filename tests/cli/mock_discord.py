"""Enough of Discord's API and gateway, on loopback, for the real process to log in and open a lobby."""

import asyncio
import json
import threading
from contextlib import contextmanager

from aiohttp import web

TOKEN = "the.right.token"
APPLICATION, SERVER, CHANNEL, BOARD = "100", "200", "300", "400"
BOT = {"id": APPLICATION, "username": "Dromedary", "discriminator": "0", "avatar": None}
ADA = BOT | {"id": "500", "username": "Ada"}
MESSAGE = {"id": BOARD, "channel_id": CHANNEL, "author": BOT, "type": 0, "content": ""}


def pointed_at(port):
    """Code for the process to run first."""
    return f"""
import discord, yarl
discord.http.Route.BASE = "http://127.0.0.1:{port}"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL("ws://127.0.0.1:{port}/gateway")
discord.state.ConnectionState.guild_ready_timeout = property(lambda _: 0.01, lambda *_: None)
"""


def reply(body, status=200):
    return web.Response(body=json.dumps(body).encode(), status=status, content_type="application/json")


class MockDiscord:
    def __init__(self):
        self.requests, self.logins, self.commands, self.close_codes = [], [], [], []
        self.public = False
        self.broken = None
        """A status to answer every request with."""
        self.posting, self.resuming = threading.Event(), threading.Event()
        """Clear one to hold that up."""
        self.posting.set()
        self.resuming.set()

    def hang_up(self, code):
        self._do(self._socket.close(code=code))

    def camel_new(self):
        member = {"user": ADA, "roles": [], "joined_at": None, "flags": 0, "permissions": "0"}
        data = {"id": "1", "name": "camel", "type": 1, "options": [{"name": "new", "type": 1}]}
        channel = {"id": CHANNEL, "type": 0, "name": "camels", "position": 0}
        interaction = {"id": "600", "application_id": APPLICATION, "type": 2, "token": "reply-token"}
        interaction |= {"version": 1, "guild_id": SERVER, "channel": channel, "member": member, "data": data}
        interaction |= {"app_permissions": "309237763072", "attachment_size_limit": 10**7}
        self._do(self._dispatch("INTERACTION_CREATE", interaction))

    def _do(self, work):
        return asyncio.run_coroutine_threadsafe(work, self.loop).result(30)

    async def _dispatch(self, event, data):
        await self._socket.send_json({"op": 0, "s": 1, "t": event, "d": data})

    async def _gateway(self, request):
        self._socket = socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45000}})
        async for message in socket:
            match message.json():
                case {"op": 1}:
                    await socket.send_json({"op": 11})
                case {"op": 2, "d": login}:
                    self.logins.append(login)
                    ready = {"user": BOT, "guilds": [], "session_id": "s", "shard": [0, 1]}
                    await self._dispatch("READY", ready | {"resume_gateway_url": self._address})
                case {"op": 6}:
                    await asyncio.to_thread(self.resuming.wait, 60)
                    await self._dispatch("RESUMED", {})
        self.close_codes.append(socket.close_code)
        return socket

    async def _answer(self, request):
        if request.path.rstrip("/") == "/gateway":
            return await self._gateway(request)
        self.requests.append(f"{request.method} {request.path}")
        if self.broken:
            return reply({}, self.broken)
        match request.method, request.path.split("/")[1:]:
            case "POST", ["interactions", *_]:
                return reply({"interaction": {"id": "600", "type": 2}})
            case _, ["webhooks", *_]:
                return reply(MESSAGE)
            case _ if request.headers.get("Authorization") != f"Bot {TOKEN}":
                return reply({"message": "401: Unauthorized", "code": 0}, 401)
            case "GET", ["users", "@me"]:
                return reply(BOT)
            case "GET", ["oauth2", "applications", "@me"]:
                about = {"id": APPLICATION, "name": "Dromedary", "description": "", "icon": None}
                about |= {"bot_public": self.public, "bot_require_code_grant": False}
                return reply(about | {"owner": ADA, "verify_key": ""})
            case "GET", ["gateway", "bot"]:
                return reply({"url": self._address, "shards": 1, "session_start_limit": {}})
            case "PUT", ["applications", _, "commands"]:
                self.commands = [c | {"id": "1", "application_id": APPLICATION} for c in await request.json()]
                return reply(self.commands)
            case "GET", ["applications", _, "commands"]:
                return reply(self.commands)
            case "POST", ["channels", _, "messages"]:
                await asyncio.to_thread(self.posting.wait, 60)
                return reply(MESSAGE)
        return reply({"message": "Not mocked", "code": 0}, 404)

    async def _listen(self):
        runner = web.ServerRunner(web.Server(self._answer, access_log=None), shutdown_timeout=0.1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        self.port = runner.addresses[0][1]
        self._address = f"ws://127.0.0.1:{self.port}/gateway"
        return runner


@contextmanager
def mock_discord(mock=None):
    mock = mock or MockDiscord()
    mock.loop = asyncio.new_event_loop()
    thread = threading.Thread(target=mock.loop.run_forever)
    thread.start()
    runner = mock._do(mock._listen())
    try:
        yield mock
    finally:
        mock.posting.set()
        mock.resuming.set()
        mock._do(runner.cleanup())
        mock.loop.call_soon_threadsafe(mock.loop.stop)
        thread.join()
        mock.loop.close()
