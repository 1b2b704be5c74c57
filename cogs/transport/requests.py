"""Making a request that may fail."""

import asyncio
from collections.abc import Awaitable

import aiohttp
import discord

from bot.budget import REQUEST_TIME

FAULTS = (discord.HTTPException, aiohttp.ClientError, OSError)
"""Every way for a request to fail. `TimeoutError` is an `OSError`."""


async def attempt(request: Awaitable[object]) -> Exception | None:
    """Make a request through a token, where failing is no disaster. Returns its fault, if it had one."""
    try:
        async with asyncio.timeout(REQUEST_TIME):
            await request
    except FAULTS as fault:
        return fault
    return None
