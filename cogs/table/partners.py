"""What partners are told, by DM or privately in the channel."""

from discord import ButtonStyle

from bot.engine.delivery.state import TableView
from bot.engine.refusals import Reason
from bot.game.events import LegSettled, Partnered
from bot.game.scoring import rewards
from bot.i18n import _, speaking
from bot.runtime.tasks import Tasks
from cogs.transport.message import Item, Message
from cogs.transport.messenger import Messenger, Sending
from cogs.ui import fmt
from cogs.ui.buttons import Verb, button, link
from cogs.ui.names import escape, names_of
from cogs.ui.refusals import refusal


def picked(table: TableView, pair: Partnered) -> Message:
    text = _(
        "🤝 **{name}** picked you as partner in Camel Up. It costs you nothing:"
        " when this leg ends, you each copy what one of the other’s tickets or rolls pays.",
        name=escape(names_of(table)[pair.seat]),
    )
    return Message(fmt.lines(text, _opt_out()), [[_way_back(table)]])


def prompt(table: TableView, seat: int, deadline: float | None, *, in_dm: bool = False) -> Message:
    view = table.view(seat)
    partner = view.players[seat].partner
    assert partner is not None
    best, *others = rewards(view, seat)
    game, leg = table.id, view.leg
    return Message(
        fmt.lines(
            _(
                "🤝 **Take {coins}**, the best that {name}’s tickets and rolls pay in leg {leg}."
                " The bank pays, and your partner loses nothing.",
                coins=fmt.coins(best),
                name=escape(names_of(table)[partner]),
                leg=leg,
            ),
            _("The best is taken {when}.", when=fmt.timestamp(deadline)) if deadline else None,
        ),
        [
            [
                button(_("Take {coins}", coins=best), Verb.COPY, game, leg, best, style=ButtonStyle.success),
                *(button(_("Take {coins}", coins=reward), Verb.COPY, game, leg, reward) for reward in others),
                button(_("Take nothing"), Verb.COPY, game, leg, 0),
            ],
            [always_best(game, on=True), *([_way_back(table)] if in_dm else [])],
        ],
    )


def copied(reward: int | None) -> str:
    return _("You copy {coins}.", coins=fmt.coins(reward)) if reward else _("You copy nothing.")


class RewardMessages:
    """The reward prompts that went out by DM, kept so that their buttons can go when the leg is settled."""

    def __init__(self, messenger: Messenger, tasks: Tasks) -> None:
        self._messenger, self._tasks = messenger, tasks
        self._open: dict[int, list[tuple[int, Sending]]] = {}

    def note(self, table: TableView, seat: int, sending: Sending | None) -> None:
        if sending:
            self._open.setdefault(table.id, []).append((seat, sending))

    def close(self, table: TableView, leg: LegSettled | None) -> None:
        """Say what each got, or without a `leg` that the game has ended."""
        for seat, sending in self._open.pop(table.id, ()):
            with speaking(table.seats[seat].language):
                text = copied(leg.payouts[seat].copied) if leg else refusal(Reason.GAME_OVER)
                self._tasks.spawn(self._messenger.edit_dm(sending, Message(text, [[_way_back(table)]])))


def always_best(game: int, *, on: bool) -> Item:
    return button(_("Always take the best") if on else _("Ask me about rewards"), Verb.ALWAYS_BEST, game, on)


def _opt_out() -> str:
    return "-# " + _("`/camel-me settings` turns these messages off.")


def _way_back(table: TableView) -> Item:
    return link(_("Back to the game"), fmt.link_to(table.place))
