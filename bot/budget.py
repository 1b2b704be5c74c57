"""Keeping to Discord's global rate limit, which discord.py only waits for once it is exceeded."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from contextvars import ContextVar
from typing import NamedTuple, TypeVar

import aiohttp
from aiolimiter import AsyncLimiter

T = TypeVar("T")

PER_SECOND, BURST = 40, 6
"""Discord allows 50 in any second. The rest is a margin for requests that arrive bunched."""

REQUEST_TIME = 20.0
"""Seconds that a request may take, with discord.py's own retries."""


class _Terms(NamedTuple):
    """What `spend` says about the request that its task is making."""

    urgent: bool
    timeout: asyncio.Timeout


class RequestBudget:
    """Paces every request that counts against the global limit, as it leaves: discord.py's retries too."""

    def __init__(self) -> None:
        self.trace = aiohttp.TraceConfig()
        """For the client's HTTP session."""
        self.trace.on_request_start.append(self._before_request)
        self.trace.on_request_end.append(self._after_request)
        self._terms = ContextVar[_Terms | None]("terms", default=None)
        self._limiter = AsyncLimiter(BURST, BURST / PER_SECOND)
        self._next_up, self._next_patient = asyncio.Lock(), asyncio.Lock()
        self._urgent = 0
        self._none_urgent = asyncio.Event()
        self._none_urgent.set()
        self._held_until = 0.0
        self._timeouts: set[asyncio.Timeout] = set()

    async def spend(
        self, request: Callable[[], Awaitable[T]], *, urgent: bool = True, within: float = REQUEST_TIME
    ) -> T:
        """Make a request, giving way to the urgent ones if it is not. Waiting for room is not timed."""
        async with asyncio.timeout_at(max(_now(), self._held_until) + within) as timeout:
            token = self._terms.set(_Terms(urgent, timeout))
            self._timeouts.add(timeout)
            try:
                return await request()
            finally:
                self._timeouts.remove(timeout)
                self._terms.reset(token)

    async def _before_request(
        self, session: aiohttp.ClientSession, context: object, request: aiohttp.TraceRequestStartParams
    ) -> None:
        if "Authorization" not in request.headers:  # It goes through an interaction's token.
            return
        terms = self._terms.get()
        if not terms or terms.timeout not in self._timeouts:
            await self._wait_urgently()
            return
        time_left = (terms.timeout.when() or 0) - _now()
        terms.timeout.reschedule(None)
        await (self._wait_urgently() if terms.urgent else self._wait_patiently())
        terms.timeout.reschedule(_now() + time_left)

    async def _after_request(
        self, session: aiohttp.ClientSession, context: object, request: aiohttp.TraceRequestEndParams
    ) -> None:
        if request.response.status == 429:
            with suppress(ValueError, LookupError):  # Cloudflare's refusals are not JSON.
                body = json.loads(await request.response.read())
                if body["global"]:
                    self._hold(body["retry_after"])

    def _hold(self, seconds: float) -> None:
        """discord.py is about to wait. Cancelling a request meanwhile blocks every later one for good."""
        self._held_until = max(self._held_until, _now() + seconds)
        for timeout in self._timeouts:
            if (when := timeout.when()) is not None and not timeout.expired():
                timeout.reschedule(max(when, self._held_until + REQUEST_TIME))

    async def _wait_urgently(self) -> None:
        self._urgent += 1
        self._none_urgent.clear()
        try:
            await self._take()
        finally:
            self._urgent -= 1
            if not self._urgent:
                self._none_urgent.set()

    async def _wait_patiently(self) -> None:
        async with self._next_patient:
            await self._none_urgent.wait()
            await self._take()

    async def _take(self) -> None:
        async with self._next_up:
            await self._limiter.acquire()
            while (wait := self._held_until - _now()) > 0:  # noqa: ASYNC110
                await asyncio.sleep(wait)


def _now() -> float:
    return asyncio.get_running_loop().time()
