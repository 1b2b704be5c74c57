"""A message, ready for any of the ways that Discord has of sending one."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass
from io import BytesIO
from typing import Any, NamedTuple

import aiohttp
import discord

from bot.engine.workers import Lane
from cogs.buttons import Rows, view

log = logging.getLogger(__name__)

REQUEST_TIME = 20.0
"""Seconds, with discord.py's own retries. A table is held up meanwhile, so it can't be for ever."""

FAULTS = (discord.HTTPException, aiohttp.ClientError, OSError)
"""Every way for a request to fail. `TimeoutError` is an `OSError`."""


class NoPicture(Exception):
    """It could not be drawn, or it may be what Discord refused."""


class File(NamedTuple):
    name: str
    data: bytes | Callable[[], bytes]
    """Or how to draw it, which is pickled and done in a worker process, and only if it is really sent."""
    alt: str | None = None


@dataclass(frozen=True, slots=True)
class Post:
    text: str
    rows: Rows = ()
    file: File | None = None
    pings: Collection[int] = ()

    async def draw(self, lane: Lane) -> bytes | None:
        """The bytes of its file, if it has one."""
        data = self.file.data if self.file else None
        try:
            return await lane.run(data) if callable(data) else data
        except Exception as error:
            log.exception("A picture could not be drawn")
            raise NoPicture from error

    def to_send(self, data: bytes | None = None) -> dict[str, Any]:
        files = (
            [discord.File(BytesIO(data), self.file.name, description=self.file.alt)]
            if self.file and data
            else []
        )
        users = [discord.Object(user) for user in self.pings]
        pings = discord.AllowedMentions(everyone=False, roles=False, users=users, replied_user=False)
        return {"content": self.text, "view": view(self.rows), "files": files, "allowed_mentions": pings}

    def to_edit(self, data: bytes | None = None) -> dict[str, Any]:
        fields = self.to_send(data)
        fields["attachments"] = fields.pop("files")
        return fields


def in_time() -> asyncio.Timeout:
    return asyncio.timeout(REQUEST_TIME)


async def attempt(request: Awaitable[object]) -> Exception | None:
    """Make a request that there is a way round. Returns its fault, if it had one."""
    try:
        async with in_time():
            await request
    except FAULTS as fault:
        return fault
    return None
