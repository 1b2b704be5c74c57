"""Acknowledging an interaction in time, and answering it privately."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from enum import Enum, auto
from functools import partial

import discord

from bot.budget import REQUEST_TIME
from bot.runtime.tasks import Tasks
from bot.runtime.workers import JobQueue
from cogs.transport import errors
from cogs.transport.message import Message, NoPicture
from cogs.transport.requests import FAULTS, attempt
from cogs.transport.tokens import Token

log = logging.getLogger(__name__)

UNDECIDED = 1.0
"""Seconds after which an interaction is deferred. Discord allows 3."""


class Target(Enum):
    """The message that an acknowledgement gives the interaction's token to."""

    PUBLIC = auto()
    PANEL = auto()
    NEW = auto()
    NONE = auto()
    """Discord refused the acknowledgement."""


class Responder:
    """Makes an interaction's one acknowledgement as late as it can, so that it can be the answer itself."""

    def __init__(self, interaction: discord.Interaction, tasks: Tasks, drawing: JobQueue) -> None:
        tapped = interaction.message
        self.in_public = bool(tapped and interaction.guild_id and not tapped.flags.ephemeral)
        """A tap on a message that everyone sees, which an answer must therefore never rewrite."""
        self.on_panel = bool(tapped) and not self.in_public
        self._token, self._drawing = Token.of(interaction), drawing
        # Not `interaction.response`, whose cycle would keep the tapped message until a garbage collection.
        self._response = discord.InteractionResponse(interaction)
        self._target: Target | None = None
        self._answered = False
        self._acknowledging = asyncio.Lock()
        private = Target.PANEL if self.on_panel else Target.NEW
        self._timer = tasks.spawn_after(UNDECIDED, partial(self._defer, private))

    @property
    def panel(self) -> Token | None:
        """The private message that was tapped, once the tap is acknowledged for it."""
        return self._token if self._target is Target.PANEL else None

    @property
    def unused_deferral(self) -> Token | None:
        return self._token if self._target is Target.NEW and not self._answered else None

    async def acknowledge(self) -> Token | None:
        """Acknowledge with nothing to see, if that is still to do. Returns a public message's token."""
        await self._defer(Target.PUBLIC if self.in_public else Target.PANEL if self.on_panel else Target.NEW)
        return self._token if self._target is Target.PUBLIC else None

    async def answer(self, message: Message, *, keep_panel: bool = False) -> Token | None:
        """Say something privately, in place of the panel or of an earlier answer. Returns its token."""
        target, data = Target.PANEL if self.on_panel and not keep_panel else Target.NEW, None
        self._answered = True
        if message.file:
            await self._defer(target)
            try:
                data = await message.draw(self._drawing)
            except NoPicture:
                message = message.without_file()

        def as_acknowledgement() -> Awaitable[discord.InteractionCallbackResponse | None]:
            if target is Target.PANEL:
                return self._response.edit_message(**message.to_edit())
            return self._response.send_message(**message.to_send(), ephemeral=True)

        if not await self._acknowledge(target, as_acknowledgement):
            await self._answer_later(message, data, keep_panel)
        elif target is Target.PANEL and self._target is Target.NONE:  # The panel has just been deleted.
            self._target, self.on_panel = None, False
            return await self.answer(message)
        return self._token if self._target in (Target.PANEL, Target.NEW) else None

    async def _answer_later(self, message: Message, data: bytes | None, keep_panel: bool) -> None:
        interaction = self._token.interaction
        request: Awaitable[object]
        if self._target is Target.NONE:
            return
        if self._target is Target.PUBLIC:  # Only ever a failure, as follow-ups have a hidden limit.
            request = interaction.followup.send(**message.to_send(data), ephemeral=True)
        elif self._target is Target.PANEL and keep_panel:
            request = interaction.edit_original_response(content=message.text)
        else:
            request = interaction.edit_original_response(**message.to_edit(data))
        if fault := await attempt(request):
            log.warning("A private answer was lost (%s)", type(fault).__name__)

    async def _defer(self, target: Target) -> None:
        await self._acknowledge(
            target, lambda: self._response.defer(ephemeral=True, thinking=target is Target.NEW)
        )

    async def _acknowledge(
        self, target: Target, request: Callable[[], Awaitable[discord.InteractionCallbackResponse | None]]
    ) -> bool:
        """Returns False, and makes no request, if the interaction is already acknowledged."""
        async with self._acknowledging:
            if self._target:
                return False
            self._timer.cancel()
            self._target = target
            try:
                async with asyncio.timeout(REQUEST_TIME):
                    response = await request()
            except FAULTS as fault:
                log.warning("An acknowledgement failed (%s)", type(fault).__name__)
                # Without an answer it may have arrived. A refusal leaves the token's message unknown.
                self._target = target if errors.is_outage(fault) else Target.NONE
            else:
                if target is Target.NEW:
                    self._token = self._token._replace(message=(response and response.message_id) or 0)
            return True
