"""A leg's receipt: why everyone's coins changed."""

from collections.abc import Sequence

from bot.engine.table import Table
from bot.game.events import LegSettled, Payout, Rolled
from bot.game.state import Player
from cogs.messages import story, words
from cogs.messages.picture import board_picture
from cogs.names import fitted
from cogs.post import Post


def receipt(table: Table, leg: LegSettled, *, pictures: bool) -> Post:
    view = leg.board
    run = view.runs[-1]
    deciding_roll = Rolled((view.turn - 1) % len(view.players), run, view.tile_owners.get(run.landed))
    first, second = map(words.camel, view.ranking[:2])

    def text(names: Sequence[str]) -> str:
        return words.lines(
            f"### Leg {view.leg}: {first} 1st, {second} 2nd",
            story.tell(deciding_roll, names),
            *(_line(names[seat], view.players[seat], paid, names) for seat, paid in enumerate(leg.payouts)),
        )

    return Post(fitted(text, table.names), file=board_picture(view, table.names, run) if pictures else None)


def _line(name: str, player: Player, payout: Payout, names: Sequence[str]) -> str:
    items = [f"{ticket.camel.title()} ticket {words.signed(paid)}" for ticket, paid in payout.tickets]
    if payout.pyramid_tickets:
        items.append(words.rolls(payout.pyramid_tickets))
    if payout.copied and player.partner is not None:
        items.append(f"copied from {names[player.partner]} +{payout.copied}")
    if player.tile_coins:
        items.append(f"tile +{player.tile_coins} (paid earlier)")
    if payout.before + payout.total < 0:
        items.append("coins stop at 0")
    at_leg_start = payout.before - player.tile_coins
    return f"**{name}** 🪙 {at_leg_start} → **{payout.after}** · {', '.join(items) or 'nothing this leg'}"
