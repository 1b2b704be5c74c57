"""Routes each tap on a button or menu to its action, by the id."""

from collections.abc import Awaitable, Callable
from functools import cache
from typing import Any

import discord
from discord.ext import commands
from pydantic import ConfigDict, validate_call

from bot.engine.refusals import Refused
from bot.i18n import _
from cogs.club import finding
from cogs.commands.cog import ServingCog
from cogs.cups import actions as cups
from cogs.help import pages
from cogs.learning import puzzle, review, tutorial
from cogs.me import settings as me
from cogs.stats import career, leaderboard
from cogs.table import healing, hosting, lobby, looks, opening, recap, record, rewards, turns
from cogs.ui.buttons import Verb
from cogs.ui.context import Context, Interaction

Route = Callable[..., Awaitable[None]]

ON_THE_BOARD: dict[str, Route] = {
    Verb.JOIN: lobby.join,
    Verb.LEAVE: lobby.leave,
    Verb.START: lobby.start,
    Verb.INVITE: finding.invite,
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
    Verb.LOG: looks.log,
    Verb.MENU: hosting.more,
    Verb.RESUME: hosting.resume,
}
ROUTES: dict[str, Route] = ON_THE_BOARD | {
    Verb.ALLOW_ODDS: lobby.allow_odds,
    Verb.REMATCH: opening.rematch,
    Verb.TILE: turns.tile,
    Verb.BET_CHECK: turns.bet_check,
    Verb.BET: turns.bet,
    Verb.PARTNER: turns.partner,
    Verb.COPY: rewards.copy,
    Verb.ALWAYS_BEST: rewards.always_best,
    Verb.BOARD: looks.board,
    Verb.PACE: hosting.pace,
    Verb.PAUSE: hosting.pause,
    Verb.KICK_CHECK: hosting.kick_check,
    Verb.KICK: hosting.kick,
    Verb.NEW: opening.new_by_button,
    Verb.ADMIT: hosting.admit,
    Verb.END_CHECK: hosting.end_check,
    Verb.END: hosting.end,
    Verb.CANCEL: hosting.never_mind,
    Verb.RECORD: record.record,
    Verb.REPLAY: recap.replay,
    Verb.LUCK: recap.luck,
    Verb.REVIEW: review.show,
    Verb.PAST_GAME: review.show_picked,
    Verb.TUTORIAL: tutorial.show,
    Verb.PUZZLE: puzzle.show,
    Verb.SHARE_PUZZLE: puzzle.share,
    Verb.STATS: career.stats,
    Verb.LEADERBOARD: leaderboard.show,
    Verb.SHARE: leaderboard.share,
    Verb.NOTIFY: finding.notify,
    Verb.ACCEPT: finding.accept,
    Verb.FORGET: me.forget,
    **cups.ROUTES,
}


class Taps(ServingCog):
    """Listens for every tap. Buttons hold their state in their ids, so nothing is kept for a message."""

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type is discord.InteractionType.component:
            await self.serve(interaction, _route)


async def _route(ctx: Context) -> None:
    data: dict[str, Any] = dict(ctx.interaction.data or {})
    verb, *parts = data["custom_id"].split(":")
    if verb not in ROUTES:
        raise Refused(_("That button isn’t one of this version’s. `/camel board` shows the game."))
    game, *arguments = parts
    ctx.game = int(game) or None
    if verb in ON_THE_BOARD and ctx.in_public and ctx.game:
        await healing.check(ctx)
    await _converting(verb)(ctx, *arguments, *data.get("values", ()))


@cache
def _converting(verb: str) -> Route:
    """The action, taking its arguments as the text that an id holds."""
    config = ConfigDict(arbitrary_types_allowed=True, hide_input_in_errors=True)
    return validate_call(config=config)(ROUTES[verb])
