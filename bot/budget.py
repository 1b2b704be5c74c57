"""Keeping to Discord's global rate limit, which discord.py only waits for once it is exceeded."""

import asyncio
import heapq
import json
import math
from collections.abc import Awaitable, Callable
from contextlib import suppress
from contextvars import ContextVar
from enum import IntEnum, auto
from itertools import count
from typing import NamedTuple, TypeVar
from weakref import WeakKeyDictionary

import aiohttp
from aiolimiter import AsyncLimiter

T = TypeVar("T")

PER_SECOND, BURST = 45, 3
"""Discord allows 50 in any second. The rest is a margin for requests that arrive bunched."""

REQUEST_TIME = 20.0
"""Seconds that a request may take, with discord.py's own retries."""
RESERVATION_TIME = 0.03
"""Seconds for which a reserved place is kept. Used any later, it could bunch with other requests."""


class Priority(IntEnum):
    """The order in which waiting requests leave."""

    BOARD = auto()
    DELETION = auto()
    OTHER = auto()


class _Terms(NamedTuple):
    """What `spend` says about the request that its task is making."""

    priority: Priority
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
        self._queue: list[tuple[Priority, int, asyncio.Future[None]]] = []
        self._arrivals = count()
        self._serving: asyncio.Task[None] | None = None
        self._reserved_at = WeakKeyDictionary[object, float]()
        self._held_until = 0.0
        self._timeouts: set[asyncio.Timeout] = set()

    @property
    def has_room(self) -> bool:
        """Whether this task's next request can leave at once, and holds up no other."""
        return asyncio.current_task() in self._reserved_at or (not self._queue and _now() >= self._held_until)

    @property
    def backed_up(self) -> bool:
        """Whether seconds' worth of requests are waiting, as with more than about 300 live tables."""
        return len(self._queue) > 3 * PER_SECOND

    async def reserve(self) -> None:
        """Wait at the lowest priority for this task's next request. Unlike a request, it can be cancelled."""
        if not self.has_room:
            await self._take(Priority.OTHER)
            self._reserved_at[asyncio.current_task()] = _now()

    async def spend(
        self,
        request: Callable[[], Awaitable[T]],
        priority: Priority = Priority.BOARD,
        within: float = REQUEST_TIME,
    ) -> T:
        """Make a request, which may take so many seconds besides its wait for room."""
        async with asyncio.timeout_at(max(_now(), self._held_until) + within) as timeout:
            token = self._terms.set(_Terms(priority, timeout))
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
        if _now() - self._reserved_at.pop(asyncio.current_task(), -math.inf) < RESERVATION_TIME:
            return
        terms = self._terms.get()
        if not terms or terms.timeout not in self._timeouts:
            await self._take(Priority.BOARD)
            return
        time_left = (terms.timeout.when() or 0) - _now()
        terms.timeout.reschedule(None)
        await self._take(terms.priority)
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
        """Put off all requests and their timeouts. Cancelling one in discord.py's wait blocks the rest."""
        self._held_until = max(self._held_until, _now() + seconds)
        for timeout in self._timeouts:
            if (when := timeout.when()) is not None and not timeout.expired():
                timeout.reschedule(max(when, self._held_until + REQUEST_TIME))

    async def _take(self, priority: Priority) -> None:
        turn = asyncio.Future[None]()
        if not self._queue:
            self._serving = asyncio.create_task(self._serve_queue())
        heapq.heappush(self._queue, (priority, next(self._arrivals), turn))
        await turn

    async def _serve_queue(self) -> None:
        while self._queue:
            if not self._queue[0][-1].cancelled():
                await self._limiter.acquire()
                while (wait := self._held_until - _now()) > 0:  # noqa: ASYNC110
                    await asyncio.sleep(wait)
            if not (turn := heapq.heappop(self._queue)[-1]).cancelled():
                turn.set_result(None)


def _now() -> float:
    return asyncio.get_running_loop().time()
