"""A position that is at no table, as a private message, and the verdict on an action in it."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from bot.engine.table.lobby import COMPUTER_NAMES
from bot.engine.table.seat import told_apart
from bot.game.pieces import Pile
from bot.game.state import View
from bot.game.track import ranking
from bot.i18n import _, in_language, language, listed, ngettext, signed
from bot.players.hints import Advice
from bot.wording.advice import action, explanation
from bot.wording.pieces import camel_name
from cogs.transport.message import File, Message, Rows
from cogs.ui import fmt
from cogs.ui.context import Context
from cogs.ui.controls import bet_label
from cogs.ui.names import NAME_WIDTHS, escaped, fits
from cogs.ui.picture import text_track

Writer = Callable[[Sequence[str]], str]
"""Writes text, given the players' names as they are to be shown."""


async def reply_when_ready(ctx: Context, build: Callable[[], Message]) -> None:
    """Build a message that takes some arithmetic off the event loop, and answer with it."""
    message = await ctx.services.workers.thinking.run(partial(in_language, language(), build))
    await ctx.reply(replace(message, lasting=True))


def among_computers(name: str, seat: int, players: int) -> list[str]:
    return told_apart([name if other == seat else COMPUTER_NAMES[other] for other in range(players)])


def pictured(
    view: View,
    names: Sequence[str],
    picture: File,
    rows: Rows,
    *,
    above: Writer,
    details: Writer,
    below: Writer,
) -> Message:
    """A position's message. If it is too long, names are cut first, and then the details go."""

    def text(track: str | None) -> str:
        attempts = [(width, True) for width in NAME_WIDTHS] + [(NAME_WIDTHS[-1], False)]
        for width, detailed in attempts:
            shown = escaped(names, width)
            parts = (above(shown), details(shown) if detailed else None, track, below(shown))
            if fits(whole := "\n\n".join(filter(None, parts))):
                return whole
        return text(None) if track else whole

    return Message(text(None), rows, picture, text_alone=lambda: text(text_track(view)))


def holdings(view: View, seat: int, names: Sequence[str]) -> str:
    """What everyone holds, which the picture doesn't show."""
    return fmt.lines(
        *(
            fmt.dotted(
                f"`{other + 1}` {f'**{name}**' if other == seat else name}",
                f"🪙 {view.coins[other]}",
                *fmt.holdings(view, other, names),
            )
            for other, name in enumerate(names)
        )
    )


def all_that_is_known(view: View, seat: int, names: Sequence[str]) -> str:
    """A seat's holdings, with what someone who had watched would remember of the finish cards."""
    own = [bet_label(card.pile, card.camel) for card in view.cards if card.seat == seat and card.camel]
    return fmt.lines(
        holdings(view, seat, names),
        "-# " + _("Your finish bets: {bets}.", bets=listed(own)) if own else None,
        *(f"-# {line}" for pile in Pile if (line := _rivals_cards(view, seat, pile))),
    )


def verdict(heading: str, advice: Advice, names: Sequence[str]) -> str:
    """An action's worth and reason, under a `heading` for translation with `{action}` and `{worth}`."""
    return fmt.lines(
        _(heading, action=action(advice.choice, names), worth=signed(advice.worth, 1)),
        f"-# {explanation(advice)}",
    )


def worth_note() -> str:
    return "-# " + _("Each figure is the coins that the move gains on the other players, on average.")


def _rivals_cards(view: View, seat: int, pile: Pile) -> str | None:
    hidden = [card for card in view.pile(pile) if card.seat != seat and card.stacks]
    if not hidden:
        return None
    camels = Counter(ranking(card.stacks)[0 if pile is Pile.WINNER else -1] for card in hidden)
    cards = listed([_played_while(pile, count, camel_name(camel)) for camel, count in camels.items()])
    if pile is Pile.WINNER:
        # Translators: {cards} is a list such as "2 played while Red led and 1 played while Blue led".
        return _("Others’ cards on the winner pile: {cards}.", cards=cards)
    return _("Others’ cards on the loser pile: {cards}.", cards=cards)


def _played_while(pile: Pile, count: int, camel: str) -> str:
    if pile is Pile.WINNER:
        return ngettext(
            "{count} played while {camel} led", "{count} played while {camel} led", count, camel=camel
        )
    return ngettext(
        "{count} played while {camel} was last", "{count} played while {camel} was last", count, camel=camel
    )
