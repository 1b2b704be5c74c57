"""A leg's receipt: why everyone's coins changed."""

from collections.abc import Sequence

from bot.crowd import Verdict
from bot.engine.delivery.state import TableView
from bot.engine.table.notices import Receipt
from bot.game.events import LegSettled
from bot.game.scoring import rewards
from bot.game.track import line_crossed
from bot.i18n import _, commas, signed
from bot.wording.pieces import backed_camel
from cogs.table import crowd, story
from cogs.transport.message import Message
from cogs.ui import fmt
from cogs.ui.names import NAME_WIDTHS, fitted, names_in, names_of
from cogs.ui.picture import board_picture, roll_animation


def receipt(table: TableView, notice: Receipt, verdict: Verdict, *, animated: bool = False) -> Message:
    leg, view = notice.leg, notice.leg.board
    first, second = map(fmt.camel, view.ranking[:2])

    def text(everyone: Sequence[str]) -> str:
        names, tipsters = everyone[: len(players)], everyone[len(players) :]
        return fmt.lines(
            "### " + _("Leg {leg}: {first} 1st, {second} 2nd", leg=view.leg, first=first, second=second),
            story.with_icon(table, notice.roll, NAME_WIDTHS[1]),
            *(payout_line(leg, seat, names) for seat in range(len(names))),
            None if line_crossed(view.stacks) else _new_richest(leg, names),
            crowd.on_receipt(verdict, tipsters),
        )

    players = names_of(table, view.moves_played)
    everyone = [*players, *names_in(crowd.right_in_leg(verdict), players)]
    picture = roll_animation(view, players) if animated else board_picture(view, players, view.runs[-1])
    return Message(fitted(text, everyone), file=picture)


def blank(leg: int) -> Message:
    """What holds the last receipt's place while the finale plays, and gives nothing away."""
    return Message("-# " + _("Leg {leg} is paid out in a moment.", leg=leg))


def payout_line(leg: LegSettled, seat: int, names: Sequence[str]) -> str:
    player, payout = leg.board.players[seat], leg.payouts[seat]
    items = [
        _("{backed} ticket {coins}", backed=backed_camel(ticket.camel), coins=signed(paid))
        for ticket, paid in payout.tickets
    ]
    if payout.pyramid_tickets:
        items.append(fmt.rolls(payout.pyramid_tickets))
    if player.partner is not None and payout.copied:
        items.append(_("copied from {name} +{coins}", name=names[player.partner], coins=payout.copied))
    elif player.partner is not None and not rewards(leg.board, seat):
        items.append(_("nothing to copy, as no ticket of {name}’s paid", name=names[player.partner]))
    if player.tile_coins:
        items.append(_("tile +{coins} (paid earlier)", coins=player.tile_coins))
    if payout.before + payout.total < 0:
        items.append(_("coins stop at 0"))
    why = commas(items) or _("nothing this leg")
    return f"**{names[seat]}** 🪙 {payout.after - leg.gains[seat]} → **{payout.after}** · {why}"


def _new_richest(leg: LegSettled, names: Sequence[str]) -> str | None:
    after = [paid.after for paid in leg.payouts]
    before = [coins - gain for coins, gain in zip(after, leg.gains, strict=True)]
    richest = _sole_richest(after)
    if richest is None or richest == _sole_richest(before):
        return None
    return _("👑 **{name}** now has the most coins.", name=names[richest])


def _sole_richest(coins: list[int]) -> int | None:
    return coins.index(max(coins)) if coins.count(max(coins)) == 1 else None
