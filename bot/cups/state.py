"""All that there is to know about one cup. It is immutable, and stored whole as the cup's snapshot."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from bot.engine.limits import Pace
from bot.engine.obstacles import Obstacle
from bot.engine.refusals import Reason, Refused
from bot.engine.table.state import Place
from bot.runtime.retry import Retry


class Stage(StrEnum):
    """How far a cup has got. One that is `CALLED_OFF` has no champion."""

    SIGN_UP = "sign-up"
    ROUND = "round"
    BREAK = "break"
    FINISHED = "finished"
    CALLED_OFF = "called off"


class Stop(StrEnum):
    """Why a cup stopped before the end of its last round."""

    ASKED = "asked"
    EXPIRED = "expired"
    HELD_UP = "held up"
    TOO_FEW = "too few"
    VOID = "void"
    CHANNEL_GONE = "channel gone"


class EntryStatus(StrEnum):
    """Whether an entrant is seated in the next round, or why not."""

    IN = "in"
    LEFT = "left"
    DROPPED = "dropped"
    REMOVED = "removed"


@dataclass(frozen=True, slots=True)
class Entrant:
    """Someone who has joined a cup. A forgotten one keeps their results, with no `user` and no name."""

    user: int | None
    name: str
    language: str
    status: EntryStatus = EntryStatus.IN
    ousted: bool = False
    """They were removed by someone at their own table."""


@dataclass(frozen=True, slots=True)
class RoundScore:
    """What one round gave an entrant."""

    points: int
    coins: int


@dataclass(frozen=True, slots=True)
class Heat:
    """One table of one round. Its entrants are given by their numbers, in seat order once it is open."""

    entrants: tuple[int, ...]
    game: int | None = None
    scores: Mapping[int, RoundScore] | None = None
    """None until it is over. Only those who played get one, and in a void race nobody does."""

    @property
    def unseated(self) -> bool:
        return self.game is None and self.scores is None


Round = tuple[Heat, ...]


class News(StrEnum):
    """What an announcement is about."""

    STARTING_SOON = "starting soon"
    HELD_UP = "held up"
    DROPPED = "dropped"
    REMOVED = "removed"


@dataclass(frozen=True, slots=True)
class CupAnnouncement:
    """A message that is yet to be sent, apart from the cup's post."""

    news: News
    entrants: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Post:
    """The cup's one live message: the sign-up, then the standings, then the podium."""

    message: int | None = None
    occasion: str = ""
    """The `Cup.occasion` that it was posted for."""
    count: int = 0
    """How often it has been posted."""
    stale: tuple[int, ...] = ()
    """Its earlier messages that are yet to be deleted."""


@dataclass(frozen=True, slots=True)
class Note:
    """A thread's last word: a race's points, and what comes next, which is edited to stay true."""

    thread: int
    round: int = 0
    """Whose points it has told."""
    message: int | None = None
    """None if there is nothing to edit."""
    final: bool = False
    """It has told that the cup is over."""


@dataclass(frozen=True, slots=True)
class Plan:
    """What the organiser chose."""

    name: str
    rounds: int
    pace: Pace
    language: str
    starts: float | None
    """In Unix time. None: when the organiser presses Start."""


@dataclass(frozen=True, slots=True)
class Series:
    """What makes a cup weekly."""

    first: float
    """The first cup's start, in Unix time. The others start at the same local time."""
    timezone: str
    next_week: int = 1
    """How many weeks after the first the next cup starts."""
    called_off: int = 0
    """How many in a row were, just before this one."""
    passed_on: bool = False
    """The next cup has opened."""


@dataclass(frozen=True, slots=True)
class Cup:
    """One cup in one channel, from its sign-up to its podium."""

    id: int
    place: Place
    plan: Plan
    organiser: int | None
    announced_at: float
    """In Unix time."""
    command: int
    """The id of the command that announced it, or last week's highest. Its posts and threads have higher."""
    organiser_name: str = ""

    stage: Stage = Stage.SIGN_UP
    stop: Stop | None = None
    reminded: bool = False
    obstacle: Obstacle | None = None
    due: float | None = None
    """When the round, the break or the wait for a late start is up, on the engine's clock."""
    timed_from: float = 0.0
    """The round's `due` allows for every standstill before this."""
    halted: bool = False
    """No table can be played, so the round's time stands still."""
    entrants: Mapping[int, Entrant] = field(default_factory=dict)
    """By number, in the order of joining."""
    rounds: tuple[Round, ...] = ()
    threads: Mapping[int, int] = field(default_factory=dict)
    """Each table's thread. Every round uses the same ones."""

    post: Post = field(default_factory=Post)
    notes: Mapping[int, Note] = field(default_factory=dict)
    """By table."""
    retry: Retry | None = None
    announcements: tuple[CupAnnouncement, ...] = ()
    announcements_sent: int = 0
    """How many have gone. It names the next, so that Discord drops a repeat."""
    settled: bool = False
    """It is over, and has nothing left to say."""
    series: Series | None = None
    to_invite: bool = False
    """Its sign-up opened by itself, and its invitation is yet to be asked for."""

    @property
    def is_open(self) -> bool:
        return self.stage not in (Stage.FINISHED, Stage.CALLED_OFF)

    @property
    def occasion(self) -> str:
        """A name for the cup's present step. When it changes, the post moves to the foot of the channel."""
        return f"{self.stage} {len(self.rounds)} {self.reminded}"

    @property
    def heats(self) -> Round:
        """The tables of the round that is being played, or was played last."""
        return self.rounds[-1] if self.rounds else ()

    @property
    def rounds_to_come(self) -> int:
        return self.plan.rounds - len(self.rounds)

    @property
    def still_in(self) -> list[int]:
        return [number for number, entrant in self.entrants.items() if entrant.status is EntryStatus.IN]

    @property
    def ever_seated(self) -> set[int]:
        return {number for heats in self.rounds for heat in heats for number in heat.entrants}

    @property
    def users(self) -> frozenset[int]:
        """Everyone whose id the snapshot holds."""
        return frozenset(filter(None, (self.organiser, *(e.user for e in self.entrants.values()))))

    def number_of(self, user: int | None) -> int | None:
        return next((n for n, entrant in self.entrants.items() if user and entrant.user == user), None)

    def heat_of(self, user: int) -> int | None:
        number = self.number_of(user)
        return next((index for index, heat in enumerate(self.heats) if number in heat.entrants), None)

    def game_of(self, user: int) -> int | None:
        """The one that they were seated at in this round, until it is scored."""
        index = self.heat_of(user)
        return None if index is None or self.heats[index].scores is not None else self.heats[index].game

    def last_race_at(self, heat: int) -> int:
        """The number of the latest round in which this table opened, or 0."""
        opened = (n for n, heats in enumerate(self.rounds, 1) if heat < len(heats) and heats[heat].game)
        return max(opened, default=0)

    def is_racing(self, number: int) -> bool:
        return self.is_open and any(number in heat.entrants and heat.scores is None for heat in self.heats)

    def thread(self, heat: int) -> Place:
        return Place(self.place.server, self.threads[heat], parent=self.place.channel)

    def with_entrant(self, number: int, entrant: Entrant) -> "Cup":
        return replace(self, entrants={**self.entrants, number: entrant})

    def with_heat(self, index: int, heat: Heat) -> "Cup":
        heats = (*self.heats[:index], heat, *self.heats[index + 1 :])
        return replace(self, rounds=(*self.rounds[:-1], heats))

    def announcing(self, *announcements: CupAnnouncement) -> "Cup":
        return replace(self, announcements=(*self.announcements, *announcements))

    def require_open(self) -> None:
        if not self.is_open:
            raise Refused(Reason.CUP_OVER)

    def require_organiser(self, user: int, *, moderator: bool) -> None:
        if user != self.organiser and not moderator:
            raise Refused(Reason.NOT_ORGANISER)


CupChange = Callable[[Cup], Cup]
