"""The chances, and the best few actions."""

from collections.abc import Sequence

from bot.game.state import View
from bot.i18n import percent, signed
from bot.odds.leg import LegOdds
from bot.odds.race import RaceOdds
from bot.players.hints import Advice
from bot.words.advice import action, reason
from cogs.messages import words
from cogs.names import escape
from cogs.post import Post


def odds(
    view: View,
    leg: LegOdds,
    race: RaceOdds,
    advice: Sequence[Advice],
    names: Sequence[str],
    *,
    too_early: bool,
) -> Post:
    # No wider than 33 columns, or a phone wraps it.
    rows = [
        f"{'':6}{'This leg':>10}{'':7}{'Race':>7}",
        f"{'':6}{'1st':>5}{'2nd':>5}{'Ticket':>7}{'Win':>5}{'Last':>5}",
    ]
    for camel in leg.favourites:
        places, ticket = leg.places[camel], None if view.copying else view.top_ticket(camel)
        worth = signed(leg.worth(ticket), 1) if ticket else "gone"
        rows.append(
            f"{camel.title():6}{percent(places[0]):>5}{percent(places[1]):>5}{worth:>7}"
            f"{percent(race.winner[camel]):>5}{percent(race.loser[camel]):>5}"
        )
    escaped = [escape(name) for name in names]
    best = [
        f"`{number}` **{action(hint.choice, escaped)}.** {reason(hint.reason)}"
        for number, hint in enumerate(advice, 1)
    ]
    return Post(
        words.lines(
            "### Your best moves" if best else "Hints come on your turn." if too_early else None,
            *best,
            "```",
            *rows,
            "```",
            "-# Ticket: what the top one pays on average. Leg odds are exact; race odds come from"
            f" {race.races:,} sampled races.",
        )
    )
