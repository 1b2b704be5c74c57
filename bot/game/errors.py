"""Each error is named for the rule broken, and holds the facts that `bot.wording.rules` puts into words."""

from dataclasses import dataclass, field

from bot.game.pieces import Camel, Die


@dataclass
class IllegalMove(ValueError):
    """A move that the rules forbid."""

    def __str__(self) -> str:
        return repr(self)


class RaceOver(IllegalMove):
    """Nobody moves once the race has been paid out."""


@dataclass
class OutOfTurn(IllegalMove):
    """Only the seat on turn may move."""

    seat: int
    turn: int


class RewardsFirst(IllegalMove):
    """The next leg waits until the partners have copied their rewards."""


class NotARacer(IllegalMove):
    """Crazy camels have no tickets and no finish cards."""


@dataclass
class NoTicketLeft(IllegalMove):
    """A racer has four tickets in each leg."""

    camel: Camel


@dataclass
class CardAlreadyPlayed(IllegalMove):
    """Each finish card is played once."""

    camel: Camel = field(repr=False)  # So that no log or traceback shows it.


@dataclass
class TileNotAllowed(IllegalMove):
    """A tile on a space that can't take one."""

    space: int


class TileOffTrack(TileNotAllowed):
    """The track has no such space."""


class TileOnFirstSpace(TileNotAllowed):
    """Space 1 never takes a tile."""


class TileOnCamel(TileNotAllowed):
    """A camel stands on the space."""


class TileOnTile(TileNotAllowed):
    """Another player's tile lies on the space."""


@dataclass
class TileNextToTile(TileNotAllowed):
    """Another player's tile lies beside the space."""

    neighbour: int


class TileNotMoved(TileNotAllowed):
    """A tile may not be flipped where it lies."""


@dataclass
class ImpossiblePips(IllegalMove):
    """A die shows 1, 2 or 3."""

    pips: int


@dataclass
class DieAlreadyOut(IllegalMove):
    """Each die is rolled once in a leg."""

    die: Die


class NoPartnerships(IllegalMove):
    """The table has too few players for partnerships."""


class NoSuchPartner(IllegalMove):
    """A partner must be another seat."""


class SecondPartner(IllegalMove):
    """The player who picks already has a partner."""


class PartnerTaken(IllegalMove):
    """The player who is picked already has a partner."""


class NothingToCopy(IllegalMove):
    """The seat has no reward to choose now."""


@dataclass
class NoSuchReward(IllegalMove):
    """None of the partner's tickets pays this amount."""

    reward: int
    offered: tuple[int, ...]


class ImpossiblePosition(ValueError):
    """A position typed by hand that no game can have. Only records and the `camelup` command meet one."""
