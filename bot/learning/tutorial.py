"""The tutorial's race: fixed dice and rivals, on the real rules, with three choices left to the learner.

Whatever ticket and tile the learner picks, Red and Blue lead the first leg and Red wins the race. The learner
wins the game if their finish bet is right, and loses it otherwise.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from bot.game.events import Event
from bot.game.legal import choices
from bot.game.moves import Bet, Choice, Move, PlaceTile, Roll, TakeTicket
from bot.game.pieces import Camel, Pile
from bot.game.rules import play
from bot.game.state import Game, View, seen_by

LEARNER = 0
PLAYERS = 3
_START = {
    6: (Camel.PURPLE,),
    7: (Camel.YELLOW,),
    10: (Camel.RED,),
    11: (Camel.WHITE, Camel.GREEN),
    12: (Camel.BLUE,),
    16: (Camel.BLACK,),
}


class Lesson(IntEnum):
    """The tutorial's steps, in order."""

    ROLL = 1
    TICKET = 2
    STACK = 3
    TILE = 4
    LANDING = 5
    CRAZY = 6
    PAYOUT = 7
    BET = 8
    LAST_ROLL = 9
    RESULT = 10


_SCRIPT: dict[Lesson, tuple[Move, ...]] = {
    Lesson.ROLL: (),
    Lesson.TICKET: (Roll(0, Camel.RED, 2), TakeTicket(1, Camel.BLUE), TakeTicket(2, Camel.GREEN)),
    Lesson.STACK: (Roll(1, Camel.BLUE, 2),),
    Lesson.TILE: (TakeTicket(2, Camel.RED),),
    Lesson.LANDING: (Roll(1, Camel.YELLOW, 2), TakeTicket(2, Camel.BLUE)),
    Lesson.CRAZY: (Roll(0, Camel.WHITE, 3),),
    Lesson.PAYOUT: (Roll(1, Camel.PURPLE, 1),),
    Lesson.BET: (TakeTicket(2, Camel.BLUE),),
    Lesson.LAST_ROLL: (Bet(1, Pile.WINNER, Camel.RED), Roll(2, Camel.YELLOW, 1)),
    Lesson.RESULT: (Roll(0, Camel.BLUE, 3),),
}
"""The moves that lead up to each lesson, after the learner's choice in the one before."""
_ASKS: dict[Lesson, type[Choice]] = {Lesson.TICKET: TakeTicket, Lesson.TILE: PlaceTile, Lesson.BET: Bet}


@dataclass(frozen=True, slots=True)
class Scene:
    """The race as it stands at one lesson."""

    lesson: Lesson
    game: Game
    events: Sequence[Event] = ()
    """What has happened since the lesson before."""
    answered: tuple[View, Choice] | None = None
    """The learner's choice in the lesson before, with the position that they made it in."""

    @property
    def view(self) -> View:
        return seen_by(self.game, LEARNER)

    @property
    def options(self) -> list[Choice]:
        """What the learner picks from. Empty where there is only one way on."""
        return [
            choice
            for choice in choices(self.game, LEARNER)
            if type(choice) is _ASKS.get(self.lesson)
            and not (isinstance(choice, Bet) and choice.pile is Pile.LOSER)
        ]

    def next(self, choice: Choice | None = None) -> "Scene":
        """The next lesson, after one of the `options` if there are any."""
        if choice not in self.options and (choice or self.options):
            raise ValueError(f"Lesson {self.lesson} does not offer {choice}.")
        lesson, game, events = Lesson(self.lesson + 1), self.game, list[Event]()
        chosen = [choice] if isinstance(choice, TakeTicket | PlaceTile | Bet) else []
        for move in (*chosen, *_SCRIPT[lesson]):
            game, more = play(game, move)
            events += more
        return Scene(lesson, game, events, (self.view, choice) if choice else None)


def opening() -> Scene:
    return Scene(Lesson.ROLL, Game.begin(_START, PLAYERS))
