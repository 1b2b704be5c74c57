"""A player's own view: the only message that shows a face-down colour before the end."""

from bot.engine.delivery.state import TableView
from bot.game.pieces import Camel, Pile, Side, Tile
from bot.game.scoring import payout
from bot.i18n import _, commas, signed
from bot.wording.pieces import camel_name
from cogs.table import partners
from cogs.transport.message import Message
from cogs.ui import fmt
from cogs.ui.names import escape, names_of


def hand(table: TableView, seat: int) -> Message:
    view = table.view(seat)
    player, now = view.players[seat], payout(view, seat)
    bets = [
        _bet(pile, card.camel, place)
        for pile in Pile
        for place, card in enumerate(view.pile(pile), 1)
        if card.camel
    ]
    tickets = [
        _(
            "{camel} {value} pays {coins}",
            camel=fmt.camel(ticket.camel),
            value=ticket.value,
            coins=signed(paid),
        )
        for ticket, paid in now.tickets
    ]
    if now.pyramid_tickets:
        tickets.append(f"🎲 {fmt.rolls(now.pyramid_tickets)}")
    cards = commas(map(camel_name, view.hand(seat)))
    text = fmt.lines(
        f"🪙 **{fmt.coins(player.coins)}**",
        _("🎟️ **If the leg ended now:** {payouts}", payouts=commas(tickets))
        if tickets
        else _("🎟️ You have no tickets in this leg."),
        _("🃏 **Secret finish bets:** {bets}", bets=commas(bets))
        if bets
        else _("🃏 You have made no finish bet."),
        _("✋ **Finish cards left:** {camels}", camels=cards)
        if cards
        else _("✋ You have no finish card left."),
        _tile(player.tile),
        None
        if player.partner is None
        else _("🤝 **Partner:** {name}", name=escape(names_of(table)[player.partner])),
    )
    switch = partners.always_best(table.id, on=not table.seats[seat].preferences.always_best)
    return Message(text, [[switch]] if view.has_partnerships else [])


def _bet(pile: Pile, camel: Camel, place: int) -> str:
    if pile is Pile.WINNER:
        return _("{camel} to win the race (card {place} on that pile)", camel=fmt.camel(camel), place=place)
    return _("{camel} to come last (card {place} on that pile)", camel=fmt.camel(camel), place=place)


def _tile(tile: Tile | None) -> str:
    if not tile:
        return _("📣 **Tile:** in your hand")
    if tile.side is Side.CHEER:
        return _("📣 **Tile:** cheering on {space}", space=tile.space)
    return _("📣 **Tile:** booing on {space}", space=tile.space)
