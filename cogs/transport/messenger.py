"""Posting, editing and deleting: through a token where there is one, and otherwise within the budget."""

import asyncio
import hashlib
import math
import random
import time
from collections.abc import Awaitable, Callable
from contextlib import nullcontext, suppress
from functools import partial
from typing import TypeVar

import discord
from cachetools import TLRUCache, TTLCache

from bot.budget import REQUEST_TIME
from bot.client import CamelBot
from bot.engine.delivery.presenter import ChannelGone, Sent, Undelivered
from bot.engine.limits import MINUTE
from bot.engine.table.state import Place
from cogs.transport import access, errors, tokens
from cogs.transport.history import ChannelHistory
from cogs.transport.message import Message, NoPicture
from cogs.transport.requests import FAULTS, attempt
from cogs.transport.tokens import Token

T = TypeVar("T")

SLOWEST_UPLOAD = 20_000
"""Bytes a second. An upload that is any slower is taken to hang."""
TEXT_ONLY = 2 * MINUTE
"""How long a channel goes without pictures after one has hung, so that not every board waits for its own."""
DRAWN_AHEAD = 50
"""Pictures that may wait for the budget at once. After a restart, every table's would fill the memory."""
ECHO_TIME = 1.0
"""How long the gateway gets to show that a post arrived although its answer didn't."""
LOOK_UP_TIME = 8.0
DELETE_RETRIES = (10.0, MINUTE, 5 * MINUTE, 15 * MINUTE)


class Messenger:
    """The one way into Discord for public messages and DMs. A failure is `Undelivered` or `ChannelGone`."""

    def __init__(self, bot: CamelBot, history: ChannelHistory) -> None:
        self._bot, self._budget, self._history = bot, bot.budget, history
        self._tokens = TLRUCache[int, Token](math.inf, lambda _, token, now: token.expires, tokens.now)
        self._text_only = TTLCache[int, bool](math.inf, TEXT_ONLY, _monotonic)
        self._removed = TTLCache[int, bool](math.inf, MINUTE, _monotonic)
        self._drawn = {urgent: asyncio.Semaphore(DRAWN_AHEAD) for urgent in (True, False)}

    def adopt(self, token: Token) -> None:
        """Use an acknowledged tap on a public message for whatever is next done to that message."""
        self._tokens[token.message] = token

    def release(self, message: int) -> None:
        self._tokens.pop(message, None)

    async def send(
        self, place: Place, message: Message, name: str, *, under: int | None = None, urgent: bool = True
    ) -> Sent:
        """Post a message, if possible as a follow-up to the one that it goes `under`.

        Discord posts it only once however often it is sent under one `name` within a few minutes.
        """
        nonce = hashlib.blake2s(f"{place.channel} {name}".encode(), digest_size=12).hexdigest()

        async def post(message: Message, data: bytes | None) -> Sent:
            if under and (token := self._tokens.get(under)):
                follow_up = self._by_token(under, lambda token: token.follow_up(message.to_send(data)), data)
                with suppress(_TokenFailed):
                    posted = await self._once(place, message, follow_up)
                    self.adopt(token.for_follow_up(posted))
                    return Sent(posted, token.original)

            async def through_channel() -> int:
                return (await self._channel(place).send(**message.to_send(data), nonce=nonce)).id

            request = self._budget.spend(through_channel, urgent=urgent, within=_time(data))
            return Sent(await self._once(place, message, request))

        return await self._deliver(place, message, post, urgent, by_token=under in self._tokens)

    async def edit(self, place: Place, target: int, message: Message, *, urgent: bool = True) -> bool:
        """False if it is gone, or Discord won't have it edited."""

        async def rewrite(message: Message, data: bytes | None) -> bool:
            with suppress(_TokenFailed):
                await self._by_token(target, lambda token: token.edit(message.to_edit(data)), data)
                return True
            old = self._channel(place).get_partial_message(target)
            try:
                await self._budget.spend(
                    lambda: old.edit(**message.to_edit(data)), urgent=urgent, within=_time(data)
                )
            except discord.HTTPException as fault:
                if errors.is_outage(fault) or (data and errors.may_be_the_file(fault)):
                    raise
                return False
            return True

        return await self._deliver(place, message, rewrite, urgent, by_token=target in self._tokens)

    async def delete(self, place: Place, target: int) -> None:
        self._removed[target] = True
        self._history.discard(place.channel, target)
        token = self._tokens.pop(target, None)
        if token and (not (fault := await attempt(token.delete())) or _already_gone(fault)):
            return
        access.may_attach(self._bot, place)
        try:
            await self._budget.spend(self._channel(place).get_partial_message(target).delete, urgent=False)
        except FAULTS as error:
            if not _already_gone(error):
                raise access.diagnose(self._bot, place, error) from error

    def delete_soon(self, place: Place, target: int) -> None:
        """In the background, with a few more tries if Discord has an outage."""
        if target not in self._removed:
            self._removed[target] = True
            self._bot.tasks.spawn(self._keep_deleting(place, target, DELETE_RETRIES), protected=True)

    def was_deleted_by_us(self, message: int) -> bool:
        return message in self._removed

    def dm(self, user: int, message: Message) -> None:
        """Nothing waits on a DM, or minds that it fails: each has another way to its reader."""

        async def deliver() -> None:
            with suppress(*FAULTS):
                opening = partial(self._bot.create_dm, discord.Object(user))
                channel = await self._budget.spend(opening, urgent=False)
                await self._budget.spend(lambda: channel.send(**message.to_send()), urgent=False)

        self._bot.tasks.spawn(deliver())

    async def has_left(self, place: Place, user: int) -> bool:
        """Asked only on a missed turn: being told when members leave takes a privileged intent."""
        access.may_attach(self._bot, place)
        server = self._bot.get_guild(place.server)
        assert server
        try:
            await self._budget.spend(partial(server.fetch_member, user), within=LOOK_UP_TIME)
        except FAULTS as fault:
            if errors.is_outage(fault):
                raise access.diagnose(self._bot, place, fault) from None
            return errors.code(fault) == errors.UNKNOWN_MEMBER
        return False

    async def follow_ups_after(self, place: Place, message: int) -> list[int]:
        """The bot's own among the next hundred messages. Empty if the channel can't be read."""

        async def read() -> list[int]:
            later = self._channel(place).history(after=discord.Object(message), limit=100)
            return [each.id async for each in later if each.application_id == self._bot.application_id]

        with suppress(Undelivered, *FAULTS):
            access.may_attach(self._bot, place)
            return await self._budget.spend(read, within=LOOK_UP_TIME)
        return []

    async def _deliver(
        self,
        place: Place,
        message: Message,
        send: Callable[[Message, bytes | None], Awaitable[T]],
        urgent: bool,
        *,
        by_token: bool,
    ) -> T:
        """With its picture or, failing that, without: no game waits for one."""
        may_attach, hung = access.may_attach(self._bot, place), False
        try:
            worth_trying = message.file and (message.file.essential or place.channel not in self._text_only)
            if may_attach and worth_trying:
                queue = self._bot.workers.drawing if urgent else self._bot.workers.recaps
                try:
                    async with nullcontext() if by_token else self._drawn[urgent]:
                        return await send(message, await message.draw(queue))
                except (NoPicture, *FAULTS) as fault:
                    if not isinstance(fault, NoPicture) and not errors.may_be_the_file(fault):
                        raise
                    hung = isinstance(fault, TimeoutError)
            delivered = await send(message.without_file(), None)
        except FAULTS as fault:
            raise access.diagnose(self._bot, place, fault) from fault
        if hung:
            self._text_only[place.channel] = True
        return delivered

    async def _once(self, place: Place, message: Message, request: Awaitable[int]) -> int:
        """If the answer to a post is lost, the gateway can still tell that it arrived."""
        with self._history.expecting(place.channel, message.text) as arrived:
            try:
                posted = await request
            except (_TokenFailed, *FAULTS) as fault:
                unanswered = fault.unanswered if isinstance(fault, _TokenFailed) else errors.is_outage(fault)
                if unanswered and not arrived:
                    await asyncio.sleep(ECHO_TIME)
                if not arrived:
                    raise
                posted = arrived[-1]
        for double in set(arrived) - {posted}:  # From discord.py's own retries: a follow-up has no nonce.
            self.delete_soon(place, double)
        return posted

    async def _by_token(self, target: int, request: Callable[[Token], Awaitable[T]], data: bytes | None) -> T:
        """A token that has failed is not used again. An upload that hangs raises `TimeoutError`."""
        token = self._tokens.get(target)
        if not token:
            raise _TokenFailed(unanswered=False)
        try:
            async with asyncio.timeout(_time(data)):
                return await request(token)
        except FAULTS as fault:
            if self._tokens.get(target) is token:
                self.release(target)
            if data and isinstance(fault, TimeoutError):
                raise
            raise _TokenFailed(unanswered=errors.is_outage(fault)) from fault

    async def _keep_deleting(self, place: Place, target: int, waits: tuple[float, ...]) -> None:
        try:
            await self.delete(place, target)
        except ChannelGone:
            pass
        except Undelivered as error:
            self._removed.pop(target, None)
            if waits and not error.obstacle.lasting:
                again = partial(self._keep_deleting, place, target, waits[1:])
                self._bot.tasks.spawn_after(waits[0] * random.uniform(0.5, 1), again)

    def _channel(self, place: Place) -> discord.PartialMessageable:
        return self._bot.get_partial_messageable(place.channel, guild_id=place.server)


class _TokenFailed(Exception):
    """There is no token, or it didn't work, so the request has to go through the channel."""

    def __init__(self, *, unanswered: bool) -> None:
        self.unanswered = unanswered


def _time(data: bytes | None) -> float:
    return REQUEST_TIME + len(data or b"") / SLOWEST_UPLOAD


def _already_gone(fault: Exception) -> bool:
    return errors.code(fault) == errors.UNKNOWN_MESSAGE


def _monotonic() -> float:
    return time.monotonic()
