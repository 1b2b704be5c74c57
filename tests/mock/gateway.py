"""Discord's gateway: one shard, which replays what was missed when a session is resumed."""

import asyncio
import json
from collections import deque
from contextlib import suppress

from aiohttp import web

from tests.mock.model import APPLICATION, BOT

GUILD_MESSAGES = 1 << 9


class Gateway:
    """Its methods run on the mock's event loop."""

    def __init__(self, servers, network):
        self.muted = False
        """Events are lost, as when a session can't be resumed."""
        self._servers, self._network = servers, network
        self.address = self._socket = None
        self.logins, self.close_codes = [], []
        self.faults = []
        """How each of the next connections fails: "503", "op 7" in place of Hello, or "close"."""
        self.connected = False
        self._unsent, self._waiting, self._sequence = deque(), asyncio.Event(), 0

    def dispatch(self, event, data):
        if self.muted:
            return
        if self.logins and (self.logins[-1]["intents"] & GUILD_MESSAGES or not event.startswith("MESSAGE")):
            self._sequence += 1
            self._unsent.append(json.dumps({"op": 0, "s": self._sequence, "t": event, "d": data}))
            self._waiting.set()

    async def hang_up(self, code):
        self.connected = False
        # Not `close`, which drops the connection at once: on Windows the bot would never see the code.
        await self._socket.send_frame(code.to_bytes(2), web.WSMsgType.CLOSE)

    async def serve(self, request):
        await self._network.clear_for("GATEWAY connect")
        fault = self.faults.pop(0) if self.faults else None
        if fault == "503" or not request.transport:
            return web.Response(status=503)
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        if fault == "op 7":
            await socket.send_json({"op": 7, "d": None})
            await socket.receive()
        if fault:
            await socket.close(code=4000)
            return socket
        self._socket, self.connected = socket, False
        sending = asyncio.create_task(self._send_events(socket))
        try:
            with suppress(ConnectionError):
                await self._converse(socket)
        finally:
            sending.cancel()
            self.connected &= socket is not self._socket
        self.close_codes.append(socket.close_code)
        return socket

    async def _converse(self, socket):
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for message in socket:
            match message.json():
                case {"op": 1}:
                    await self._network.clear_for("GATEWAY heartbeat")
                    await asyncio.sleep(self._network.latency)
                    await socket.send_json({"op": 11})
                case {"op": 2, "d": login}:
                    self._begin_session(login)
                case {"op": 6}:
                    await self._network.clear_for("GATEWAY resume")
                    self.connected = True
                    self.dispatch("RESUMED", {})

    def _begin_session(self, login):
        self.logins.append(login)
        self._unsent.clear()
        self.connected = True
        servers = [server for server in self._servers.values() if server.has_bot]
        ready = {"user": BOT, "session_id": "session", "shard": [0, 1], "resume_gateway_url": self.address}
        ready |= {"application": {"id": str(APPLICATION), "flags": 0}}
        self.dispatch("READY", ready | {"guilds": [{"id": str(s.id), "unavailable": True} for s in servers]})
        for server in servers:
            self.dispatch("GUILD_CREATE", server.json())

    async def _send_events(self, socket):
        with suppress(ConnectionError):
            while True:
                await self._waiting.wait()
                await self._network.clear_for("GATEWAY event")
                if socket is not self._socket:
                    return
                self._waiting.clear()
                while self.connected and self._unsent:
                    await socket.send_str(self._unsent.popleft())
