"""Keeping to Discord's global rate limit, which discord.py only waits for once it is exceeded."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

import aiohttp
import discord
from aiolimiter import AsyncLimiter

T = TypeVar("T")

PER_SECOND, BURST = 38, 8
"""Discord allows 50 in any second. The rest is left for discord.py's own retries, and for uneven latency."""

REQUEST_TIME = 20.0
"""Seconds that a request may take, with discord.py's own retries."""

FAULTS = (discord.HTTPException, aiohttp.ClientError, OSError)
"""Every way for a request to fail. `TimeoutError` is an `OSError`."""


class RequestBudget:
    """Paces every request that counts against the global limit. Those through a token don't."""

    def __init__(self) -> None:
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
        """Make a request once there is room for it. The time that it may take starts only then."""
        await (self._wait_urgently() if urgent else self._wait_patiently())
        async with asyncio.timeout(within) as timeout:
            self._timeouts.add(timeout)
            try:
                return await request()
            finally:
                self._timeouts.remove(timeout)

    def hold(self, seconds: float) -> None:
        """Discord has asked for a wait. Cancelling a request during it would block discord.py for good."""
        self._held_until = max(self._held_until, asyncio.get_running_loop().time() + seconds)
        for timeout in self._timeouts:
            if not timeout.expired():
                timeout.reschedule(max(timeout.when() or 0, self._held_until + REQUEST_TIME))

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
            while (wait := self._held_until - asyncio.get_running_loop().time()) > 0:  # noqa: ASYNC110
                await asyncio.sleep(wait)


async def attempt(request: Awaitable[object]) -> Exception | None:
    """Make a request through a token, where failing is no disaster. Returns its fault, if it had one."""
    try:
        async with asyncio.timeout(REQUEST_TIME):
            await request
    except FAULTS as fault:
        return fault
    return None
