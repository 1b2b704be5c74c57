"""Autocomplete. It can't be deferred, so it reads the table without queueing at its door."""

from collections.abc import Callable, Iterable

from discord.app_commands import Choice

from bot.engine.errors import Refused
from bot.engine.table import Table
from bot.game import legal
from bot.storage.errors import StorageError
from cogs.help.pages import search
from cogs.seating import handle
from cogs.visit import Interaction

MOST_CHOICES = 25


async def spaces(interaction: Interaction, typed: str) -> list[Choice[int]]:
    table = await _table(interaction)
    seat = table.seat_of(interaction.user.id) if table and table.game else None
    free = legal.tile_spaces(table.view(seat), seat) if table and seat is not None else []
    return [
        Choice(name=str(space), value=space) for space in free if str(space).startswith(str(typed).strip())
    ]


async def partners(interaction: Interaction, typed: str) -> list[Choice[str]]:
    def free(table: Table) -> Iterable[int]:
        seat = table.seat_of(interaction.user.id)
        return legal.free_partners(table.view(seat), seat) if table.game and seat is not None else ()

    return await _seats(interaction, typed, free)


async def players(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return await _seats(interaction, typed, lambda table: table.removable_by(interaction.user.id))


async def topics(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return [Choice(name=topic.title, value=topic.key) for topic in search(typed)[:MOST_CHOICES]]


async def _seats(
    interaction: Interaction, typed: str, which: Callable[[Table], Iterable[int]]
) -> list[Choice[str]]:
    table = await _table(interaction)
    if not table:
        return []
    offered = [
        Choice(name=f"{seat + 1}. {table.names[seat]}", value=handle(table, seat)) for seat in which(table)
    ]
    return [choice for choice in offered if typed.strip().casefold() in choice.name.casefold()]


async def _table(interaction: Interaction) -> Table | None:
    engine = interaction.client.engine
    try:
        return await engine.archive.load(await engine.game_in(interaction.channel_id or 0))
    except (Refused, StorageError):
        return None
