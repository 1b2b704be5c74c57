"""Private panels for the turns that take a choice. Each offers only what is legal."""

from collections.abc import Iterator, Sequence
from typing import Any

from discord import ButtonStyle, SelectOption

from bot.engine.delivery.state import TableView
from bot.engine.refusals import Refused
from bot.game import legal
from bot.game.moves import Bet, Choice, Partner, PlaceTile
from bot.game.pieces import FINISH_PRIZES, Camel, Card, Pile
from bot.game.state import View
from bot.game.track import ranking
from bot.i18n import _, commas, ngettext, pgettext
from bot.wording.pieces import backed_camel, camel_name
from cogs.transport.message import Item, Message
from cogs.ui import fmt
from cogs.ui.buttons import Verb, button, menu
from cogs.ui.controls import Controls
from cogs.ui.names import fitted, names_of
from cogs.ui.seating import handle


class _TurnControls(Controls):
    """The same panels with a table's ids, which releases have posted: a verb for each move, and its turn."""

    def __init__(self, table: TableView) -> None:
        self._table, self._turn = table, table.view().moves_played

    def bet(self, choice: Bet, label: str, **looks: Any) -> Item:
        return button(label, Verb.BET_CHECK, self._table.id, self._turn, choice.pile, choice.camel, **looks)

    def menu(self, prompt: str, name: str, labels: dict[Choice, str]) -> list[Item]:
        verb, *side = (Verb.PARTNER,) if name == Verb.PARTNER else (Verb.TILE, name)
        options = [self._option(choice, label) for choice, label in labels.items()]
        return [menu(prompt, options, Verb(verb), self._table.id, self._turn, *side)] if options else []

    def _option(self, choice: Choice, label: str) -> SelectOption:
        if isinstance(choice, PlaceTile):
            return SelectOption(label=label, value=str(choice.space))
        assert isinstance(choice, Partner)
        holds = _holdings(self._table.view(), choice.partner)
        return SelectOption(label=label, value=handle(self._table, choice.partner), description=holds)


def _panel(table: TableView, seat: int, kind: type[Choice], text: str, otherwise: str) -> Message:
    options = [choice for choice in legal.choices(table.view(seat), seat) if isinstance(choice, kind)]
    if not options:
        raise Refused(otherwise)
    return Message(text, _TurnControls(table).picker(options, names_of(table)))


def tile(table: TableView, seat: int) -> Message:
    own = table.view(seat).players[seat].tile
    text = fmt.lines(
        fmt.sentences(
            _("**Move your tile from {space}.**", space=own.space) if own else _("**Place your tile.**"),
            _("You earn 1 coin whenever camels land on it in this leg."),
        ),
        "-# " + _("Cheered camels land on top of any others. Booed ones slide underneath."),
    )
    no_space = _("No space is free for your tile now. Take a ticket, bet or roll instead.")
    return _panel(table, seat, PlaceTile, text, no_space)


def bet(table: TableView, seat: int, legs: Sequence[int]) -> Message:
    view = table.view(seat)
    prizes = _(
        "Right cards pay {prizes} in the order played; a wrong one costs 1.",
        prizes=commas(map(str, FINISH_PRIZES)),
    )

    def listed(pile: Pile, names: Sequence[str]) -> Iterator[str]:
        played = [(card, leg) for card, leg in zip(view.cards, legs, strict=False) if card.pile is pile]
        title = _("**Winner pile**") if pile is Pile.WINNER else _("**Loser pile**")
        yield fmt.dotted(title, None if played else pgettext("pile", "empty"))
        for place, (card, leg) in enumerate(played, 1):
            yield fmt.dotted(f"{place}\\. {names[card.seat]}", _("leg {leg}", leg=leg), _back_then(card))

    def text(names: Sequence[str]) -> str:
        question = _("**Which camel will win the whole race, or come last?**")
        return fmt.lines(*listed(Pile.WINNER, names), *listed(Pile.LOSER, names), question, f"-# {prizes}")

    no_card = _("You have played all five of your finish cards.")
    return _panel(table, seat, Bet, fitted(text, names_of(table)), no_card)


def _back_then(card: Card) -> str | None:
    """Where the race stood when a card was played, which is all that the others can guess it by."""
    if not card.stacks:
        return None
    if card.pile is Pile.WINNER:
        return _("{camel} led", camel=camel_name(ranking(card.stacks)[0]))
    return _("{camel} was last", camel=camel_name(ranking(card.stacks)[-1]))


def bet_check(game: int, turn: int, pile: Pile, camel: Camel) -> Message:
    if pile is Pile.WINNER:
        question = _("Bet that **{camel} will win the race**?", camel=fmt.camel(camel))
    else:
        question = _("Bet that **{camel} will come last**?", camel=fmt.camel(camel))
    warning = _(
        "This uses your only {backed} card, for good. Others see the pile, but not the colour.",
        backed=backed_camel(camel),
    )
    buttons = [
        button(_("Confirm"), Verb.BET, game, turn, pile, camel, style=ButtonStyle.success),
        button(_("Back"), Verb.BET_PANEL, game, turn),
    ]
    return Message(fmt.lines(question, f"-# {warning}"), [buttons])


def partner(table: TableView, seat: int) -> Message:
    if table.view(seat).players[seat].partner is not None:
        raise Refused(_("You already have a partner for this leg."))
    text = _(
        "**Pick a partner.** When the leg ends, you each copy what one of the other’s tickets or rolls pays."
    )
    return _panel(table, seat, Partner, text, _("Everyone else already has a partner for this leg."))


def _holdings(view: View, seat: int) -> str:
    player = view.players[seat]
    rolls = (
        [ngettext("{count} roll", "{count} rolls", player.pyramid_tickets)] if player.pyramid_tickets else []
    )
    return commas(fmt.tickets(player) + rolls) or _("No tickets yet")
