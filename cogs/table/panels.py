"""Private panels for the turns that take a choice. Each offers only what is legal."""

from typing import Any

from discord import ButtonStyle, SelectOption

from bot.engine.refusals import Refused
from bot.engine.table.state import TableView
from bot.game import legal
from bot.game.moves import Bet, Choice, Partner, PlaceTile
from bot.game.pieces import FINISH_PRIZES, Camel, Pile
from bot.game.state import View
from bot.i18n import _, commas, ngettext
from bot.wording.pieces import backed_camel
from cogs.transport.message import Item, Message
from cogs.ui import fmt
from cogs.ui.buttons import Verb, button, menu
from cogs.ui.controls import Controls
from cogs.ui.names import names_of
from cogs.ui.picture import finish_bets
from cogs.ui.seating import handle


class _TurnControls(Controls):
    """At a table each kind of move has a verb of its own, and the move count that it is for."""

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
    return Message(text, _TurnControls(table).picker(options, names_of(table)), for_turn=True)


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


def bet(table: TableView, seat: int) -> Message:
    prizes = _(
        "Right cards pay {prizes} in the order played; a wrong one costs 1.",
        prizes=commas(map(str, FINISH_PRIZES)),
    )
    text = fmt.lines(
        _("**Which camel will win the whole race, or come last?**"),
        f"-# {prizes} {finish_bets(table.view(seat))}",
    )
    return _panel(table, seat, Bet, text, _("You have played all five of your finish cards."))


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
    return Message(fmt.lines(question, f"-# {warning}"), [buttons], for_turn=True)


def partner(table: TableView, seat: int) -> Message:
    if table.view(seat).players[seat].partner is not None:
        raise Refused(_("You already have a partner for this leg."))
    text = _("**Pick a partner.** When the leg ends, you each copy what one of the other’s tickets pays.")
    return _panel(table, seat, Partner, text, _("Everyone else already has a partner for this leg."))


def _holdings(view: View, seat: int) -> str:
    player = view.players[seat]
    rolls = (
        [ngettext("{count} roll", "{count} rolls", player.pyramid_tickets)] if player.pyramid_tickets else []
    )
    return commas(fmt.tickets(player) + rolls) or _("No tickets yet")
