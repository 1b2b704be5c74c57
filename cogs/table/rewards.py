"""A partner's reward at the end of a leg."""

from dataclasses import replace

from bot.engine.delivery.state import TableView
from bot.engine.table import turns
from bot.game.moves import Copy
from bot.game.scoring import rewards
from bot.i18n import _
from cogs.table import partners
from cogs.table.turns import move
from cogs.ui import fmt
from cogs.ui.context import Context


async def prompt(ctx: Context, leg: int) -> None:
    table = await ctx.look()
    await ctx.reply(
        partners.prompt(
            table, turns.copying(table, ctx.user, leg), table.posted.deadline if table.turn_time else None
        )
    )


async def copy(ctx: Context, leg: int | None, reward: int | None) -> None:
    """Take a partner's `reward`, or with none the best."""

    def choose(table: TableView) -> Copy:
        nonlocal reward
        seat = turns.copying(table, ctx.user, leg)
        reward = rewards(table.view(seat), seat)[0] if reward is None else reward
        return Copy(seat, reward)

    def done() -> str:
        assert ctx.table
        back = _("Back to {channel}!", channel=f"<#{ctx.table.place.channel}>")
        return fmt.sentences(partners.copied(reward), None if ctx.interaction.guild_id else back)

    await move(ctx, choose, done)


async def always_best(ctx: Context, on: bool) -> None:
    preferences = replace(ctx.person.preferences, always_best=on)
    await ctx.engine.people.set_preferences(replace(ctx.person, preferences=preferences))
    if on:
        await ctx.reply(
            _("The best reward is taken for you, now and in every game. **My hand** turns this off.")
        )
    else:
        await ctx.reply(_("You will be asked which reward to copy."))
