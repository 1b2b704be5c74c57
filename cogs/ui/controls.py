"""The buttons and panels for making a move, at a table or in a position that is at none."""

from collections.abc import Callable, Sequence
from typing import Any

from discord import ButtonStyle, SelectOption

from bot.game.codes import decode, encode
from bot.game.legal import choices
from bot.game.moves import Bet, Choice, Copy, Partner, PlaceTile
from bot.game.pieces import RACERS, Camel, Pile, Side
from bot.game.state import View
from bot.i18n import _, pgettext
from bot.wording.advice import action
from bot.wording.pieces import name_and_mark
from cogs.transport.message import Item, Rows
from cogs.ui import fmt
from cogs.ui.buttons import Verb, button, menu

_PANELS: dict[str, type[Choice]] = {
    Verb.TILE_PANEL: PlaceTile,
    Verb.BET_PANEL: Bet,
    Verb.PARTNER_PANEL: Partner,
}


class Controls:
    """Each id has a verb, a game and a state, then what was pressed: an action's code, or a panel."""

    def __init__(self, verb: Verb, game: int, *state: object) -> None:
        self._verb, self._game, self._state = verb, game, state

    def button(self, label: str, *word: object, **looks: Any) -> Item:
        return button(label, self._verb, self._game, *self._state, "-".join(map(str, word)), **looks)

    def turn(self, view: View, seat: int, names: Sequence[str], pressed: str | None) -> Rows:
        """The controls for a whole turn: the board's rows, or the panel that one of them opens."""
        options = choices(view, seat)
        if view.copying:
            return self.picker(options, names)
        panels = {panel: [c for c in options if isinstance(c, kind)] for panel, kind in _PANELS.items()}
        if pressed in panels:
            return [*self.picker(panels[pressed], names), [self.button(_("Back"), "back")]]
        allowed = {*map(encode, options), *(panel for panel, offered in panels.items() if offered)}

        def if_allowed(label: str, *word: str, **looks: Any) -> Item:
            return self.button(label, *word, disabled="-".join(word) not in allowed, **looks)

        return turn_buttons(view, if_allowed)

    def picker(self, options: Sequence[Choice], names: Sequence[str]) -> Rows:
        """The controls for choosing among tiles, finish bets, partners or rewards."""
        rows = [[self.button(action(c, names), encode(c)) for c in options if isinstance(c, Copy)]]
        for pile in Pile:
            bets = (c for c in options if isinstance(c, Bet) and c.pile is pile)
            rows.append([self.bet(c, bet_label(pile, c.camel), emoji=fmt.SQUARES[c.camel]) for c in bets])
        for side in Side:
            tiles = (c for c in options if isinstance(c, PlaceTile) and c.side is side)
            rows.append(
                self.menu(tile_prompt(side), side, {c: _("Space {space}", space=c.space) for c in tiles})
            )
        partners: dict[Choice, str] = {c: names[c.partner] for c in options if isinstance(c, Partner)}
        rows.append(self.menu(_("Partner with…"), "partner", partners))
        return [row for row in rows if row]

    def bet(self, choice: Bet, label: str, **looks: Any) -> Item:
        return self.button(label, encode(choice), **looks)

    def menu(self, prompt: str, name: str, labels: dict[Choice, str]) -> list[Item]:
        """A menu of choices, if there are any. Its `name` keeps its id apart from the others'."""
        options = [SelectOption(label=label, value=encode(choice)) for choice, label in labels.items()]
        return [menu(prompt, options, self._verb, self._game, *self._state, name)] if options else []


def chosen(view: View, seat: int, pressed: str | None) -> Choice | None:
    """The action that was pressed, if it was one."""
    try:
        return decode(pressed or "", view, seat)
    except KeyError:
        return None


def turn_buttons(view: View, make: Callable[..., Item]) -> Rows:
    """The tickets, then the other actions. `make` is like `button`, but takes no game."""
    tickets: list[Item] = []
    for camel in RACERS:
        ticket = view.top_ticket(camel)
        label = fmt.dotted(name_and_mark(camel), str(ticket.value) if ticket else pgettext("tickets", "gone"))
        # Never disabled, as a spectator may pick a colour whose tickets are gone.
        tickets.append(make(label, Verb.TICKET, camel, emoji=fmt.SQUARES[camel]))
    actions = [
        roll_button(make),
        make(_("Tile"), Verb.TILE_PANEL, emoji="📣"),
        make(_("Finish bet"), Verb.BET_PANEL, emoji="🃏"),
        *([make(_("Partner"), Verb.PARTNER_PANEL, emoji="🤝")] if view.has_partnerships else []),
    ]
    return [tickets, actions]


def roll_button(make: Callable[..., Item]) -> Item:
    return make(_("Roll · +1"), Verb.ROLL, style=ButtonStyle.primary, emoji="🎲")


def tile_prompt(side: Side) -> str:
    return _("Cheer: one space further, on…") if side is Side.CHEER else _("Boo: one space back, on…")


def bet_label(pile: Pile, camel: Camel) -> str:
    if pile is Pile.WINNER:
        return _("{camel} wins", camel=name_and_mark(camel))
    # Translators: a button for betting that this camel comes last.
    return _("{camel} last", camel=name_and_mark(camel))
