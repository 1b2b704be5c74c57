"""Behind the result's buttons: the replay, and luck against judgement. Each is private, and can be shared."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial

from bot.engine.delivery.state import TableView
from bot.engine.table import hosting
from bot.game.pieces import STARTING_COINS
from bot.game.record import Record
from bot.i18n import _, in_language, language, pgettext, signed, speaking
from bot.players.review import Review, review
from bot.wording.advice import highlights
from cogs.transport.message import File, Message
from cogs.ui import channel, fmt
from cogs.ui.buttons import NO_GAME, Verb, button
from cogs.ui.context import Context
from cogs.ui.names import fitted, names_of
from rendering.alt_text import describe_chart, describe_replay
from rendering.chart import draw_chart
from rendering.replay import draw_replay


async def replay(ctx: Context, share: bool = False) -> None:
    async def write(table: TableView, record: Record, stood_in: frozenset[int]) -> Message:
        animation = await _drawn(ctx, table, "replay", partial(draw_replay, record))
        alt = describe_replay(table.view().ranking[0])
        return Message("### " + _("The race again"), file=File("replay.gif", animation, alt, essential=True))

    await _show(ctx, Verb.REPLAY, write, share)


async def luck(ctx: Context, share: bool = False) -> None:
    async def write(table: TableView, record: Record, stood_in: frozenset[int]) -> Message:
        found = await ctx.services.workers.recent.get(table.id, partial(review, record, stood_in))
        chart = await _drawn(ctx, table, "chart", partial(draw_chart, record, found.chances))
        alt = describe_chart(table.view().ranking[0], found.chances)
        leaderboard = button(_("Leaderboard"), Verb.LEADERBOARD, NO_GAME)
        return Message(_accounts(table, found), [[leaderboard]], File("chances.png", chart, alt))

    await _show(ctx, Verb.LUCK, write, share)


async def _show(
    ctx: Context,
    verb: Verb,
    write: Callable[[TableView, Record, frozenset[int]], Awaitable[Message]],
    share: bool,
) -> None:
    table = await ctx.look()
    history = await ctx.engine.history(table)
    if share:
        channel.require_may_share(ctx)
        table = await ctx.update(hosting.mark_shared, verb)
        try:
            with speaking(table.options.language):
                await channel.share(ctx, await write(table, *history), f"{table.id} {verb}")
        except Exception:
            await ctx.update(hosting.mark_shared, verb, shared=False)
            raise
    assert table.result
    message, shared = await write(table, *history), verb in table.result.shared
    label = pgettext("button", "Shared") if shared else pgettext("button", "Share")
    offer = button(label, verb, table.id, True, emoji="📣", disabled=shared)
    await ctx.reply(replace(message, rows=[[offer], *message.rows]))


async def _drawn(ctx: Context, table: TableView, name: str, draw: Callable[[], bytes]) -> bytes:
    """Draw on the background worker, once for everyone who asks. The seats hold the names that it shows."""
    key = table.id, name, table.seats, language()
    return await ctx.services.workers.recent.get(key, partial(in_language, language(), draw))


def _accounts(table: TableView, review: Review) -> str:
    view = table.view()

    def text(names: Sequence[str]) -> str:
        accounts = (
            _(
                "**{name}** 🪙 {coins} · judgement {judgement} · luck {luck}",
                name=names[seat],
                coins=view.coins[seat],
                judgement=signed(review.accounts[seat].judgement, 1),
                luck=signed(review.accounts[seat].luck, 1),
            )
            for seat in view.standings
        )
        method = _(
            "Everyone began with {coins}. Judgement is what the moves were worth to you when made,"
            " rivals’ moves included; luck is what the dice then added or took.",
            coins=STARTING_COINS,
        )
        moments = (f"{icon} {line}" for icon, line in zip("🧠🍀🎲", highlights(review, names), strict=True))
        return fmt.lines("### " + _("Luck or judgement?"), *accounts, f"-# {method}", *moments)

    return fitted(text, names_of(table))
