"""One command or tap, from its acknowledgement to its answer. Every error ends here, as a private reply."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import ExitStack, suppress
from functools import partial
from typing import Concatenate, ParamSpec

import discord
from discord import app_commands

from bot.client import CamelBot
from bot.engine.delivery.state import TableView
from bot.engine.refusals import NoGame, Reason, Refused
from bot.engine.table.seat import Person
from bot.engine.table.state import Change, Place, Table
from bot.game.errors import IllegalMove
from bot.i18n import _, nearest, speaking
from bot.storage.errors import StorageError
from cogs.transport.message import Message
from cogs.transport.responder import Responder, Target
from cogs.ui import refusals
from cogs.ui.names import readable_name
from cogs.ui.services import Services

log = logging.getLogger(__name__)

Interaction = discord.Interaction[CamelBot]
P = ParamSpec("P")


class Context:
    """What an action is given: who pressed, where, and the ways to change their table and to answer."""

    person: Person
    """Known by the time an action runs."""

    def __init__(self, services: Services, interaction: Interaction) -> None:
        self.services, self.interaction = services, interaction
        self.bot, self.engine, self.messenger = services.bot, services.engine, services.messenger
        self.user = interaction.user.id
        self.game: int | None = None
        self.table: TableView | None = None
        """As it was last seen."""
        self._responder = Responder(interaction, services.tasks, services.workers.drawing)
        self.in_public = self._responder.in_public
        self._holding = ExitStack()
        self._afterwards: list[Callable[[], Awaitable[object]]] = []

    @property
    def server(self) -> int:
        if self.interaction.guild_id is None:
            raise Refused(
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

    async def serve(self, action: Callable[["Context"], Awaitable[None]]) -> None:
        """Run an action, acknowledge the interaction if it hasn't, and then show what it saved."""
        locale, responder = self.interaction.locale.value, self._responder
        spoken = nearest(locale)
        with self._holding, ExitStack() as in_hand:
            try:
                self.engine.admit()
                with speaking(spoken):
                    in_hand.enter_context(self.services.throttle.admit(self.user))
                await self.bot.translator.until_compiled()
                name, server = readable_name(self.interaction.user), self.interaction.guild_id
                self.person = await self.engine.people.identify(self.user, name, locale, server)
                with speaking(spoken := self.person.language):
                    await action(self)
            except Exception as error:
                with speaking(spoken):
                    await self.refuse(self._explain(error))
            await responder.defer()
            if responder.target is Target.PUBLIC:
                self.messenger.tokens[responder.token.message] = responder.token
            self._holding.close()
            with speaking(spoken), suppress(Refused, StorageError):  # The scheduler shows what is left.
                for work in self._afterwards:
                    await work()
            self._afterwards.clear()  # They refer back to this, which would then await a garbage collection.
            if responder.target is Target.NEW and not responder.answered:
                self.services.private.delete(responder.token)

    async def update(
        self, change: Callable[Concatenate[Table, P], Table], *args: P.args, **kwargs: P.kwargs
    ) -> TableView:
        """Apply one of the engine's pure changes to the table, with these arguments."""
        return await self.play(lambda table: change(table, *args, **kwargs), to_play=False)

    async def play(self, change: Change, *, to_play: bool = True) -> TableView:
        """Apply a change that takes the person's seat back if they had left it."""
        game = (await self.find_table()).id
        return self.show(await self.engine.save(game, change, self.person, to_play=to_play))

    def show(self, table: TableView) -> TableView:
        """Show a table that was just saved, once this interaction is acknowledged."""
        self.table = table
        if table.unsent:
            self._afterwards.insert(0, partial(self._show, table.id))
            self._holding.enter_context(self.engine.holding_back(table.id))
        return table

    def afterwards(self, work: Callable[[], Awaitable[object]]) -> None:
        """Do something once this interaction is acknowledged, and its table is shown."""
        self._afterwards.append(work)

    async def look(self) -> TableView:
        """Read the table afresh, as a press that shows that the person is there."""
        self.table = await self.engine.look((await self.find_table()).id, self.person)
        return self.table

    async def find_table(self) -> TableView:
        """The table that the button names, or that is open in this channel, as it was last seen."""
        if not self.table:
            table = await self.engine.table(await self.find_game())
            # After a backup is restored, a number may belong to another channel's game.
            if self.interaction.guild_id and table.place.channel != self.interaction.channel_id:
                raise NoGame(Reason.GAME_GONE)
            self.table = table
        return self.table

    def remove_tapped(self) -> None:
        """Delete the public message that was tapped."""
        assert self.interaction.message and self.in_public
        self.afterwards(partial(self.messenger.delete_soon, self.place, self.interaction.message.id))

    async def reply(self, message: Message | str) -> None:
        """Answer privately. A panel that was tapped is rewritten."""
        await self._answer(message, keep_panel=False)

    async def confirm(self, text: str) -> None:
        """Say that it is done, unless the board that was tapped will."""
        if not self.in_public:
            await self.reply(text)

    async def confirm_move(self, text: str) -> None:
        """As `confirm`, except that the board is answer enough for a panel too, which goes."""

        async def close_panel() -> None:
            if not (self.table and self.table.failures):
                panel = self._responder.token if self._responder.target is Target.PANEL else None
                self.services.private.clear(self.place.channel, self.user, panel)

        if self.interaction.guild_id and self.interaction.message:
            self.afterwards(close_panel)
        else:
            await self.reply(text)

    async def refuse(self, message: Message | str) -> None:
        """Refuse privately, in place of a table's panel. Any other panel stays, to be tried again."""
        await self._answer(message, keep_panel=not self.game)

    async def _show(self, game: int) -> None:
        self.table = await self.engine.show(game)
        if failures := self.table.failures:
            await self.reply(refusals.saved_but_not_shown(failures.obstacle))

    def _explain(self, error: Exception) -> Message:
        if isinstance(error, StorageError):
            log.warning("game %s: refused an action, because %s", self.game or "-", error)
        elif not isinstance(error, Refused | IllegalMove):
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
            return bool(await self.engine.game_in(self.place.channel))
        return False

    async def _answer(self, message: Message | str, *, keep_panel: bool) -> None:
        message = Message(message) if isinstance(message, str) else message
        await self._responder.answer(message, keep_panel=keep_panel)
        admitted = hasattr(self, "person")  # Refusing a flood must cost no more than its answer.
        private = self._responder.target in (Target.PANEL, Target.NEW) and self.interaction.guild_id
        if admitted and private and (message.lasting or self.game or self.table or await self._at_a_table()):
            token = self._responder.token._replace(is_position=message.is_position, lasting=message.lasting)
            self.services.private.replace(self.place.channel, self.user, token)


async def on_command_error(
    services: Services, interaction: Interaction, error: app_commands.AppCommandError
) -> None:
    """Actions answer their own errors, so this is a command that never got to one."""
    log.warning("A command could not be run: %s", type(error).__name__)
    with speaking(nearest(interaction.locale.value)):
        await Context(services, interaction).refuse(
            _("That command has changed. Restart Discord to get the new one, then try again.")
        )
