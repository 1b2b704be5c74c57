"""After the race: the chart, luck against judgement, and the replay. Discord crops two pictures in one."""

from collections.abc import Sequence
from functools import partial

from bot.engine.table.state import TableView
from bot.game.pieces import STARTING_COINS
from bot.game.record import Record
from bot.i18n import _, signed
from bot.players.review import Review
from bot.wording.advice import highlights
from cogs.table.result import rematch
from cogs.transport.message import File, Message
from cogs.ui import fmt
from cogs.ui.buttons import NO_GAME, Verb, button
from cogs.ui.names import fitted, names_of
from rendering.alt_text import describe_chart, describe_replay
from rendering.chart import draw_chart
from rendering.replay import draw_replay


def recap(table: TableView, record: Record, review: Review) -> Message:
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

    buttons = [
        *rematch(table),
        button(_("My review"), Verb.REVIEW, table.id),
        button(_("My stats"), Verb.STATS, NO_GAME),
        button(_("Leaderboard"), Verb.LEADERBOARD, NO_GAME),
    ]
    alt = describe_chart(view.ranking[0], review.chances)
    chart = File("chances.png", partial(draw_chart, record, review.chances), alt)
    return Message(fitted(text, names_of(table)), [buttons], chart)


def replay(table: TableView, record: Record) -> Message:
    alt = describe_replay(table.view().ranking[0])
    animation = File("replay.gif", partial(draw_replay, record), alt, essential=True)
    return Message("### " + _("The race again"), [rematch(table)], animation)
