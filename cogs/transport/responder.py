"""Acknowledging an interaction in time, and answering it privately."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from enum import Enum, auto
from functools import partial

import discord
from discord import InteractionCallbackResponse as Callback

from bot.budget import REQUEST_TIME
from bot.runtime.tasks import Tasks
from bot.runtime.workers import JobQueue
from cogs.transport import errors
from cogs.transport.message import Message, NoPicture
from cogs.transport.tokens import Token, attempt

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
        self.token, self.answered = Token.of(interaction), False
        self.target: Target | None = None
        self._private = Target.PANEL if tapped and not self.in_public else Target.NEW
        # Not `interaction.response`, whose cycle would keep the tapped message until a garbage collection.
        self._response = discord.InteractionResponse(interaction)
        self._drawing, self._acknowledging = drawing, asyncio.Lock()
        self._timer = tasks.spawn_after(UNDECIDED, partial(self.defer, self._private))

    async def defer(self, target: Target | None = None) -> None:
        """Acknowledge with nothing to see, if that is still to do. By default it is for what was tapped."""
        target = target or (Target.PUBLIC if self.in_public else self._private)
        await self._acknowledge(
            target, partial(self._response.defer, ephemeral=True, thinking=target is Target.NEW)
        )

    async def answer(self, message: Message, *, keep_panel: bool) -> None:
        """Say something privately, in place of the panel or of an earlier answer."""
        target, self.answered = Target.NEW if keep_panel else self._private, True
        if message.file:
            await self.defer(target)
            try:
                message = await message.drawn(self._drawing)
            except NoPicture:
                message = message.without_file()

        def as_acknowledgement() -> Awaitable[Callback | None]:
            if target is Target.PANEL:
                return self._response.edit_message(**message.to_edit())
            return self._response.send_message(**message.to_send(), ephemeral=True)

        if not await self._acknowledge(target, as_acknowledgement):
            await self._answer_later(message, keep_panel)
        elif target is Target.PANEL and self.target is Target.NONE:  # The panel has just been deleted.
            self.target, self._private = None, Target.NEW
            await self.answer(message, keep_panel=True)

    async def _answer_later(self, message: Message, keep_panel: bool) -> None:
        interaction, fault = self.token.interaction, None
        if self.target is Target.PUBLIC:  # Only ever a failure, as follow-ups have a hidden limit.
            fault = await attempt(interaction.followup.send(**message.to_send(), ephemeral=True))
        elif self.target is Target.PANEL and keep_panel:
            fault = await attempt(interaction.edit_original_response(content=message.text))
        elif self.target is not Target.NONE:
            fault = await self.token.edit(message)
        if fault:
            log.warning("A private answer was lost (%s)", type(fault).__name__)

    async def _acknowledge(self, target: Target, request: Callable[[], Awaitable[Callback | None]]) -> bool:
        """Make the acknowledgement. Returns False, and makes no request, if there has been one."""
        async with self._acknowledging:
            if self.target:
                return False
            self._timer.cancel()
            self.target = target
            try:
                async with asyncio.timeout(REQUEST_TIME):
                    response = await request()
            except errors.FAULTS as fault:
                log.warning("An acknowledgement failed (%s)", type(fault).__name__)
                # Without an answer it may have arrived. A refusal leaves the token's message unknown.
                self.target = target if errors.is_outage(fault) else Target.NONE
            else:
                if target is Target.NEW:
                    self.token = self.token._replace(message=(response and response.message_id) or 0)
            return True
