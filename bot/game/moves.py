"""What a player can do. Chance is an input: a roll carries its outcome."""

from dataclasses import dataclass, field

from bot.game.pieces import Camel, Pile, Side


@dataclass(frozen=True, slots=True)
class TakeTicket:
    seat: int
    camel: Camel


@dataclass(frozen=True, slots=True)
class PlaceTile:
    seat: int
    space: int
    side: Side


@dataclass(frozen=True, slots=True)
class Shake:
    """The decision to roll, before a die has left the pyramid."""

    seat: int


@dataclass(frozen=True, slots=True)
class Roll:
    seat: int
    die: Camel
    """The colour of the number shown."""
    pips: int


@dataclass(frozen=True, slots=True)
class Bet:
    seat: int
    pile: Pile
    camel: Camel = field(repr=False)  # So that no log or traceback shows it.


@dataclass(frozen=True, slots=True)
class Partner:
    seat: int
    partner: int


@dataclass(frozen=True, slots=True)
class Copy:
    seat: int
    reward: int
    """What one of the partner's tickets pays, or 0 to decline."""


Choice = TakeTicket | PlaceTile | Shake | Bet | Partner | Copy
Move = TakeTicket | PlaceTile | Roll | Bet | Partner | Copy
