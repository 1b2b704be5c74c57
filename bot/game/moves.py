"""What a player can do. Chance is an input: a roll carries its outcome."""

from dataclasses import dataclass, field

from bot.game.pieces import Camel, Pile, Side


@dataclass(frozen=True, slots=True)
class TakeTicket:
    """Take a racer's top leg ticket."""

    seat: int
    camel: Camel


@dataclass(frozen=True, slots=True)
class PlaceTile:
    """Place the seat's spectator tile, or move it."""

    seat: int
    space: int
    side: Side


@dataclass(frozen=True, slots=True)
class Shake:
    """The decision to roll, before a die has left the pyramid."""

    seat: int


@dataclass(frozen=True, slots=True)
class Roll:
    """Take a pyramid ticket, with what the die showed."""

    seat: int
    die: Camel
    """The colour of the number shown."""
    pips: int


@dataclass(frozen=True, slots=True)
class Bet:
    """Put a finish card face down on a pile."""

    seat: int
    pile: Pile
    camel: Camel = field(repr=False)  # So that no log or traceback shows it.


@dataclass(frozen=True, slots=True)
class Partner:
    """Pick a partner for this leg."""

    seat: int
    partner: int


@dataclass(frozen=True, slots=True)
class Copy:
    """Choose a reward from the partner's tickets when the leg ends."""

    seat: int
    reward: int
    """What one of the partner's tickets pays, or 0 to decline."""


Choice = TakeTicket | PlaceTile | Shake | Bet | Partner | Copy
Move = TakeTicket | PlaceTile | Roll | Bet | Partner | Copy


def as_choice(move: Move) -> Choice:
    """What the player decided, without what the die then showed."""
    return Shake(move.seat) if isinstance(move, Roll) else move
