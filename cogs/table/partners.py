"""What partners are told, by DM or privately in the channel."""

from discord import ButtonStyle

from bot.engine.table.state import TableView
from bot.game.events import Partnered
from bot.game.scoring import rewards
from bot.i18n import _
from cogs.transport.message import Item, Message
from cogs.ui import fmt
from cogs.ui.buttons import Verb, button, link
from cogs.ui.names import escape, names_of


def picked(table: TableView, pair: Partnered) -> Message:
    text = _(
        "🤝 **{name}** picked you as partner in Camel Up. It costs you nothing:"
        " when this leg ends, you each copy what one of the other’s tickets pays.",
        name=escape(names_of(table)[pair.seat]),
    )
    return Message(fmt.lines(text, _opt_out()), [[_way_back(table)]])


def prompt(table: TableView, seat: int, *, in_dm: bool = False) -> Message:
    view = table.view(seat)
    partner = view.players[seat].partner
    assert partner is not None
    best, *others = rewards(view, seat)
    game, leg = table.id, view.leg
    return Message(
        fmt.lines(
            _(
                "🤝 **Take {coins}**, the best that {name}’s tickets pay in leg {leg}."
                " The bank pays, and your partner loses nothing.",
                coins=fmt.coins(best),
                name=escape(names_of(table)[partner]),
                leg=leg,
            ),
            None if table.solo else "-# " + _("If you don’t choose in time, the best is taken for you."),
        ),
        [
            [
                button(_("Take {coins}", coins=best), Verb.COPY, game, leg, best, style=ButtonStyle.success),
                *(button(_("Take {coins}", coins=reward), Verb.COPY, game, leg, reward) for reward in others),
                button(_("Take nothing"), Verb.COPY, game, leg, 0),
            ],
            [always_best(game, on=True), *([_way_back(table)] if in_dm else [])],
        ],
        for_turn=True,
    )


def always_best(game: int, *, on: bool) -> Item:
    return button(_("Always take the best") if on else _("Ask me about rewards"), Verb.ALWAYS_BEST, game, on)


def _opt_out() -> str:
    return "-# " + _("`/camel-me settings` turns these messages off.")


def _way_back(table: TableView) -> Item:
    return link(_("Back to the game"), fmt.link_to(table.place))
