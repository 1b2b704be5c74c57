"""All that there is to know about one table. It is immutable, and stored whole as the game's snapshot."""

from dataclasses import dataclass, field, replace
from enum import IntEnum, StrEnum
from typing import Annotated, Literal

from pydantic import Field

from bot.engine.errors import Refused, Stale
from bot.engine.limits import TIMINGS, Pace, Timing
from bot.game.events import LegSettled, Partnered, Reveal, Turn
from bot.game.pieces import Stacks
from bot.game.state import Game, View, seen_by
from bot.players.levels import Level
from bot.storage.games import Played


class Phase(StrEnum):
    LOBBY = "lobby"
    RACING = "racing"
    FINISHED = "finished"
    ENDED = "ended"


class Pause(StrEnum):
    BREAK = "break"
    IDLE = "idle"
    DESERTED = "deserted"


class Ending(StrEnum):
    ASKED = "asked"
    EMPTY = "empty"
    EXPIRED = "expired"
    REPLACED = "replaced"
    CHANNEL_GONE = "channel gone"


class Presence(StrEnum):
    HERE = "here"
    AWAY = "away"
    LEFT = "left"


class Stake(StrEnum):
    """Whether a seat's result counts for its owner."""

    IN = "in"
    UNASKED = "unasked"
    """Seated by someone else's rematch, and in only if they make their first move themselves."""
    OUT = "out"


class Redraw(IntEnum):
    """How far the board in the channel is behind the table."""

    NONE = 0
    EDIT = 1
    POST = 2


@dataclass(frozen=True, slots=True)
class Options:
    pace: Pace = Pace.LIVE
    odds: bool | None = None
    """None: on when only one person plays."""


@dataclass(frozen=True, slots=True)
class Seat:
    """A person's has a `user` and a computer's a `level`. That of someone forgotten has neither."""

    name: str
    user: int | None = None
    level: Level | None = None
    presence: Presence = Presence.HERE
    kicked: bool = False
    misses: int = 0
    novice: bool = False
    always_best: bool = False
    stake: Stake = Stake.IN
    tickets: int = 0
    tickets_paid: int = 0

    @property
    def attended(self) -> bool:
        """Its owner makes its moves."""
        return self.user is not None and self.presence is Presence.HERE and not self.kicked


@dataclass(frozen=True, slots=True)
class Entry:
    """A turn in the board's log."""

    turn: Annotated[Turn, Field(discriminator="kind")]
    leg: int
    stand_in: bool


@dataclass(frozen=True, slots=True)
class CopyPrompt:
    seat: int
    kind: Literal["copy"] = "copy"


@dataclass(frozen=True, slots=True)
class Knock:
    """A latecomer asks the host for a computer's seat."""

    user: int
    kind: Literal["knock"] = "knock"


Notice = Annotated[LegSettled | Partnered | CopyPrompt | Knock, Field(discriminator="kind")]


@dataclass(frozen=True, slots=True)
class Trouble:
    """The board could not be posted."""

    cause: str
    since: float
    failures: int
    retry_at: float | None
    """None when trying again is no use until something changes."""


@dataclass(frozen=True, slots=True)
class Table:
    id: int
    server: int
    channel: int
    options: Options
    seats: tuple[Seat, ...]
    host: int | None
    since: float
    """When the phase or the pause began."""
    active_at: float
    """When a player last acted."""

    phase: Phase = Phase.LOBBY
    paused: Pause | None = None
    ending: Ending | None = None
    end_votes: tuple[int, ...] = ()
    latecomers: tuple[Seat, ...] = ()

    start: Stacks | None = None
    game: Game | None = None
    odds: bool = False
    log: tuple[Entry, ...] = ()
    reveals: tuple[Reveal, ...] = ()
    luck: tuple[float, ...] = ()
    recap_tries: int = 0
    """How many more times the recap may be attempted; 0 once it is posted."""

    deadline: float | None = None
    """Set only once the board that announces it is posted."""
    reminded: bool = False

    board: int | None = None
    redraw: Redraw = Redraw.POST
    notices: tuple[Notice, ...] = ()
    """Saved, and yet to be told."""
    trouble: Trouble | None = None
    deletions: int = 0

    unsaved: Annotated[tuple[Played, ...], Field(exclude=True)] = field(default=(), repr=False)
    """Moves on their way to the database, with this snapshot."""

    @property
    def is_open(self) -> bool:
        return self.phase in (Phase.LOBBY, Phase.RACING)

    @property
    def running(self) -> bool:
        return self.phase is Phase.RACING and not self.paused

    @property
    def shut_out(self) -> bool:
        return self.trouble is not None and self.trouble.retry_at is None

    @property
    def halted_since(self) -> float | None:
        """Since when it has stood still, if it does: paused, or shut out of its channel."""
        if self.trouble and self.shut_out:
            return max(self.trouble.since, self.since)
        return self.since if self.paused else None

    @property
    def unshown(self) -> bool:
        return bool(self.redraw or self.notices)

    @property
    def timing(self) -> Timing:
        return TIMINGS[self.options.pace]

    @property
    def names(self) -> tuple[str, ...]:
        """Players who share a name are told apart by their seat numbers."""
        folded = [seat.name.casefold() for seat in self.seats]
        return tuple(
            f"{seat.name} #{number}" if folded.count(seat.name.casefold()) > 1 else seat.name
            for number, seat in enumerate(self.seats, 1)
        )

    @property
    def users(self) -> frozenset[int]:
        return frozenset(seat.user for seat in self.seats + self.latecomers if seat.user is not None)

    @property
    def awaited(self) -> tuple[int, ...]:
        """The seats of the people whom the race is waiting for."""
        seats = self.game.awaited if self.game and self.running else ()
        return tuple(seat for seat in seats if self.seats[seat].attended)

    @property
    def rivals(self) -> list[int]:
        """The seats of the people whose results count, wherever they are now, and even if forgotten."""
        return [n for n, seat in enumerate(self.seats) if seat.stake is Stake.IN and not seat.level]

    @property
    def contenders(self) -> dict[int, int]:
        """The same by person, less the forgotten."""
        return {user: seat for seat in self.rivals if (user := self.seats[seat].user)}

    @property
    def rated(self) -> bool:
        return len(self.rivals) >= 2

    def view(self, seat: int | None = None) -> View:
        assert self.game
        return seen_by(self.game, seat)

    def seat_of(self, user: int) -> int | None:
        return next((number for number, seat in enumerate(self.seats) if seat.user == user), None)

    def removable_by(self, user: int) -> list[int]:
        """Mid-race a computer can't be removed, as a race keeps all of its seats."""
        return [
            number
            for number, seat in enumerate(self.seats)
            if seat.user != user and not seat.kicked and (seat.user or not self.game)
        ]

    def with_seat(self, number: int, seat: Seat) -> "Table":
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    def require_open(self) -> None:
        if not self.is_open:
            raise Stale("That game has ended. `/camel new` opens another.")

    def require_access(self) -> None:
        if self.trouble and self.shut_out:
            raise Refused(f"The game is paused because {self.trouble.cause}.")

    def require_race(self) -> Game:
        self.require_open()
        if not self.game:
            raise Refused("The race hasn't started yet: the host starts it from the lobby.")
        return self.game

    def require_seat(self, user: int) -> int:
        self.require_open()
        number = self.seat_of(user)
        if number is None:
            raise Refused("You aren't playing in this game. `/camel join` asks for a seat.")
        if self.seats[number].kicked:
            raise Refused("You were removed from this game, and a stand-in plays your seat.")
        return number

    def require_host(self, user: int, to: str, *, moderator: bool = False) -> None:
        self.require_open()
        if user != self.host and not moderator:
            raise Refused(f"Only the host can {to}.")
