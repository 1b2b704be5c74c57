"""Private panels for the turns that take a choice. Each offers only what is legal."""

from discord import ButtonStyle, SelectOption

from bot.engine.table.state import TableView
from bot.game import legal
from bot.game.pieces import FINISH_PRIZES, Camel, Pile, Side
from bot.game.state import View
from bot.i18n import _, commas, ngettext
from bot.words.pieces import backed_camel, name_and_mark
from cogs.buttons import Verb, button, menu
from cogs.messages import words
from cogs.messages.picture import finish_bets
from cogs.messages.refusals import Denied
from cogs.names import names_of
from cogs.seating import handle
from cogs.transport.message import Message


def tile(table: TableView, seat: int) -> Message:
    view = table.view(seat)
    spaces = legal.tile_spaces(view, seat)
    if not spaces:
        raise Denied(_("No space is free for your tile now. Take a ticket, bet or roll instead."))
    own = view.players[seat].tile
    options = [SelectOption(label=_("Space {space}", space=space), value=str(space)) for space in spaces]
    return Message(
        words.lines(
            words.sentences(
                _("**Move your tile from {space}.**", space=own.space) if own else _("**Place your tile.**"),
                _("You earn 1 coin whenever camels land on it in this leg."),
            ),
            "-# " + _("Cheered camels land on top of any others. Booed ones slide underneath."),
        ),
        [[menu(tile_prompt(side), options, Verb.TILE, table.id, view.moves_played, side)] for side in Side],
        for_turn=True,
    )


def tile_prompt(side: Side) -> str:
    return _("Cheer: one space further, on…") if side is Side.CHEER else _("Boo: one space back, on…")


def bet(table: TableView, seat: int) -> Message:
    view = table.view(seat)
    if not view.hand(seat):
        raise Denied(_("You have played all five of your finish cards."))
    prizes = _(
        "Right cards pay {prizes} in the order played; a wrong one costs 1.",
        prizes=commas(map(str, FINISH_PRIZES)),
    )
    turn = view.moves_played
    return Message(
        words.lines(
            _("**Which camel will win the whole race, or come last?**"), f"-# {prizes} {finish_bets(view)}"
        ),
        [
            [
                button(
                    bet_label(pile, camel),
                    Verb.BET_CHECK,
                    table.id,
                    turn,
                    pile,
                    camel,
                    emoji=words.SQUARES[camel],
                )
                for camel in view.hand(seat)
            ]
            for pile in Pile
        ],
        for_turn=True,
    )


def bet_label(pile: Pile, camel: Camel) -> str:
    if pile is Pile.WINNER:
        return _("{camel} wins", camel=name_and_mark(camel))
    # Translators: a button for betting that this camel comes last.
    return _("{camel} last", camel=name_and_mark(camel))


def bet_check(game: int, turn: int, pile: Pile, camel: Camel) -> Message:
    if pile is Pile.WINNER:
        question = _("Bet that **{camel} will win the race**?", camel=words.camel(camel))
    else:
        question = _("Bet that **{camel} will come last**?", camel=words.camel(camel))
    warning = _(
        "This uses your only {backed} card, for good. Others see the pile, but not the colour.",
        backed=backed_camel(camel),
    )
    buttons = [
        button(_("Confirm"), Verb.BET, game, turn, pile, camel, style=ButtonStyle.success),
        button(_("Back"), Verb.BET_PANEL, game, turn),
    ]
    return Message(words.lines(question, f"-# {warning}"), [buttons], for_turn=True)


def partner(table: TableView, seat: int) -> Message:
    view, names = table.view(seat), names_of(table)
    if view.players[seat].partner is not None:
        raise Denied(_("You already have a partner for this leg."))
    options = [
        SelectOption(label=names[other], value=handle(table, other), description=_holdings(view, other))
        for other in legal.free_partners(view, seat)
    ]
    if not options:
        raise Denied(_("Everyone else already has a partner for this leg."))
    return Message(
        _("**Pick a partner.** When the leg ends, you each copy what one of the other’s tickets pays."),
        [[menu(_("Partner with…"), options, Verb.PARTNER, table.id, view.moves_played)]],
        for_turn=True,
    )


def _holdings(view: View, seat: int) -> str:
    player = view.players[seat]
    rolls = (
        [ngettext("{count} roll", "{count} rolls", player.pyramid_tickets)] if player.pyramid_tickets else []
    )
    return commas(words.tickets(player) + rolls) or _("No tickets yet")
