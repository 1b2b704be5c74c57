"""Posting through the channel, and editing and deleting through a token where there is one."""

import asyncio
import hashlib
import math
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from datetime import UTC, datetime
from functools import partial
from typing import TypeVar

import discord
from cachetools import TLRUCache, TTLCache

from bot.budget import REQUEST_TIME, Priority
from bot.client import CamelBot
from bot.engine.delivery.presenter import Undelivered
from bot.engine.delivery.state import Cause, Obstacle
from bot.engine.limits import MINUTE
from bot.engine.table.state import Place
from bot.runtime.retry import Backoff
from bot.runtime.tasks import Tasks
from bot.runtime.workers import Workers
from cogs.transport import access, errors, tokens
from cogs.transport.history import ChannelHistory
from cogs.transport.message import Message, NoPicture
from cogs.transport.requests import FAULTS, attempt
from cogs.transport.tokens import Token

T = TypeVar("T")
Sending = asyncio.Task[discord.Message | None]

SLOWEST_UPLOAD = 20_000
"""Bytes a second. An upload that is any slower is taken to hang."""
TEXT_ONLY = 2 * MINUTE
"""How long a channel goes without pictures after one has hung, so that not every board waits for its own."""
SLOW_PICTURE, CATCHING_UP = 2.0, 10.0
"""After a picture that takes so many seconds, or has to queue to be drawn, none is animated for so long."""
DRAWN_AHEAD = 50
"""Pictures that may wait for the budget at once. After a restart, every table's would fill the memory."""
ECHO_TIME = 1.0
"""How long the gateway gets to show that a post arrived although its answer didn't."""
IN_FLIGHT = 3.0
"""Seconds after an edit in which a tap may still have been made on the message as it was before."""
LOOK_UP_TIME = 8.0
OLD_EDITS, OLD_EDITS_WAIT = 3, 6.0
"""Discord is reported to take so many edits of old messages in a channel in so many seconds."""
NONCES = 5
"""How many nonces one post may try. Each whose message was deleted is refused for a few minutes."""
DELETE_RETRIES, DELETE_TRIES = Backoff(10.0, 15 * MINUTE), 8


class Messenger:
    """The one way into Discord for public messages and DMs. A failure is `Undelivered` or `ChannelGone`."""

    def __init__(self, bot: CamelBot, history: ChannelHistory, tasks: Tasks, workers: Workers) -> None:
        self._bot, self._budget, self._history = bot, bot.budget, history
        self._tasks, self._workers = tasks, workers
        self._tokens = TLRUCache[int, Token](math.inf, lambda _, token, now: token.expires, tokens.now)
        self._text_only = TTLCache[int, bool](math.inf, TEXT_ONLY, _monotonic)
        self._removed = TTLCache[int, asyncio.Task[Undelivered | None]](math.inf, MINUTE, _monotonic)
        self._edited = TTLCache[int, bool](math.inf, IN_FLIGHT, _monotonic)
        self._drawn = {priority: asyncio.Semaphore(DRAWN_AHEAD) for priority in Priority}
        self._behind_until = 0.0

    def adopt(self, token: Token) -> None:
        """Use an acknowledged tap on a public message for whatever is next done to that message."""
        self._tokens[token.message] = token

    def may_animate(self, place: Place) -> bool:
        """Whether pictures get through to this place, and drawing and uploads are keeping up."""
        if self._workers.drawing.backed_up:
            self._fall_behind()
        keeping_up = time.monotonic() >= self._behind_until and place.channel not in self._text_only
        return keeping_up and access.require_access(self._bot, place).attach_files

    def release(self, message: int) -> None:
        self._tokens.pop(message, None)

    async def send(
        self, place: Place, message: Message, name: str, priority: Priority = Priority.BOARD
    ) -> int:
        """Post a message, and return its id. Sent again under one `name` within minutes, it posts once."""

        async def post(message: Message, data: bytes | None) -> int:
            for number in range(NONCES):
                nonce = hashlib.blake2s(f"{place.channel} {name}{' again' * number}".encode(), digest_size=12)
                if posted := await self._post(place, message, data, nonce.hexdigest(), priority):
                    if posted.content.strip() != message.text.strip():  # It is from an earlier try.
                        await self._edit(place, posted.id, priority, message, data)
                    return posted.id
            raise Undelivered(Obstacle(Cause.BOARD_DELETED))

        return await self._deliver(place, message, post, priority, by_token=False)

    async def find_posted(self, place: Place, message: Message, since: float) -> int:
        """The id of the last that the bot posted with the same first line soon after this Unix time, or 0.

        It is for a try whose nonce may have run out. Without Read Message History nothing is found.
        """
        after, heading = datetime.fromtimestamp(since - MINUTE, UTC), message.text.partition("\n")[0]

        async def look() -> int:
            later = [old async for old in self._channel(place).history(limit=100, after=after)]
            ours = (old for old in later if old.author == self._bot.user)
            return max((old.id for old in ours if old.content.startswith(heading)), default=0)

        if not access.require_access(self._bot, place).read_message_history:
            return 0
        try:
            return await self._budget.spend(look, Priority.OTHER)
        except FAULTS as fault:
            raise access.diagnose(self._bot, place, fault) from fault

    async def edit(
        self, place: Place, target: int, message: Message, priority: Priority = Priority.BOARD
    ) -> bool:
        """Rewrite a message. False if it is gone, or Discord won't have it edited."""
        rewrite = partial(self._edit, place, target, priority)
        if edited := await self._deliver(place, message, rewrite, priority, by_token=target in self._tokens):
            self._edited[target] = True
        return edited

    async def insist(self, place: Place, target: int, message: Message) -> bool:
        """As `edit`, but a refusal for the message's age is `Undelivered`, so that it is tried again."""
        rewrite = partial(self._edit, place, target, Priority.BOARD, insist=True)
        return await self._deliver(place, message, rewrite, Priority.BOARD, by_token=target in self._tokens)

    async def add_to_thread(self, place: Place, user: int) -> None:
        """Make someone a member of a thread. One who can't be, such as one who has left, goes without."""
        try:
            await self._budget.spend(partial(self._bot.http.add_user_to_thread, place.channel, user))
        except FAULTS as fault:
            if errors.is_outage(fault):
                raise access.diagnose(self._bot, place, fault) from fault

    async def delete(self, place: Place, target: int) -> None:
        if error := await asyncio.shield(self.start_deleting(place, target)):
            raise error

    def start_deleting(self, place: Place, target: int) -> asyncio.Task[Undelivered | None]:
        """One try, whose result is its failure. A message that is going, or just gone, needs no other."""
        if target not in self._removed:
            self._history.discard(place.channel, target)
            self._removed[target] = self._tasks.spawn(self._delete(place, target), protected=True)
        return self._removed[target]

    def delete_soon(self, place: Place, target: int) -> None:
        """Delete in the background, with more tries if Discord has an outage."""

        async def done() -> bool:
            error = await self.start_deleting(place, target)
            return not error or error.obstacle.lasting

        self._tasks.keep_trying(done, DELETE_RETRIES, DELETE_TRIES)

    def was_deleted_by_us(self, message: int) -> bool:
        return message in self._removed

    def was_just_edited(self, message: int) -> bool:
        return message in self._edited

    def dm(self, user: int, message: Message) -> Sending:
        """Send a DM in the background. Its failing is no matter, as each has another way to its reader."""

        async def deliver() -> discord.Message | None:
            with suppress(*FAULTS):
                opening = partial(self._bot.create_dm, discord.Object(user))
                channel = await self._budget.spend(opening, Priority.OTHER)
                return await self._budget.spend(lambda: channel.send(**message.to_send()), Priority.OTHER)
            return None

        return self._tasks.spawn(deliver())

    def edit_dm(self, sending: Sending, message: Message) -> None:
        async def rewrite() -> None:
            with suppress(*FAULTS):
                if sent := await sending:
                    await self._budget.spend(partial(sent.edit, **message.to_edit()), Priority.OTHER)

        self._tasks.spawn(rewrite())

    async def has_left(self, place: Place, user: int) -> bool:
        """Asked only on a missed turn: being told when members leave takes a privileged intent."""
        access.require_access(self._bot, place)
        server = self._bot.get_guild(place.server)
        assert server
        try:
            await self._budget.spend(partial(server.fetch_member, user), within=LOOK_UP_TIME)
        except FAULTS as fault:
            if errors.is_outage(fault):
                raise access.diagnose(self._bot, place, fault) from None
            return errors.code(fault) == errors.UNKNOWN_MEMBER
        return False

    async def _deliver(
        self,
        place: Place,
        message: Message,
        send: Callable[[Message, bytes | None], Awaitable[T]],
        priority: Priority,
        *,
        by_token: bool,
    ) -> T:
        """With its picture or, failing that, without: no game waits for one."""
        may_attach, hung = access.require_access(self._bot, place).attach_files, False
        try:
            worth_trying = message.file and (message.file.essential or place.channel not in self._text_only)
            if may_attach and worth_trying:
                queue = self._workers.drawing if priority is Priority.BOARD else self._workers.recaps
                try:
                    async with nullcontext() if by_token else self._drawn[priority]:
                        with self._watching_for_delay() if priority is Priority.BOARD else nullcontext():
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

    @contextmanager
    def _watching_for_delay(self) -> Iterator[None]:
        overdue = asyncio.get_running_loop().call_later(SLOW_PICTURE, self._fall_behind)
        try:
            yield
        finally:
            overdue.cancel()

    def _fall_behind(self) -> None:
        self._behind_until = time.monotonic() + CATCHING_UP

    async def _post(
        self, place: Place, message: Message, data: bytes | None, nonce: str, priority: Priority
    ) -> discord.Message | None:
        """The message with this nonce, or None if that one has been deleted."""
        with self._history.expecting(nonce) as arrived:
            try:
                request = partial(
                    self._channel(place).send, **message.to_send(data), nonce=nonce, silent=message.silent
                )
                posted = await self._budget.spend(request, priority, _time(data))
            except FAULTS as fault:
                if _already_gone(fault):
                    return None
                if errors.is_outage(fault) and not arrived:
                    await asyncio.sleep(ECHO_TIME)
                if not arrived:
                    raise
                posted = arrived[0]
        return None if posted.id in self._removed else posted

    async def _edit(
        self,
        place: Place,
        target: int,
        priority: Priority,
        message: Message,
        data: bytes | None,
        *,
        insist: bool = False,
    ) -> bool:
        if token := self._tokens.get(target):
            try:
                async with asyncio.timeout(_time(data)):
                    await token.interaction.edit_original_response(**message.to_edit(data))
                return True
            except FAULTS as fault:
                if self._tokens.get(target) is token:
                    self.release(target)
                if data and isinstance(fault, TimeoutError):  # The upload would hang there too.
                    raise
        old = self._channel(place).get_partial_message(target)
        try:
            await self._budget.spend(partial(old.edit, **message.to_edit(data)), priority, _time(data))
        except discord.HTTPException as fault:
            if errors.is_outage(fault) or (data and errors.may_be_the_file(fault)):
                raise
            if insist and fault.code == errors.TOO_MANY_OLD_EDITS:
                raise Undelivered(Obstacle(Cause.OUTAGE), OLD_EDITS_WAIT) from fault
            return False
        return True

    async def _delete(self, place: Place, target: int) -> Undelivered | None:
        if token := self._tokens.pop(target, None):
            fault = await attempt(token.interaction.delete_original_response())
            if not fault or _already_gone(fault):
                return None
        try:
            access.require_access(self._bot, place)
            await self._budget.spend(
                self._channel(place).get_partial_message(target).delete, Priority.DELETION
            )
        except (Undelivered, *FAULTS) as fault:
            error = fault if isinstance(fault, Undelivered) else access.diagnose(self._bot, place, fault)
            if isinstance(error, Undelivered) and not _already_gone(fault):
                self._removed.pop(target, None)
                return error
        return None

    def _channel(self, place: Place) -> discord.PartialMessageable:
        return self._bot.get_partial_messageable(place.channel, guild_id=place.server)


def _time(data: bytes | None) -> float:
    return REQUEST_TIME + len(data or b"") / SLOWEST_UPLOAD


def _already_gone(fault: Exception) -> bool:
    return errors.code(fault) == errors.UNKNOWN_MESSAGE


def _monotonic() -> float:
    return time.monotonic()
