"""The page's web server. It listens on loopback, and answers no other site's pages."""

import asyncio
import hashlib
import json
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from socket import socket

import simcord
from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic import BaseModel, ValidationError
from simcord.backend.access import channel_accessible
from simcord.backend.cdn import CDN_BASE
from simcord.backend.models import Channel, Message

from bot.demo.autoplay import Autoplay
from bot.demo.commands import Mistake
from bot.demo.composer import Composer
from bot.demo.guild import Guild
from bot.demo.screen import FILES, Screens
from bot.i18n import languages

HOST = "127.0.0.1"
STATIC = Path(__file__).with_name("static")
FONTS = Path(simcord.__file__).parent / "preview" / "static" / "fonts"
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
LONGEST_WAIT = 20
"""Seconds that a request for a new screen is held. The page takes a longer silence for a fault."""
GATHER = 0.05
"""Seconds for which changes are gathered into one new screen."""


class Call(BaseModel):
    """The body of a request from the page: who is asking, from where, and what the action needs."""

    person: str = ""
    channel: int = 0
    version: str = ""
    text: str = ""
    message: int = 0
    custom_id: str = ""
    values: list[str] = []


class Api:
    """The page's requests. An unknown person or channel stands for the first, so that any address opens."""

    def __init__(self, guild: Guild, autoplay: Autoplay, skip_a_day: Callable[[], None]) -> None:
        self._guild, self._simulator, self._autoplay = guild, guild.simulator, autoplay
        self._screens, self._composer = Screens(guild, autoplay), Composer(guild)
        self._skip_a_day = skip_a_day

    async def answer(self, request: web.Request) -> web.Response:
        call = Call.model_validate_json(await request.read())
        person = self._guild.people.get(call.person, self._guild.manager)
        channel = self._channel(person, call.channel)
        match request.match_info["action"]:
            case "screen":
                return await self._next_screen(person, channel, call.version)
            case "suggest":
                offer = await self._composer.suggest(person, channel, call.text)
                suggestions = [suggestion._asdict() for suggestion in offer.suggestions]
                return web.json_response(offer._asdict() | {"suggestions": suggestions})
            case "send":
                await self._composer.send(person, channel, call.text)
            case "press":
                message = self._message(person, channel, call.message)
                await self._guild.press(person, message, call.custom_id, call.values)
            case "dismiss" if (message := self._message(person, channel, call.message)).is_ephemeral:
                self._screens.dismiss(message)
            case "autoplay":
                self._autoplay.people = {p for name, p in self._guild.people.items() if name in call.values}
                self._simulator.changed()
            case "skip":
                self._skip_a_day()
            case "language" if call.text in languages():
                self._guild.language = call.text
            case _:
                raise Mistake("The demo can’t do that. Reload the page.")
        return web.json_response({})

    async def file(self, request: web.Request) -> web.Response:
        data = self._simulator.cdn.get(CDN_BASE + request.path.removeprefix(FILES))
        if data is None:
            raise web.HTTPNotFound
        kind = request.path.rpartition(".")[2]
        if kind in ("png", "gif", "jpeg", "webp"):
            return web.Response(body=data, content_type=f"image/{kind}")
        return web.Response(body=data, headers={"Content-Disposition": "attachment"})

    async def _next_screen(self, person: int, channel: Channel, known: str) -> web.Response:
        """Waits until the screen differs from the version that the page has."""
        clock = asyncio.get_running_loop().time
        give_up = clock() + LONGEST_WAIT
        while True:
            screen = json.dumps(self._screens.look(person, self._channel(person, channel.id)))
            version = hashlib.sha256(screen.encode()).hexdigest()
            if version != known or clock() >= give_up:
                return web.json_response(text=f'{{"version": "{version}", "screen": {screen}}}')
            await self._simulator.next_change(within=give_up - clock())
            await asyncio.sleep(GATHER)

    def _channel(self, person: int, wanted: int) -> Channel:
        channel = self._simulator.channels.get(wanted)
        if channel and not channel.guild_id:
            return self._simulator.get_dm_channel(person)
        return (
            channel if channel and channel_accessible(self._simulator, wanted, person) else self._guild.home
        )

    def _message(self, person: int, channel: Channel, wanted: int) -> Message:
        message = self._simulator.messages[channel.id].get(wanted) or self._simulator.deleted.get(wanted)
        if not message or message.channel_id != channel.id or not message.visible_to(person):
            raise Mistake("That message is gone.")
        return message


@asynccontextmanager
async def serving(api: Api, listener: socket) -> AsyncIterator[str]:
    """Serve the page while in this block, and yield its address."""
    app = web.Application(middlewares=[_guard])
    app.router.add_get("/", _index)
    app.router.add_post("/api/{action}", api.answer)
    app.router.add_get(FILES + "/{path:.+}", api.file)
    app.router.add_static("/static", STATIC)
    app.router.add_static("/fonts", FONTS)
    # A request for a screen is cancelled when its page moves on, or it would go on marking news as read.
    runner = web.AppRunner(app, handler_cancellation=True, shutdown_timeout=0.1, access_log=None)
    await runner.setup()
    try:
        await web.SockSite(runner, listener).start()
        yield f"http://{HOST}:{runner.addresses[0][1]}/"
    finally:
        await runner.cleanup()


async def _index(request: web.Request) -> web.StreamResponse:
    return web.FileResponse(STATIC / "index.html")


@web.middleware
async def _guard(request: web.Request, handler: Handler) -> web.StreamResponse:
    # Another site can point a name of its own at loopback, but can't send ours as the Host or the Origin.
    own_name = request.host.partition(":")[0] in (HOST, "localhost")
    own_page = request.method != "POST" or request.headers.get("Origin") == f"http://{request.host}"
    if not (own_name and own_page):
        raise web.HTTPForbidden(text="The demo answers only its own page, at the address that it printed.")
    try:
        response = await handler(request)
    except Mistake as mistake:
        response = web.json_response({"mistake": str(mistake)})
    except ValidationError:
        response = web.json_response({"mistake": "The demo could not read that. Reload the page."})
    response.headers.update(HEADERS)
    if request.path.endswith(".js"):
        response.content_type = "text/javascript"  # Windows's registry may say text/plain.
    return response
