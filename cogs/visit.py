"""One command or tap, from its acknowledgement to its answer. Every error ends here, as a private reply."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Concatenate, ParamSpec

import discord

from bot.client import CamelBot
from bot.engine.door import Change
from bot.engine.errors import NoGame, Refused
from bot.engine.table import Seat, Table
from bot.game.errors import IllegalMove
from bot.storage.errors import StorageError
from bot.words.rules import broken_rule
from cogs.names import clean
from cogs.post import NoPicture, Post, attempt
from cogs.poster import Poster

log = logging.getLogger(__name__)

Interaction = discord.Interaction[CamelBot]
P = ParamSpec("P")


class Visit:
    def __init__(self, interaction: Interaction) -> None:
        self.interaction = interaction
        self.engine = interaction.client.engine
        self.user = interaction.user.id
        self.poster = Poster(interaction.client, interaction)
        self.game: int | None = None
        self.table: Table | None = None
        """As last seen at the door."""
        message = interaction.message
        self.in_public = (
            message is not None and interaction.guild_id is not None and not message.flags.ephemeral
        )
        """A tap on a message that everyone sees, which an answer must therefore never rewrite."""

    @property
    def server(self) -> int:
        if self.interaction.guild_id is None:
            raise Refused("Camel Up is played in a server's channel: use this there. `/help` works here too.")
        return self.interaction.guild_id

    @property
    def channel(self) -> int:
        assert self.server and self.interaction.channel_id
        return self.interaction.channel_id

    @property
    def moderator(self) -> bool:
        return self.interaction.permissions.manage_messages

    async def seat(self) -> Seat:
        """A new one for this person."""
        return await self.engine.seat_for(self.user, clean(self.interaction.user.display_name))

    async def change(self, change: Change, *, to_play: bool = False, present: bool = True) -> Table:
        """Take a change to the table that the button names, or that is open in this channel."""
        if not self.game:
            self.game = await self.engine.game_in(self.channel)

        def here(table: Table) -> Table:
            # After a backup is restored, a number may belong to another channel's game.
            if self.interaction.guild_id and table.channel != self.channel:
                raise NoGame("That game is no longer available. `/camel new` opens another.")
            self.table = table
            return change(table)

        by = self.user if present else None
        self.table = await self.engine.door.change(
            self.game, here, by=by, to_play=to_play, audience=self.poster
        )
        return self.table

    async def look(self, *, to_play: bool = False) -> Table:
        return await self.change(lambda table: table, to_play=to_play)

    async def reply(self, post: Post | str) -> None:
        """Answer privately: finish a command's reply, rewrite a private panel, or follow up a public tap."""
        await self._answer(Post(post) if isinstance(post, str) else post, rewrite=not self.in_public)

    async def confirm(self, text: str) -> None:
        """Say that it is done, unless the board that was tapped already does."""
        if self.table and self.table.trouble:
            cause = self.table.trouble.cause
            await self.reply(f"That is saved, but the game waits for its board, because {cause}.")
        elif not self.in_public:
            await self.reply(text)

    async def serve(
        self, action: Callable[Concatenate["Visit", P], Awaitable[None]], *args: P.args, **kwargs: P.kwargs
    ) -> None:
        try:
            self.engine.door.let_in()
            with self.engine.flood_gate.admit(self.user):
                await self._acknowledge()
                await action(self, *args, **kwargs)
        except Refused as refusal:
            await self.refuse(str(refusal))
        except IllegalMove as error:
            await self.refuse(broken_rule(error))
        except StorageError as error:
            log.warning("game %s: refused an action, because %s", self.game or "-", error)
            await self.refuse(
                f"That wasn't saved, because {error}. Nothing changed: try again, or tell the bot's owner."
            )
        except Exception:
            log.exception("game %s: an action failed", self.game or "-")
            await self.refuse("Something went wrong in the bot. Your game is safe: `/camel board` shows it.")

    async def refuse(self, reason: str) -> None:
        # A panel is left as it is, so that a doubled tap doesn't wipe out the answer to the first.
        await self._answer(Post(reason), rewrite=self.interaction.message is None)

    async def _acknowledge(self) -> None:
        """If this fails the action goes ahead all the same: the person asked for it."""
        # Commands get a private "thinking…"; taps get nothing to see.
        fault = await attempt(self.interaction.response.defer(ephemeral=True))
        if self.in_public and not fault:
            self.poster.tap = self.interaction

    async def _answer(self, post: Post, *, rewrite: bool) -> None:
        data = None
        with suppress(NoPicture):
            data = await post.draw(self.engine.workers.drawing)
        response = self.interaction.response
        # An acknowledgement that seemed to fail may have arrived. Then this fails, and the usual way works.
        if not response.is_done() and not await attempt(
            response.send_message(**post.to_send(data), ephemeral=True)
        ):
            return
        if self.interaction.client.is_closed():
            return
        if fault := await attempt(
            self.interaction.edit_original_response(**post.to_edit(data))
            if rewrite
            else self.interaction.followup.send(**post.to_send(data), ephemeral=True)
        ):
            log.warning("game %s: a private reply was lost (%s)", self.game or "-", type(fault).__name__)
