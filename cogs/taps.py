"""Routes each tap on a button or menu to its action, by the id."""

from collections.abc import Awaitable, Callable
from functools import cache
from typing import Any

import discord
from discord.ext import commands
from pydantic import ConfigDict, validate_call

from bot.client import CamelBot
from bot.engine.errors import Refused
from cogs.actions import afterwards, hosting, lobby, looks, rewards, turns
from cogs.buttons import Verb
from cogs.help import pages
from cogs.visit import Interaction, Visit

Route = Callable[..., Awaitable[None]]

ON_THE_BOARD: dict[str, Route] = {
    Verb.JOIN: lobby.join,
    Verb.LEAVE: lobby.leave,
    Verb.START: lobby.start,
    Verb.COMPUTER: lobby.add_computer,
    Verb.NO_COMPUTER: lobby.remove_computer,
    Verb.ROLL: turns.roll,
    Verb.TICKET: turns.ticket,
    Verb.TILE_PANEL: turns.tile_panel,
    Verb.BET_PANEL: turns.bet_panel,
    Verb.PARTNER_PANEL: turns.partner_panel,
    Verb.COPY_PANEL: rewards.prompt,
    Verb.HAND: looks.hand,
    Verb.HINT: looks.odds,
    Verb.HELP: pages.show,
    Verb.MENU: hosting.menu,
    Verb.RESUME: hosting.resume,
}
ROUTES: dict[str, Route] = ON_THE_BOARD | {
    Verb.ALLOW_ODDS: lobby.allow_odds,
    Verb.REMATCH: lobby.rematch,
    Verb.TILE: turns.tile,
    Verb.BET_CHECK: turns.bet_check,
    Verb.BET: turns.bet,
    Verb.PARTNER: turns.partner,
    Verb.COPY: rewards.copy,
    Verb.ALWAYS_BEST: rewards.always_best,
    Verb.BOARD: looks.board,
    Verb.PACE: hosting.pace,
    Verb.PAUSE: hosting.pause,
    Verb.KICK: hosting.kick,
    Verb.ADMIT: hosting.admit,
    Verb.END_CHECK: hosting.end_check,
    Verb.END: hosting.end,
    Verb.CANCEL: hosting.cancel,
    Verb.RECORD: afterwards.record,
    Verb.REVIEW: afterwards.review,
    Verb.STATS: afterwards.stats,
    Verb.LEADERBOARD: afterwards.leaderboard,
    Verb.FORGET: afterwards.forget,
}


class Taps(commands.Cog):
    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            await Visit(interaction).serve(_route)


async def _route(visit: Visit) -> None:
    data: dict[str, Any] = dict(visit.interaction.data or {})
    verb, _, rest = data["custom_id"].partition(":")
    if verb not in ROUTES:
        raise Refused("That button isn’t one of this version’s. `/camel board` shows the game.")
    game, *arguments = rest.split(":")
    visit.game = int(game)
    try:
        await _converting(verb)(visit, *arguments, *data.get("values", ()))
    finally:
        if verb in ON_THE_BOARD and visit.in_public:
            await _clear_stale_board(visit)


@cache
def _converting(verb: str) -> Route:
    """The action, taking its arguments as the text that an id holds."""
    config = ConfigDict(arbitrary_types_allowed=True, hide_input_in_errors=True)
    return validate_call(config=config)(ROUTES[verb])


async def _clear_stale_board(visit: Visit) -> None:
    """A board can outlive its turn: a post may have doubled, or its removal failed."""
    table, tapped = visit.table, visit.interaction.message
    if table and table.board and tapped and tapped.id < table.board and tapped.id != visit.poster.taken_away:
        await visit.poster.take_away(table, tapped.id)


async def setup(bot: CamelBot) -> None:
    await bot.add_cog(Taps())
