"""What is in the box."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum


class Camel(StrEnum):
    """The five racers, then the two crazy camels."""

    RED = "red"
    BLUE = "blue"
    GREEN = "green"
    YELLOW = "yellow"
    PURPLE = "purple"
    WHITE = "white"
    BLACK = "black"

    @property
    def crazy(self) -> bool:
        return self in CRAZY

    @property
    def die(self) -> "Die":
        """The die that shows numbers in this colour."""
        return Die.GREY if self.crazy else Die(self)


class Die(StrEnum):
    """One for each racer, and a grey one for both crazy camels."""

    RED = "red"
    BLUE = "blue"
    GREEN = "green"
    YELLOW = "yellow"
    PURPLE = "purple"
    GREY = "grey"


class Side(StrEnum):
    """The side of a spectator tile that faces up."""

    CHEER = "cheer"
    BOO = "boo"


class Pile(StrEnum):
    """Where a finish card is played."""

    WINNER = "winner"
    LOSER = "loser"


CAMELS = tuple(Camel)
RACERS, CRAZY = CAMELS[:5], CAMELS[5:]
SPACES = range(1, 17)
PIPS = (1, 2, 3)
ROLLS_PER_LEG = 5
TICKET_VALUES = (5, 3, 2, 2)
FINISH_PRIZES = (8, 5, 3, 2, 1)  # The last one repeats.
STARTING_COINS = 3
MIN_PLAYERS, MAX_PLAYERS = 3, 8
PARTNERSHIP_PLAYERS = 6

Stacks = Mapping[int, tuple[Camel, ...]]
"""The camels on each occupied space, bottom first. Over the line, spaces count on: 17 and up, 0 and down."""

Tiles = Mapping[int, Side]


@dataclass(frozen=True, slots=True)
class Ticket:
    """A leg ticket, with what it pays if its camel leads."""

    camel: Camel
    value: int


@dataclass(frozen=True, slots=True)
class Tile:
    """A spectator tile on the track."""

    space: int
    side: Side


@dataclass(frozen=True, slots=True)
class Card:
    """A finish card on a pile. `camel` is None for anyone who may not see it."""

    seat: int
    pile: Pile
    camel: Camel | None
    stacks: Stacks = field(default_factory=dict, compare=False)
    """Where the camels stood when it was played, which is all that the others have to guess it by."""
    pyramid: tuple[Die, ...] = field(default=tuple(Die), compare=False)


def ticket_pays(value: int, place: int) -> int:
    """What a leg ticket pays when its camel ends the leg in this place, counted from 0."""
    return value if place == 0 else 1 if place == 1 else -1
