"""What a move brought about. Every event is public: none holds a face-down colour.

`kind` tells events apart in stored snapshots.
"""

from dataclasses import dataclass
from typing import Literal

from bot.game.pieces import Camel, Pile, Ticket, Tile
from bot.game.state import View
from bot.game.track import Run


@dataclass(frozen=True, slots=True)
class TicketTaken:
    """A seat took a leg ticket."""

    seat: int
    ticket: Ticket
    kind: Literal["ticket"] = "ticket"


@dataclass(frozen=True, slots=True)
class TilePlaced:
    """A seat placed or moved its tile."""

    seat: int
    tile: Tile
    lifted_from: int | None
    kind: Literal["tile"] = "tile"


@dataclass(frozen=True, slots=True)
class Rolled:
    """A seat rolled, and a unit moved."""

    seat: int
    run: Run
    tile_owner: int | None
    """The seat that was paid a coin because the unit landed on its tile."""
    kind: Literal["roll"] = "roll"


@dataclass(frozen=True, slots=True)
class BetPlaced:
    """A seat played a finish card."""

    seat: int
    pile: Pile
    kind: Literal["bet"] = "bet"


@dataclass(frozen=True, slots=True)
class Partnered:
    """A seat picked a partner."""

    seat: int
    partner: int
    kind: Literal["partner"] = "partner"


@dataclass(frozen=True, slots=True)
class Payout:
    """One player's line on a leg's receipt."""

    tickets: tuple[tuple[Ticket, int], ...]
    """Each leg ticket with what it paid."""
    pyramid_tickets: int
    copied: int
    before: int

    @property
    def total(self) -> int:
        return sum(paid for _, paid in self.tickets) + self.pyramid_tickets + self.copied

    @property
    def after(self) -> int:
        return max(0, self.before + self.total)


@dataclass(frozen=True, slots=True)
class LegSettled:
    """A leg was paid out."""

    board: View
    """The game after the deciding roll, before anything was paid or put back."""
    payouts: tuple[Payout, ...]
    kind: Literal["leg"] = "leg"

    @property
    def gains(self) -> tuple[int, ...]:
        """What each seat gained in the whole leg, with the coins that its tile earned on the way."""
        pairs = zip(self.payouts, self.board.players, strict=True)
        return tuple(payout.after - payout.before + player.tile_coins for payout, player in pairs)


@dataclass(frozen=True, slots=True)
class Reveal:
    """One finish card, turned over."""

    seat: int
    pile: Pile
    camel: Camel
    prize: int
    """What the card is worth: −1 if it is wrong."""
    paid: int
    """The same, except that a player with no coins loses none."""


@dataclass(frozen=True, slots=True)
class RaceFinished:
    """The finish cards were turned over and paid."""

    reveals: tuple[Reveal, ...]
    """The winner pile, then the loser pile."""
    kind: Literal["finish"] = "finish"


Turn = TicketTaken | TilePlaced | Rolled | BetPlaced | Partnered
Event = Turn | LegSettled | RaceFinished
