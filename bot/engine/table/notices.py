"""What a table has to tell people, apart from its board."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Literal

from pydantic import Field

from bot.engine.table.log import TurnLine
from bot.engine.table.seat import Seat
from bot.game.events import LegSettled, Partnered


@dataclass(frozen=True, slots=True)
class Receipt:
    """A leg's payouts, and the roll that ended it."""

    leg: LegSettled
    roll: TurnLine
    kind: Literal["receipt"] = "receipt"


@dataclass(frozen=True, slots=True)
class RewardPrompt:
    """A partner has a reward to choose."""

    seat: int
    kind: Literal["reward"] = "reward"


@dataclass(frozen=True, slots=True)
class SeatRequest:
    """A latecomer asks the host for a computer's seat."""

    user: int
    move: int = 0
    """How many moves had been made by then."""
    ping: bool = True
    kind: Literal["request"] = "request"


class Subject(StrEnum):
    """What an alert is about."""

    NEW_HOST = "new host"
    ADMITTED = "admitted"
    TURNED_DOWN = "turned down"
    REMOVED = "removed"
    REMATCH = "rematch"
    READY = "ready"
    STARTED = "started"
    AWAY = "away"
    FINISHED = "finished"


@dataclass(frozen=True, slots=True)
class Alert:
    """A line for the people whom a change concerns."""

    subject: Subject
    people: tuple[Seat, ...]
    kind: Literal["alert"] = "alert"


@dataclass(frozen=True, slots=True)
class GameOver:
    """How the game ended, for its thread's starter message."""

    kind: Literal["game over"] = "game over"


Notice = Annotated[
    Receipt | Partnered | RewardPrompt | SeatRequest | Alert | GameOver, Field(discriminator="kind")
]


def stands(notice: Notice) -> bool:
    """Whether its message stays for as long as it holds. Any other goes with the next person's move."""
    return isinstance(notice, SeatRequest) or (isinstance(notice, Alert) and notice.subject is Subject.AWAY)
