"""People, and the seats that they and the computers play."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from bot.i18n import ENGLISH
from bot.players.levels import Level
from bot.storage.people import Preferences


@dataclass(frozen=True, slots=True)
class Person:
    """Someone who is using the bot, as they are now."""

    user: int
    name: str
    language: str = ENGLISH
    novice: bool = False
    """No game has counted for them yet."""
    preferences: Preferences = field(default_factory=Preferences)
    server: int | None = None
    """Where they go by that name."""


class Presence(StrEnum):
    """Whether a seat's owner makes its moves, or why a stand-in does."""

    HERE = "here"
    AWAY = "away"
    LEFT = "left"
    REMOVED = "removed"


@dataclass(frozen=True, slots=True)
class Predecessor:
    """The computer that had a seat before a latecomer took it."""

    name: str
    until_move: int


@dataclass(frozen=True, slots=True)
class Seat:
    """A place at a table: a person's has a `user`, a computer's a `level`, a forgotten person's neither."""

    name: str
    user: int | None = None
    level: Level | None = None
    language: str = ENGLISH
    novice: bool = False
    preferences: Preferences = field(default_factory=Preferences)
    presence: Presence = Presence.HERE
    misses: int = 0
    from_start: bool = True
    predecessor: Predecessor | None = None
    moved: bool = False
    """Its owner has made a move themselves."""
    turns: int = 0
    """How many it has had as a person's seat, less rewards and those after time was called."""
    stood_in: int = 0
    """How many of those a stand-in took."""
    ousted: bool = False
    """One of the other players removed its owner."""
    tickets: int = 0
    tickets_paid: int = 0

    @classmethod
    def of(cls, person: Person) -> "Seat":
        return cls(person.name, person.user, None, person.language, person.novice, person.preferences)

    @property
    def playing(self) -> bool:
        """A person makes its moves."""
        return self.user is not None and self.presence is Presence.HERE

    @property
    def forgotten(self) -> bool:
        return self.user is None and self.level is None

    @property
    def counts(self) -> bool:
        """The game counts for its owner, wherever they are now."""
        return self.from_start and self.moved and not self.ousted

    @property
    def carried(self) -> bool:
        """A stand-in took more than half of its owner's turns, so its coins earn them nothing."""
        return 2 * self.stood_in > self.turns

    def after_turn(self, *, by_owner: bool) -> "Seat":
        return replace(self, turns=self.turns + 1, stood_in=self.stood_in + (not by_owner))

    def owned_at(self, move: int) -> bool:
        """Whether it was a person's, and not a computer's, when this move was made."""
        return not self.level and not (self.predecessor and move <= self.predecessor.until_move)


def told_apart(names: Sequence[str], tags: Sequence[object] | None = None) -> list[str]:
    """Names that look alike get a tag, by default their seat number, until no two do."""
    if len({name.casefold() for name in names}) == len(names):
        return list(names)
    tags = tags or range(1, len(names) + 1)
    tagged: set[int] = set()
    while True:
        shown = [f"{name} #{tags[n]}" if n in tagged else name for n, name in enumerate(names)]
        count = Counter(name.casefold() for name in shown)
        alike = {n for n, name in enumerate(shown) if count[name.casefold()] > 1}
        if alike <= tagged:
            return shown
        tagged |= alike
