"""One command or tap, from its acknowledgement to its answer. Every error ends here, as a private reply."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Concatenate, ParamSpec

import discord
from discord import app_commands

from bot.budget import REQUEST_TIME
from bot.client import CamelBot
from bot.engine.refusals import NoGame, Reason, Refused
from bot.engine.table.seat import Person
from bot.engine.table.state import Change, Place, Table, TableView
from bot.game.errors import IllegalMove
from bot.i18n import _, nearest, speaking
from bot.storage.errors import StorageError
from cogs.messages import refusals
from cogs.messages.refusals import Denied
from cogs.names import readable_name
from cogs.transport.message import Message, NoPicture
from cogs.transport.private import Private
from cogs.transport.requests import FAULTS, attempt
from cogs.transport.tokens import Token
from cogs.transport.transport import Transport

log = logging.getLogger(__name__)

Interaction = discord.Interaction[CamelBot]
P = ParamSpec("P")


class Context:
    """What an action is given: who pressed, where, and the ways to change their table and to answer."""

    person: Person
    """Known by the time an action runs."""

    def __init__(self, interaction: Interaction) -> None:
        self.interaction, self.bot = interaction, interaction.client
        self.engine, self.transport = self.bot.engine, Transport.of(self.bot)
        self.user = interaction.user.id
        self.game: int | None = None
        self.table: TableView | None = None
        """As it was last seen."""
        tapped = interaction.message
        self.in_public = (
            tapped is not None and interaction.guild_id is not None and not tapped.flags.ephemeral
        )
        """A tap on a message that everyone sees, which an answer must therefore never rewrite."""
        # Not `interaction.response`, whose cycle would keep the tapped message until a garbage collection.
        self._response = discord.InteractionResponse(interaction)
        self._token = Token.of(interaction)
        self._tap: Token | None = None
        self._answered: Token | None = None

    @property
    def server(self) -> int:
        if self.interaction.guild_id is None:
            raise Denied(
                _("Camel Up is played in a server’s channel: use this there. `/help` works here too.")
            )
        return self.interaction.guild_id

    @property
    def place(self) -> Place:
        assert self.interaction.channel_id
        return Place(self.server, self.interaction.channel_id)

    @property
    def moderator(self) -> bool:
        return self.interaction.permissions.manage_messages

    async def serve(
        self, action: Callable[Concatenate["Context", P], Awaitable[None]], *args: P.args, **kwargs: P.kwargs
    ) -> None:
        locale = self.interaction.locale.value
        spoken = nearest(locale)
        try:
            self.engine.admit()
            with speaking(spoken), self.transport.throttle.admit(self.user):
                await self._acknowledge()
                await self.bot.translator.until_compiled()
                name, server = readable_name(self.interaction.user), self.interaction.guild_id
                self.person = await self.engine.people.identify(self.user, name, locale, server)
                with speaking(spoken := self.person.language):
                    await action(self, *args, **kwargs)
        except Exception as error:
            with speaking(spoken):
                await self.refuse(self._explain(error))

    async def update(self, change: Change, *, to_play: bool = False) -> TableView:
        """Change the table that the button names, or that is open in this channel."""

        def checked(table: Table) -> Table:
            self._require_here(table)
            return change(table)

        game = await self.find_game()
        self.lend_token()
        self.table = await self.engine.update(game, checked, self.person, to_play=to_play)
        return self.table

    async def look(self) -> TableView:
        table = await self.engine.look(await self.find_game(), self.person)
        self._require_here(table)
        self.table = table
        return table

    def lend_token(self) -> None:
        """Let the public message that was tapped be edited through this tap from now on.

        discord.py sends one request at a time through a token, so a mere look answers first.
        """
        if self._tap and self.in_public:
            self.transport.messenger.adopt(self._tap)
            self._tap = None

    def remove_tapped(self) -> None:
        """Delete the public message that was tapped."""
        assert self.interaction.message and self.in_public
        self.lend_token()
        self.transport.messenger.delete_soon(self.place, self.interaction.message.id)

    async def reply(self, message: Message | str) -> None:
        """Answer privately: finish a command's reply, rewrite a private panel, or follow up a public tap."""
        await self._answer(message, rewrite=not self.in_public)

    async def confirm(self, text: str) -> None:
        """Say that it is done, unless the board that was tapped already does."""
        if self.table and (trouble := self.table.posted.trouble):
            await self.reply(refusals.saved_but_not_shown(trouble.obstacle))
        elif not self.in_public:
            await self.reply(text)

    async def confirm_move(self, text: str) -> None:
        """As `confirm`, except that the board is answer enough for a panel too, which goes."""
        if not self.interaction.guild_id or (self.table and self.table.posted.trouble):
            await self.confirm(text)
        elif self.interaction.message:
            self.transport.private.close_panel(self.place.channel, self.user, self._panel())
        else:
            await self.reply(text)

    async def refuse(self, message: Message | str) -> None:
        """A table's panel gives way to the refusal. Any other is left as it is, to be tried again."""
        await self._answer(message, rewrite=not self.interaction.message or bool(self.game and self._panel()))

    def _explain(self, error: Exception) -> Message:
        if isinstance(error, StorageError):
            log.warning("game %s: refused an action, because %s", self.game or "-", error)
        elif not isinstance(error, Refused | IllegalMove | Denied):
            log.error("game %s: an action failed", self.game or "-", exc_info=error)
        return refusals.explain(
            error, thread_possible=isinstance(self.interaction.channel, discord.TextChannel)
        )

    async def find_game(self) -> int:
        self.game = self.game or await self.engine.game_in(self.place.channel)
        if self.game:
            return self.game
        nearby = [t for t in await self.engine.tables_on(self.server) if t.place.parent == self.place.channel]
        own = [table for table in nearby if table.seat_of(self.user) is not None]
        raise NoGame(Reason.NO_GAME_HERE, threads=[table.place.channel for table in own or nearby])

    async def _at_a_table(self) -> bool:
        with suppress(StorageError):
            return await self.engine.game_in(self.place.channel) is not None
        return False

    def _require_here(self, table: Table) -> None:
        """After a backup is restored, a number may belong to another channel's game."""
        if self.interaction.guild_id and table.place.channel != self.interaction.channel_id:
            raise NoGame(Reason.GAME_GONE)

    def _panel(self) -> Token | None:
        """The private message that was tapped, if that is what this is."""
        return self._token if self.interaction.message and not self.in_public else None

    async def _acknowledge(self) -> None:
        """If this fails the action goes ahead all the same: the person asked for it."""
        # Commands get a private "thinking…"; taps get nothing to see.
        fault = await attempt(self._response.defer(ephemeral=True))
        if self.interaction.message and not fault:
            self._tap = self._token

    async def _answer(self, message: Message | str, *, rewrite: bool) -> None:
        message = Message(message) if isinstance(message, str) else message
        try:
            data = await message.draw(self.bot.workers.drawing)
        except NoPicture:
            message, data = message.without_file(), None
        # An acknowledgement that seemed to fail may have arrived. Then this fails, and the usual way works.
        if not self._response.is_done() and not await attempt(
            self._response.send_message(**message.to_send(data), ephemeral=True)
        ):
            return
        if self.bot.is_closed():
            return
        try:
            async with asyncio.timeout(REQUEST_TIME):
                token = self._answered = await self._send(message, data, rewrite=rewrite)
        except FAULTS as fault:
            log.warning("game %s: a private reply was lost (%s)", self.game or "-", type(fault).__name__)
            return
        if self.interaction.guild_id and (self.game or self.table or await self._at_a_table()):
            self.transport.private.replace(self.place.channel, self.user, Private(token, message.for_turn))

    async def _send(self, message: Message, data: bytes | None, *, rewrite: bool) -> Token:
        if self._answered:  # A second answer takes the place of the first.
            await self._answered.edit(message.to_edit(data))
            return self._answered
        if rewrite:
            assert not self.in_public
            sent = await self.interaction.edit_original_response(**message.to_edit(data))
            return self._token.for_original(sent.id)
        fields = message.to_send(data) | {"ephemeral": True}
        return self._token.for_follow_up(await self._token.follow_up(fields))


async def on_command_error(interaction: Interaction, error: app_commands.AppCommandError) -> None:
    """Actions answer their own errors, so this is a command that never got to one."""
    log.warning("A command could not be run: %s", type(error).__name__)
    with speaking(nearest(interaction.locale.value)):
        await Context(interaction).refuse(
            _("That command has changed. Restart Discord to get the new one, then try again.")
        )
