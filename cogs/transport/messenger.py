"""Posting through the channel, and editing and deleting through a token where there is one."""

import asyncio
import hashlib
import math
from collections.abc import Awaitable, Callable, MutableMapping
from contextlib import nullcontext, suppress
from datetime import UTC, datetime
from functools import partial
from typing import TypeVar

import discord
from cachetools import TTLCache

from bot.budget import Priority
from bot.client import CamelBot
from bot.engine.limits import MINUTE
from bot.engine.obstacles import Cause, Undelivered
from bot.engine.table.state import Place
from bot.runtime.memory import expiring
from bot.runtime.retry import Backoff
from bot.runtime.tasks import Tasks
from bot.runtime.workers import Workers
from cogs.transport import errors, tokens
from cogs.transport.access import diagnosing
from cogs.transport.errors import FAULTS
from cogs.transport.history import ChannelHistory
from cogs.transport.message import Message, NoPicture

T = TypeVar("T")
Sending = asyncio.Task[discord.Message | None]

TEXT_ONLY = 2 * MINUTE
"""How long a channel goes without pictures after one has hung, so that not every board waits for its own."""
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

    def __init__(self, bot: CamelBot, tasks: Tasks, workers: Workers) -> None:
        self._bot, self._budget, self._tasks, self._workers = bot, bot.budget, tasks, workers
        self.history = ChannelHistory()
        self.tokens = TTLCache[int, tokens.Token](math.inf, tokens.LIFE, tokens.now)
        """For each public message, the last tap that was acknowledged for it."""
        self.text_only: MutableMapping[int, bool] = expiring(TEXT_ONLY)
        self.just_edited: MutableMapping[int, bool] = expiring(IN_FLIGHT)
        self.deleting: MutableMapping[int, asyncio.Task[Undelivered | None]] = expiring(MINUTE)
        """The messages that are going, or have just gone."""
        self._drawn = {priority: asyncio.Semaphore(DRAWN_AHEAD) for priority in Priority}

    async def send(
        self, place: Place, message: Message, name: str, priority: Priority = Priority.BOARD
    ) -> int:
        """Post a message, and return its id. Sent again under one `name` within minutes, it posts once."""

        async def post(message: Message) -> int:
            for number in range(NONCES):
                nonce = hashlib.blake2s(f"{place.channel} {name}{' again' * number}".encode(), digest_size=12)
                posted, text = await self._post(place, message, nonce.hexdigest(), priority)
                if posted and posted not in self.deleting:
                    if text.strip() != message.text.strip():  # It is from an earlier try.
                        await self._edit(place, posted, message, priority)
                    return posted
            raise Undelivered(Cause.BOARD_DELETED)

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

        with diagnosing(self._bot, place) as granted:
            return await self._budget.spend(look, Priority.OTHER) if granted.read_message_history else 0

    async def edit(
        self,
        place: Place,
        target: int,
        message: Message,
        priority: Priority = Priority.BOARD,
        *,
        insist: bool = False,
    ) -> bool:
        """Rewrite a message. False if it is gone or refused, but one may `insist` if that is for its age."""
        rewrite = partial(self._edit, place, target, priority=priority)
        refusal = await self._deliver(place, message, rewrite, priority, by_token=target in self.tokens)
        if insist and errors.code(refusal) == errors.TOO_MANY_OLD_EDITS:
            raise Undelivered(Cause.OUTAGE, retry_after=OLD_EDITS_WAIT)
        if not refusal:
            self.just_edited[target] = True
        return not refusal

    def delete(self, place: Place, target: int) -> asyncio.Task[Undelivered | None]:
        """Start one try, whose result is its failure, or join the one that has started."""
        if target not in self.deleting:
            self.history.discard(place.channel, target)
            self.deleting[target] = self._tasks.spawn(self._delete(place, target), protected=True)
        return self.deleting[target]

    def delete_soon(self, place: Place, target: int) -> Awaitable[object]:
        """Delete in the background, with more tries if Discord has an outage. Returns the first try."""

        async def done() -> bool:
            error = await self.delete(place, target)
            return not error or error.obstacle.lasting

        self._tasks.keep_trying(done, DELETE_RETRIES, DELETE_TRIES)
        return self.delete(place, target)

    def dm(self, user: int, message: Message) -> Sending:
        """Send a DM in the background. Its failing is no matter, as each has another way to its reader."""

        async def deliver() -> discord.Message | None:
            with suppress(*FAULTS):
                opening = partial(self._bot.create_dm, discord.Object(user))
                channel = await self._budget.spend(opening, Priority.OTHER)
                return await self._budget.spend(lambda: channel.send(**message.to_send()), Priority.OTHER)
            return None

        return self._tasks.spawn(deliver())

    async def edit_dm(self, sending: Sending, message: Message) -> None:
        with suppress(*FAULTS):
            if sent := await sending:
                await self._budget.spend(partial(sent.edit, **message.to_edit()), Priority.OTHER)

    async def add_to_thread(self, place: Place, user: int) -> None:
        """Make someone a member of a thread. One who can't be, such as one who has left, goes without."""
        with diagnosing(self._bot, place):
            await _refusal(
                self._budget.spend(partial(self._bot.http.add_user_to_thread, place.channel, user))
            )

    async def has_left(self, place: Place, user: int) -> bool:
        """Ask whether someone has left the server, as being told takes a privileged intent."""
        look_up = partial(self._bot.http.get_member, place.server, user)
        with diagnosing(self._bot, place):
            refusal = await _refusal(self._budget.spend(look_up, within=LOOK_UP_TIME))
        return errors.code(refusal) == errors.UNKNOWN_MEMBER

    async def _deliver(
        self,
        place: Place,
        message: Message,
        send: Callable[[Message], Awaitable[T]],
        priority: Priority,
        *,
        by_token: bool,
    ) -> T:
        """Send a message with its picture or, failing that, without: no game waits for one."""
        file, hung = message.file, False
        with diagnosing(self._bot, place) as granted:
            if file and granted.attach_files and (file.essential or place.channel not in self.text_only):
                queue = self._workers.drawing if priority is Priority.BOARD else self._workers.recaps
                try:
                    async with nullcontext() if by_token else self._drawn[priority]:
                        return await send(await message.drawn(queue))
                except (NoPicture, *FAULTS) as fault:
                    if not isinstance(fault, NoPicture) and not errors.may_be_the_file(fault):
                        raise
                    hung = isinstance(fault, TimeoutError)
            delivered = await send(message.without_file())
        if hung:
            self.text_only[place.channel] = True
        return delivered

    async def _post(self, place: Place, message: Message, nonce: str, priority: Priority) -> tuple[int, str]:
        """The id and the text of the message with this nonce. The id is 0 if it has been deleted."""
        echoes = self.history.echoes
        echoes.pop(nonce, None)
        request = partial(self._channel(place).send, **message.to_send(), nonce=nonce, silent=message.silent)
        try:
            posted = await self._budget.spend(request, priority, message.time_limit)
        except FAULTS as fault:
            if errors.code(fault) == errors.UNKNOWN_MESSAGE:
                return 0, ""
            if errors.is_outage(fault) and nonce not in echoes:
                await asyncio.sleep(ECHO_TIME)
            if nonce not in echoes:
                raise
            return echoes[nonce]
        return posted.id, posted.content

    async def _edit(
        self, place: Place, target: int, message: Message, priority: Priority
    ) -> Exception | None:
        """Edit by token, else through the channel. Returns a refusal, unless it may be for the file."""
        if token := self.tokens.get(target):
            if not (fault := await token.edit(message)):
                return None
            if self.tokens.get(target) is token:
                del self.tokens[target]
            if message.file and isinstance(fault, TimeoutError):  # The upload would hang there too.
                raise fault
        request = partial(self._channel(place).get_partial_message(target).edit, **message.to_edit())
        refusal = await _refusal(self._budget.spend(request, priority, message.time_limit))
        if refusal and message.file and errors.may_be_the_file(refusal):
            raise refusal
        return refusal

    async def _delete(self, place: Place, target: int) -> Undelivered | None:
        if token := self.tokens.pop(target, None):
            fault = await token.delete()
            if not fault or errors.code(fault) == errors.UNKNOWN_MESSAGE:
                return None
        try:
            with diagnosing(self._bot, place), suppress(discord.NotFound):
                await self._budget.spend(
                    self._channel(place).get_partial_message(target).delete, Priority.DELETION
                )
        except Undelivered as error:
            self.deleting.pop(target, None)
            return error
        return None

    def _channel(self, place: Place) -> discord.PartialMessageable:
        return self._bot.get_partial_messageable(place.channel, guild_id=place.server)


async def _refusal(request: Awaitable[object]) -> Exception | None:
    """Make a request that Discord may refuse. An outage is raised, as it says nothing of the request."""
    try:
        await request
    except discord.HTTPException as fault:
        if errors.is_outage(fault):
            raise
        return fault
    return None
