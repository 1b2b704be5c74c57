"""Suggestions while an option is typed. They can't be deferred, so they only read."""

import asyncio
from collections.abc import Callable, Iterable

from discord.app_commands import Choice
from discord.utils import utcnow

from bot.cups.limits import LONGEST_START
from bot.engine.delivery.state import TableView
from bot.engine.refusals import Refused
from bot.engine.table import hosting
from bot.game import legal
from bot.i18n import speaking
from bot.storage.errors import StorageError
from cogs.admin import timezones
from cogs.commands.cog import ServingCog
from cogs.cups import starts
from cogs.help.search import search
from cogs.ui.context import Interaction
from cogs.ui.seating import handle, label

MOST_CHOICES = 25


class Suggesting(ServingCog):
    """A cog whose commands have options to complete."""

    async def spaces(self, interaction: Interaction, typed: str) -> list[Choice[int]]:
        table = await self._table(interaction)
        seat = table.seat_of(interaction.user.id) if table and table.game else None
        free = legal.tile_spaces(table.view(seat), seat) if table and seat is not None else []
        return [
            Choice(name=str(space), value=space)
            for space in free
            if str(space).startswith(str(typed).strip())
        ]

    async def partners(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        def free(table: TableView) -> Iterable[int]:
            seat = table.seat_of(interaction.user.id)
            return legal.free_partners(table.view(seat), seat) if table.game and seat is not None else ()

        return await self._seats(interaction, typed, free)

    async def removable(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        user, moderator = interaction.user.id, interaction.permissions.manage_messages
        return await self._seats(
            interaction, typed, lambda table: hosting.removable_by(table, user, moderator=moderator)
        )

    async def topics(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        with speaking(await self._language(interaction)):
            found = await asyncio.to_thread(search, typed)
        return [Choice(name=topic.title, value=topic.key) for topic in found[:MOST_CHOICES]]

    async def timezones(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        with speaking(await self._language(interaction)):
            found = await asyncio.to_thread(timezones.search, typed)
        return [Choice(name=label, value=zone) for zone, label in found.items()][:MOST_CHOICES]

    async def starts(self, interaction: Interaction, typed: str) -> list[Choice[str]]:
        defaults = await self.services.engine.servers.defaults(interaction.guild_id or 0)
        with speaking(await self._language(interaction)):
            found = starts.suggestions(typed[:LONGEST_START], utcnow().timestamp(), defaults.timezone)
        return [Choice(name=label, value=value) for label, value in found.items()]

    async def _seats(
        self, interaction: Interaction, typed: str, which: Callable[[TableView], Iterable[int]]
    ) -> list[Choice[str]]:
        table = await self._table(interaction)
        if not table:
            return []
        with speaking(await self._language(interaction)):
            offered = [Choice(name=label(table, seat), value=handle(table, seat)) for seat in which(table)]
        return [choice for choice in offered if typed.strip().casefold() in choice.name.casefold()]

    async def _language(self, interaction: Interaction) -> str:
        return await self.services.engine.people.language_of(interaction.user.id, interaction.locale.value)

    async def _table(self, interaction: Interaction) -> TableView | None:
        engine = self.services.engine
        try:
            game = await engine.game_in(interaction.channel_id or 0)
            return await engine.table(game) if game else None
        except (Refused, StorageError):
            return None
