"""The way between the bot and Discord: its latency, its uplink, and the faults that a test injects."""

import asyncio
import math
import re
from dataclasses import dataclass, field

PACKET = 4096


@dataclass(eq=False, slots=True)
class Request:
    """One HTTP request. As text it is, say, "POST /channels/1/messages board.png"."""

    method: str
    path: str
    at: float
    """When the bot sent it."""
    files: tuple = ()
    text: str | None = None
    """The content of the message in it."""
    private: bool = False
    status: int | None = None
    """None until it is answered."""

    @property
    def limited(self):
        """It counts against the global limit."""
        return not self.path.startswith(("/interactions/", "/webhooks/"))

    def __str__(self):
        return " ".join((self.method, self.path, *self.files))


def matches(pattern, request):
    """A pattern is a regular expression to search the request's text for, or a function of the request."""
    if callable(pattern):
        return isinstance(request, Request) and pattern(request)
    return re.search(pattern, str(request))


@dataclass(eq=False)
class Fault:
    """It lasts until it has struck so many `times`, until `end()`, or to the end of a `with` block."""

    kind: str
    pattern: object
    loop: asyncio.AbstractEventLoop
    times: float = math.inf
    refusal: Exception | None = None
    struck: int = 0
    ended: asyncio.Event = field(default_factory=asyncio.Event)

    def end(self):
        self.times = 0
        self.loop.call_soon_threadsafe(self.ended.set)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.end()


class Network:
    """The gateway's traffic passes here too, as "GATEWAY connect", "resume", "heartbeat" and "event"."""

    def __init__(self, latency):
        self.latency = latency
        """Seconds from sending a request until it takes effect and is answered."""
        self.uplink = None
        """In bits a second, which requests share evenly."""
        self.faults = []
        self._link = asyncio.Lock()

    def strikes(self, kind, request):
        for fault in self.faults:
            if fault.kind == kind and fault.struck < fault.times and matches(fault.pattern, request):
                fault.struck += 1
                return fault
        return None

    async def clear_for(self, request):
        while fault := self.strikes("hang", request):
            await fault.ended.wait()

    async def carry(self, request, size, connected):
        """False if the bot gave up before it had all been sent."""
        await self.clear_for(request)
        while self.uplink and size > 0 and connected():
            async with self._link:
                await asyncio.sleep(8 * min(size, PACKET) / (self.uplink or math.inf))
            size -= PACKET
        sent = connected()
        await asyncio.sleep(self.latency)
        return sent
