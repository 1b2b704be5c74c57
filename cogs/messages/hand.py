"""A player's own view: the only message that shows a face-down colour before the end."""

from bot.engine.table import Table
from bot.game.pieces import Pile
from bot.game.scoring import payout
from cogs.messages import partners, story, words
from cogs.names import escape
from cogs.post import Post


def hand(table: Table, seat: int) -> Post:
    view = table.view(seat)
    player, now = view.players[seat], payout(view, seat)
    bets = [
        f"{words.camel(card.camel)} to {words.PILES[pile]} (card {place} on that pile)"
        for pile in Pile
        for place, card in enumerate(view.pile(pile), 1)
        if card.camel
    ]
    tickets = [f"{words.camel(t.camel)} {t.value} pays {words.signed(paid)}" for t, paid in now.tickets]
    if now.pyramid_tickets:
        tickets.append(f"🎲 {words.rolls(now.pyramid_tickets)}")
    tile = f"{story.SIDES[player.tile.side]} on {player.tile.space}" if player.tile else "in your hand"
    text = words.lines(
        f"🪙 **{words.count(player.coins, 'coin')}**",
        f"🎟️ **If the leg ended now:** {', '.join(tickets) or 'you have no tickets to be paid'}",
        f"🃏 **Secret finish bets:** {', '.join(bets) or 'none yet'}",
        f"✋ **Finish cards left:** {', '.join(camel.title() for camel in view.hand(seat)) or 'none'}",
        f"📣 **Tile:** {tile}",
        None if player.partner is None else f"🤝 **Partner:** {escape(table.names[player.partner])}",
    )
    switch = partners.always_best(table.id, on=not table.seats[seat].always_best)
    return Post(text, [[switch]] if view.has_partnerships else [])
