"""A game's last message: the result, or why there is none."""

from collections.abc import Sequence
from functools import partial

from discord import ButtonStyle

from bot.engine.table import Ending, Table
from bot.game.events import Reveal
from bot.game.pieces import Pile
from cogs.buttons import Verb, button
from cogs.messages import words
from cogs.names import fitted
from cogs.post import File, Post
from rendering.alt_text import describe
from rendering.finish import draw_finish


def result(table: Table, *, pictures: bool) -> Post:
    view = table.view()

    def text(names: Sequence[str]) -> str:
        winners = words.listed([names[seat] for seat in view.winners])
        standings = view.standings
        return words.lines(
            f"## 🏆 {winners} {'wins' if len(view.winners) == 1 else 'share the win'}"
            f" with {words.count(max(view.coins), 'coin')}!",
            f"**Winner pile:** {words.camel(view.ranking[0])} won the race.",
            *_pile(table.reveals, Pile.WINNER, names),
            f"**Loser pile:** {words.camel(view.ranking[-1])} came last.",
            *_pile(table.reveals, Pile.LOSER, names),
            "**Final coins:** " + " · ".join(f"{names[seat]} {view.coins[seat]}" for seat in standings),
        )

    picture = File("finish.png", partial(draw_finish, view, table.names), describe(view, table.names))
    buttons = [
        button("Rematch", Verb.REMATCH, table.id, style=ButtonStyle.success),
        button("My review", Verb.REVIEW, table.id),
        button("Record", Verb.RECORD, table.id),
    ]
    return Post(fitted(text, table.names), [buttons], picture if pictures else None)


def ended(table: Table) -> Post:
    what = "game" if table.game else "lobby"
    why = {
        Ending.EMPTY: "closed when everyone left",
        Ending.EXPIRED: "expired, as nobody was using it",
        Ending.REPLACED: "was paused for a long time, and has made way for a new one",
    }.get(table.ending or Ending.ASKED, "was ended early")
    return Post(f"🛑 This {what} {why}. `/camel new` opens another.")


def _pile(reveals: Sequence[Reveal], pile: Pile, names: Sequence[str]) -> list[str]:
    turned = [
        f"{'✅' if card.prize > 0 else '❌'} {names[card.seat]}: {card.camel.title()}"
        f" {words.signed(card.paid) if card.paid else '0 (broke)'}"
        for card in reveals
        if card.pile is pile
    ]
    return turned or ["-# Nobody bet on it."]
