"""The lines of a table's log. All of them are public."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Literal

from pydantic import Field

from bot.engine.limits import Pace
from bot.game.events import Turn
from bot.game.pieces import Camel
from bot.game.state import Game


@dataclass(frozen=True, slots=True)
class TurnLine:
    """A turn that was taken."""

    turn: Annotated[Turn, Field(discriminator="kind")]
    move: int
    """Its number in the game, from 1."""
    leg: int
    stand_in: bool
    new_leader: Camel | None = None
    kind: Literal["turn"] = "turn"

    @classmethod
    def of(cls, turn: Turn, before: Game, after: Game, *, stand_in: bool) -> "TurnLine":
        leader = after.ranking[0]
        new_leader = None if leader is before.ranking[0] else leader
        return cls(turn, after.moves_played, before.leg, stand_in, new_leader)


class SeatEvent(StrEnum):
    """What can happen to a person at a table."""

    LEFT = "left"
    RETURNED = "returned"
    REMOVED = "removed"
    TOOK_OVER = "took over"
    BECAME_HOST = "became host"


@dataclass(frozen=True, slots=True)
class SeatLine:
    """Something that happened to a person. It holds the name, as they may have no seat any more."""

    event: SeatEvent
    user: int
    name: str
    after_move: int | None = None
    """How many moves had been made. None in the lobby."""
    kind: Literal["seat"] = "seat"


@dataclass(frozen=True, slots=True)
class PaceLine:
    """The host changed the pace."""

    pace: Pace
    kind: Literal["pace"] = "pace"


LogLine = Annotated[TurnLine | SeatLine | PaceLine, Field(discriminator="kind")]
