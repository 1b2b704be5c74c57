"""Discord's error codes, and what a failed request says about the next."""

import aiohttp
import discord

FAULTS = (discord.HTTPException, aiohttp.ClientError, OSError)
"""Every way for a request to fail. `TimeoutError` is an `OSError`."""
UNKNOWN_CHANNEL, UNKNOWN_MEMBER, UNKNOWN_MESSAGE = 10003, 10007, 10008
TOO_MANY_OLD_EDITS = 30046
MISSING_ACCESS, MISSING_PERMISSIONS, INVALID_FORM = 50001, 50013, 50035
THREAD_ARCHIVED, THREAD_LOCKED = 50083, 160005
TOO_MANY_THREADS = 160006, 160007
NAME_REFUSED = 20031, INVALID_FORM, 200001
"""By Discord's own filter, as malformed, or by the server's AutoMod."""
TOO_LARGE, UPLOADS_LIMITED = 40005, 400001


def code(fault: BaseException | None) -> int | None:
    return fault.code if isinstance(fault, discord.HTTPException) else None


def is_outage(fault: Exception) -> bool:
    """Whether Discord gave no answer about the request itself, which may even have taken effect."""
    if not isinstance(fault, discord.HTTPException):
        return True
    return fault.status >= 500 or (fault.status == 429 and fault.code != TOO_MANY_OLD_EDITS)


def may_be_the_file(fault: Exception) -> bool:
    """Whether the same message may get through without its attachment."""
    return isinstance(fault, TimeoutError) or code(fault) in (MISSING_PERMISSIONS, TOO_LARGE, UPLOADS_LIMITED)
