"""The board's own buttons, for a position that is at no table."""

from collections.abc import Sequence
from typing import Any

from discord import SelectOption

from bot.game.legal import choices
from bot.game.moves import Bet, Choice, Copy, Partner, PlaceTile
from bot.game.pieces import Pile, Side
from bot.game.state import View
from bot.i18n import _
from bot.learning.codes import decode, encode
from bot.words.advice import action
from cogs.buttons import Item, Rows, Verb, button, menu
from cogs.messages import words
from cogs.messages.board import turn_buttons
from cogs.messages.panels import bet_label, tile_prompt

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
        """For a whole turn: the board's rows, or the panel that one of them opens."""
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
        """For tiles, finish bets, partners or rewards."""
        rows = [[self.button(action(c, names), encode(c)) for c in options if isinstance(c, Copy)]]
        for pile in Pile:
            bets = (c for c in options if isinstance(c, Bet) and c.pile is pile)
            rows.append(
                [self.button(bet_label(pile, c.camel), encode(c), emoji=words.SQUARES[c.camel]) for c in bets]
            )
        for side in Side:
            tiles = (c for c in options if isinstance(c, PlaceTile) and c.side is side)
            rows.append(
                self._menu(tile_prompt(side), side, {c: _("Space {space}", space=c.space) for c in tiles})
            )
        partners: dict[Choice, str] = {c: names[c.partner] for c in options if isinstance(c, Partner)}
        rows.append(self._menu(_("Partner with…"), "partner", partners))
        return [row for row in rows if row]

    def _menu(self, prompt: str, name: str, labels: dict[Choice, str]) -> list[Item]:
        """Its `name` only keeps its id apart from the others'. The code picked comes after it."""
        options = [SelectOption(label=label, value=encode(choice)) for choice, label in labels.items()]
        return [menu(prompt, options, self._verb, self._game, *self._state, name)] if options else []


def chosen(view: View, seat: int, pressed: str | None) -> Choice | None:
    """The action that was pressed, if it was one."""
    try:
        return decode(pressed or "", view, seat)
    except KeyError:
        return None
