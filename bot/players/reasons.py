"""What speaks for an action, as figures. `bot.wording.advice` puts them into words."""

from dataclasses import dataclass, field

from bot.game.pieces import Camel, Pile


@dataclass(frozen=True, slots=True)
class LegChances:
    """For a ticket: its camel's chances of the two places that pay."""

    camel: Camel
    value: int
    first: float
    second: float


@dataclass(frozen=True, slots=True)
class RaceChance:
    """For a finish card: the chance that it is right, and what it would then pay."""

    camel: Camel = field(repr=False)  # So that no log or traceback shows it.
    pile: Pile
    chance: float
    prize: float


@dataclass(frozen=True, slots=True)
class Landing:
    """For a tile: the chance that a camel lands on it in this leg."""

    chance: float


@dataclass(frozen=True, slots=True)
class PartnersTicket:
    """For a partnership: what the partner's best ticket pays on average."""

    worth: float


@dataclass(frozen=True, slots=True)
class SureCoin:
    """For a roll: its coin."""


@dataclass(frozen=True, slots=True)
class Reward:
    """For a copy: what the bank pays."""

    coins: int


Reason = LegChances | RaceChance | Landing | PartnersTicket | SureCoin | Reward
