"""The end of a person's own stats: their last games, each with its accuracy and its review, and the trend."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from discord import SelectOption
from discord.utils import snowflake_time

from bot.engine.delivery.state import TableView
from bot.i18n import _, percent
from bot.learning.accuracy import Performance
from bot.wording.pieces import ordinal
from cogs.transport.message import Message
from cogs.ui import fmt
from cogs.ui.buttons import NO_GAME, Verb, menu
from cogs.ui.context import Context

GAMES = 10
FEWEST_FOR_A_TREND = 4
STEADY = 0.03
"""A smaller change in accuracy is not called a rise or a fall."""
_BARS = "▁▂▃▄▅▆▇█"


async def added_to(stats: Message, ctx: Context) -> Message:
    tables = await ctx.engine.people.finished_tables(ctx.user, ctx.server, GAMES)
    if not tables:
        return stats
    # Judging takes a moment for each game, and the rest of the stats needn't wait for it.
    found = await ctx.services.reviews.performances(ctx.user, tables, lambda: ctx.reply(stats))
    lines, options = [], []
    for place, ((table, seat), performance) in enumerate(zip(tables, found, strict=True), 1):
        summary = _summary(table, seat, performance)
        # The result is the game's last board, so its id tells when the game ended.
        day = f"<t:{snowflake_time(board).timestamp():.0f}:d>" if (board := table.posted.board) else None
        lines.append(f"`{place:>2}` {fmt.dotted(summary, day)}")
        if performance.turns:
            options.append(
                SelectOption(
                    label=f"{place}. {summary}",
                    description=fmt.coins(table.view().coins[seat]),
                    value=str(table.id),
                )
            )
    text = fmt.lines(
        stats.text,
        "### " + _("Your last games, newest first"),
        *lines,
        _trend([performance.accuracy for performance in reversed(found) if performance.turns]),
    )
    choice = [menu(_("Review a game…"), options, Verb.PAST_GAME, NO_GAME)] if options else []
    return replace(stats, text=text, rows=[choice, *stats.rows])


def _summary(table: TableView, seat: int, performance: Performance) -> str:
    coins = table.view().coins
    place = 1 + sum(theirs > coins[seat] for theirs in coins)
    return fmt.dotted(
        # Translators: where they finished, as in "2nd of 4".
        _("{place} of {players}", place=ordinal(place), players=len(coins)),
        _("accuracy {percent}", percent=percent(performance.accuracy)) if performance.turns else None,
    )


def _trend(accuracies: Sequence[float]) -> str:
    """Compare the newer half of some games with the older. They come oldest first."""
    if len(accuracies) < FEWEST_FOR_A_TREND:
        return "-# " + _("Your trend shows after a few more games.")
    half = len(accuracies) // 2
    before, after = fmean(accuracies[:half]), fmean(accuracies[half:])
    bars = "".join(_BARS[round(accuracy * (len(_BARS) - 1))] for accuracy in accuracies)
    if abs(after - before) < STEADY:
        trend = _("Your accuracy is steady at about {percent}.", percent=percent(fmean(accuracies)))
    elif after > before:
        trend = _(
            "Your accuracy is rising, from {before} to {after}.", before=percent(before), after=percent(after)
        )
    else:
        trend = _(
            "Your accuracy is falling, from {before} to {after}.",
            before=percent(before),
            after=percent(after),
        )
    return f"`{bars}` {trend}"
