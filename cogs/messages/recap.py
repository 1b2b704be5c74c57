"""After the race: the replay, the chart, luck against judgement, and a player's review."""

from collections.abc import Sequence
from functools import partial

from bot.engine.table import Table
from bot.game.pieces import STARTING_COINS
from bot.game.record import Record
from bot.i18n import signed
from bot.players.review import Regret, Review
from bot.words.advice import action, highlights, reason
from cogs.buttons import NO_GAME, Verb, button
from cogs.messages import words
from cogs.names import fitted
from cogs.post import File, Post
from rendering.chart import draw_chart
from rendering.replay import draw_replay


def recap(table: Table, record: Record, review: Review, *, pictures: bool) -> list[Post]:
    """Two messages, because Discord crops two pictures in one."""
    view = table.view()

    def text(names: Sequence[str]) -> str:
        standings = [(seat, review.accounts[seat]) for seat in view.standings]
        return words.lines(
            "### Luck or judgement?",
            *(
                f"**{names[seat]}** 🪙 {view.coins[seat]} · judgement {signed(account.judgement, 1)}"
                f" · luck {signed(account.luck, 1)}"
                for seat, account in standings
            ),
            f"-# Everyone began with {STARTING_COINS}. Judgement is what the moves were worth to you when"
            " made, rivals’ moves included; luck is what the dice then added or took.",
            *(f"{icon} {line}" for icon, line in zip("🧠🍀🎲", highlights(review, names), strict=True)),
        )

    buttons = [
        button("My review", Verb.REVIEW, table.id),
        button("My stats", Verb.STATS, NO_GAME),
        button("Leaderboard", Verb.LEADERBOARD, NO_GAME),
    ]
    winner = view.ranking[0].title()
    replay = File(
        "replay.gif", partial(draw_replay, record), f"The whole race, roll by roll, until {winner} wins."
    )
    chart = File(
        "chances.png",
        partial(draw_chart, record, review.chances),
        f"Each camel's chance of winning after every roll."
        f" {winner} began at {review.chances[0][view.ranking[0]]:.0%}.",
    )
    story = Post(fitted(text, table.names), [buttons], chart if pictures else None)
    return [Post("### The race again", file=replay), story] if pictures else [story]


def review(table: Table, regrets: Sequence[Regret]) -> Post:
    def text(names: Sequence[str]) -> str:
        turns = (
            f"**Leg {regret.leg}, your turn {regret.turn}: cost about {regret.cost:.1f} coins.**"
            f" You chose: {action(regret.played, names)}."
            f" Better: {action(regret.better, names)}.\n-# {reason(regret.reason)}"
            for regret in regrets
        )
        return words.lines(
            "### Your costliest turns", *turns, "-# Judged only on what you could know at the time."
        )

    return Post(
        fitted(text, table.names)
        if regrets
        else "No turn of yours cost you anything to speak of. Well played!"
    )
