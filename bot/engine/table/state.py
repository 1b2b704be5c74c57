"""All that there is to know about one table, apart from its messages. It is immutable."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Annotated, Self

from pydantic import Field

from bot.engine.limits import COPY_TIME, OTHER_LOG_LINES, TIMINGS, WORDS_CLOCK, Pace, Timing
from bot.engine.obstacles import Failures
from bot.engine.refusals import Reason, Refused
from bot.engine.table.log import LogLine, SeatLine, TurnLine
from bot.engine.table.notices import Alert, Notice
from bot.engine.table.seat import Presence, Seat
from bot.game.events import Reveal
from bot.game.pieces import MAX_PLAYERS, Stacks
from bot.game.state import Game, View, seen_by
from bot.i18n import ENGLISH
from bot.storage.games import Played


class Phase(StrEnum):
    """How far a table has got. A game that is `ENDED` stopped before the finish."""

    LOBBY = "lobby"
    RACING = "racing"
    FINISHED = "finished"
    ENDED = "ended"


class Pause(StrEnum):
    """Why a race is paused."""

    BREAK = "break"
    IDLE = "idle"
    DESERTED = "deserted"


class Ending(StrEnum):
    """Why a game stopped before the finish."""

    ASKED = "asked"
    VOTED = "voted"
    EMPTY = "empty"
    EXPIRED = "expired"
    BLOCKED = "blocked"
    REPLACED = "replaced"
    CHANNEL_GONE = "channel gone"


@dataclass(frozen=True, slots=True)
class Options:
    """What is chosen when a table is opened."""

    pace: Pace = Pace.LIVE
    odds: bool | None = None
    """None: on when only one person plays."""
    language: str = ENGLISH
    hosted: bool = True
    """False for a table that runs by itself: it has no host, vote or rematch, and never pauses."""


@dataclass(frozen=True, slots=True)
class Place:
    """A channel or thread."""

    server: int
    channel: int
    parent: int | None = None
    """The channel that the thread was made in, if it was made for the game."""
    starter: Annotated[int | None, Field(alias="invitation")] = None
    """The message there that the thread starts from."""


@dataclass(frozen=True, slots=True)
class Race:
    """The game itself, face-down cards and all."""

    start: Stacks
    game: Game
    odds: bool
    leg_began: int = 0
    """How many moves came before this leg."""
    last_paid: tuple[int, ...] = ()
    """What each seat gained in the last leg."""


@dataclass(frozen=True, slots=True)
class RaceResult:
    """What is known once the race is over."""

    reveals: tuple[Reveal, ...]
    ratings: Mapping[int, tuple[int, int]] = field(default_factory=dict)
    """Each rated seat's points, before and after."""
    luck: tuple[float, ...] = ()
    recap_tries: int = 3
    """How many more times the luck may be worked out; 0 once it has been."""
    shared: tuple[str, ...] = ()
    """The pictures of the race that someone has shared with the channel."""


@dataclass(frozen=True, slots=True)
class Timers:
    """What a table's deadlines are counted from, on the engine's clock."""

    since: float
    """When the phase or the pause began."""
    active_at: float
    """When a player last acted."""
    host_active_at: float = 0.0
    turn_serial: Annotated[int, Field(alias="wait")] = 0
    """Goes up whenever the table starts to wait for something else, such as the next turn."""
    deadline: float | None = None
    """Set only once the board and the call that announce it are delivered."""
    reminded: bool = False
    host_reminded: bool = False

    @property
    def turn(self) -> tuple[int, bool]:
        """What a call is for. It goes up with each wait, and with its reminder."""
        return self.turn_serial, self.reminded


@dataclass(frozen=True, slots=True)
class Table:
    """One game in one channel, from its lobby to its recap."""

    id: int
    place: Place
    options: Options
    seats: tuple[Seat, ...]
    host: int | None
    timers: Timers

    phase: Phase = Phase.LOBBY
    paused: Pause | None = None
    ending: Ending | None = None
    out_of_time: bool = False
    """Stand-ins finish the race, and nobody gets their seat back."""
    end_votes: tuple[int, ...] = ()
    latecomers: tuple[Seat, ...] = ()
    barred: tuple[int, ...] = ()
    """Those who were removed from the lobby."""
    log: tuple[LogLine, ...] = ()

    race: Race | None = None
    result: RaceResult | None = None
    notices: Mapping[int, Notice] = field(default_factory=dict)
    """Those that still hold, in order, each under a number that is never used again."""
    notices_queued: int = 0
    failures: Failures | None = None
    """While the bot can't post in its channel, no clock runs."""

    unsaved: Annotated[tuple[Played, ...], Field(exclude=True)] = field(default=(), repr=False)
    """Moves to be saved with this snapshot."""

    @property
    def game(self) -> Game | None:
        return self.race.game if self.race else None

    @property
    def is_open(self) -> bool:
        return self.phase in (Phase.LOBBY, Phase.RACING)

    @property
    def running(self) -> bool:
        return self.phase is Phase.RACING and not self.paused

    @property
    def blocked(self) -> bool:
        """Whether the bot is kept from posting in its channel."""
        return self.failures is not None and self.failures.obstacle.lasting

    @property
    def halted_since(self) -> float | None:
        """Since when it has been paused or blocked, if it is."""
        if self.failures and self.blocked:
            return max(self.failures.since, self.timers.since)
        return self.timers.since if self.paused else None

    @property
    def appearance(self) -> object:
        """All that its board shows."""
        seats = [(seat.name, seat.user, seat.level, seat.presence, seat.misses) for seat in self.seats]
        state = self.phase, self.paused, self.out_of_time, self.options, self.host, self.end_votes
        return self.game, seats, state, self.log, self.latecomers, self.timers.deadline, self.timers.reminded

    @property
    def timing(self) -> Timing:
        return TIMINGS[self.options.pace]

    @property
    def odds(self) -> bool:
        """Whether odds and hints are on, or would be if the race started now."""
        if self.race:
            return self.race.odds
        return self.solo if self.options.odds is None else self.options.odds

    @property
    def solo(self) -> bool:
        """Whether only one person has a seat, so that nobody waits for them."""
        people = sum(
            seat.user is not None and seat.presence in (Presence.HERE, Presence.AWAY) for seat in self.seats
        )
        return people == 1 and self.options.hosted

    @property
    def deserted(self) -> bool:
        return not any(seat.playing for seat in self.seats)

    @property
    def abandoned(self) -> bool:
        """Whether nobody is playing and nothing else will finish it, so that anyone may end or replace it."""
        return self.deserted and self.options.hosted

    @property
    def awaited(self) -> tuple[int, ...]:
        """The seats of the people whom the race is waiting for."""
        seats = self.game.awaited if self.game and self.running and not self.out_of_time else ()
        return tuple(seat for seat in seats if self.seats[seat].playing)

    @property
    def called(self) -> tuple[int, ...]:
        """The awaited who are pinged. Someone alone needs it only if they don't follow the picture."""
        return tuple(seat for seat in self.awaited if self.seats[seat].preferences.words or not self.solo)

    @property
    def turn_time(self) -> float | None:
        """The whole of the time that those who are called get, if it is limited."""
        seats = [self.seats[seat] for seat in self.called]
        if not seats or not self.game or self.solo:
            return None
        turn = self.timing.first_game_turn if seats[0].novice else self.timing.turn
        allowed = COPY_TIME if self.game.copying else turn
        return allowed and allowed * (WORDS_CLOCK if any(seat.preferences.words for seat in seats) else 1)

    @property
    def counted(self) -> list[int]:
        """The seats of the people for whom the game counts, even if they have been forgotten."""
        return [number for number, seat in enumerate(self.seats) if seat.counts]

    @property
    def rated(self) -> bool:
        return len(self.counted) >= 2 and not self.odds

    @property
    def turns(self) -> list[TurnLine]:
        return [line for line in self.log if isinstance(line, TurnLine)]

    @property
    def users(self) -> frozenset[int]:
        """Everyone whose id the snapshot holds."""
        alerted = [p for n in self.notices.values() if isinstance(n, Alert) for p in n.people]
        seated = (seat.user for seat in (*self.seats, *self.latecomers, *alerted) if seat.user is not None)
        logged = (line.user for line in self.log if isinstance(line, SeatLine))
        return frozenset((*seated, *logged, *self.barred))

    def view(self, seat: int | None = None) -> View:
        assert self.game
        return seen_by(self.game, seat)

    def seat_of(self, user: int) -> int | None:
        return next((number for number, seat in enumerate(self.seats) if seat.user == user), None)

    def with_seat(self, number: int, seat: Seat) -> "Table":
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    def with_log_line(self, line: LogLine) -> "Table":
        """Add a line to the log, which keeps the last round of turns and the latest other lines."""
        alike = [n for n, old in enumerate(self.log) if (old.kind == "turn") == (line.kind == "turn")]
        dropped = alike[: 1 - (MAX_PLAYERS if line.kind == "turn" else OTHER_LOG_LINES)]
        return replace(self, log=(*(old for n, old in enumerate(self.log) if n not in dropped), line))

    def with_notice(self, notice: Notice) -> "Table":
        number = self.notices_queued + 1
        return replace(self, notices={**self.notices, number: notice}, notices_queued=number)

    def without_notices(self, unwanted: Callable[[int, Notice], bool]) -> Self:
        """Drop the notices for which `unwanted`, given each one's number too, is true."""
        kept = {number: notice for number, notice in self.notices.items() if not unwanted(number, notice)}
        return self if len(kept) == len(self.notices) else replace(self, notices=kept)

    def require_open(self) -> None:
        if not self.is_open:
            raise Refused(Reason.GAME_OVER)

    def require_access(self) -> None:
        if self.failures and self.blocked:
            raise Refused(Reason.BLOCKED, obstacle=self.failures.obstacle)

    def require_time_left(self) -> None:
        if self.out_of_time:
            raise Refused(Reason.OUT_OF_TIME)

    def require_race(self) -> Race:
        self.require_open()
        if not self.race:
            raise Refused(Reason.NOT_STARTED)
        return self.race

    def require_not_removed(self, user: int) -> None:
        number = self.seat_of(user)
        if user in self.barred or (number is not None and self.seats[number].presence is Presence.REMOVED):
            raise Refused(Reason.REMOVED)

    def require_seat(self, user: int) -> int:
        self.require_open()
        self.require_not_removed(user)
        number = self.seat_of(user)
        if number is None:
            raise Refused(Reason.NOT_SEATED)
        return number

    def require_hosted(self, otherwise: Reason) -> None:
        """Refuse what players may do at their own table, but not at one that runs by itself."""
        if not self.options.hosted:
            raise Refused(otherwise)

    def require_host(self, user: int, *, moderator: bool | None = None) -> None:
        """Refuse all but the host. Where a moderator may act too, `moderator` says whether this is one."""
        self.require_open()
        if user == self.host or (moderator and (self.options.hosted or self.seat_of(user) is None)):
            return
        self.require_hosted(Reason.NO_HOST)
        raise Refused(Reason.NOT_HOST if moderator is None else Reason.NOT_HOST_OR_MODERATOR)


Change = Callable[[Table], Table]
