"""Why a finished game went as it did: luck against judgement, and its highlights."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from bot.game.moves import Choice, Roll, as_choice
from bot.game.pieces import STARTING_COINS, Camel
from bot.game.record import Record
from bot.players.ledger import Valuation, ledger


@dataclass(frozen=True, slots=True)
class Account:
    """To the nearest half coin. With the starting coins, the two add up to the score exactly."""

    judgement: float
    luck: float


@dataclass(frozen=True, slots=True)
class BestCall:
    """The decision that did most for its maker."""

    leg: int
    choice: Choice
    worth: float
    by_stand_in: bool


@dataclass(frozen=True, slots=True)
class LuckiestBreak:
    """The die that did most for one seat."""

    leg: int
    roll: Roll
    seat: int
    worth: float


@dataclass(frozen=True, slots=True)
class TurningRoll:
    """The die that did most for the winning camel's chance."""

    leg: int
    roll: Roll
    winner: Camel
    before: float
    after: float


@dataclass(frozen=True, slots=True)
class Review:
    """A finished game in figures, small enough to store."""

    chances: tuple[Mapping[Camel, float], ...]
    """Each racer's chance of winning before the first roll, then after every roll."""
    accounts: tuple[Account, ...]
    best_call: BestCall
    luckiest_break: LuckiestBreak | None
    turning_roll: TurningRoll


def review(record: Record, stood_in: Collection[int] = ()) -> Review:
    """Split a game into luck and judgement. `stood_in` has the numbers, from 1, of stand-ins' moves."""
    moves = tuple(ledger(record))
    if not moves or not (end := moves[-1].step.after).over:
        raise ValueError("Only a finished game can be reviewed.")
    accounts = []
    for seat, coins in enumerate(end.coins):
        luck = round(2 * float(sum(move.luck[seat] for move in moves))) / 2
        accounts.append(Account(coins - STARTING_COINS - luck, luck))
    rolls = [(move, move.step.move) for move in moves if isinstance(move.step.move, Roll)]
    return Review(
        (moves[0].chances_before, *(move.chances for move, _ in rolls)),
        tuple(accounts),
        _best_call(moves, stood_in),
        _luckiest_break(rolls),
        _turning_roll(rolls, end.ranking[0]),
    )


def _best_call(moves: Sequence[Valuation], stood_in: Collection[int]) -> BestCall:
    call = max(moves, key=lambda move: move.judgement[move.step.move.seat])
    before, move, after, _ = call.step
    return BestCall(
        before.leg, as_choice(move), float(call.judgement[move.seat]), after.moves_played in stood_in
    )


def _luckiest_break(rolls: Sequence[tuple[Valuation, Roll]]) -> LuckiestBreak | None:
    move, roll = max(rolls, key=lambda pair: pair[0].luck.max())
    worth = float(move.luck.max())
    return (
        LuckiestBreak(move.step.before.leg, roll, int(move.luck.argmax()), worth)
        if round(worth, 1) > 0
        else None
    )


def _turning_roll(rolls: Sequence[tuple[Valuation, Roll]], winner: Camel) -> TurningRoll:
    move, roll = max(rolls, key=lambda pair: pair[0].chances[winner] - pair[0].chances_before[winner])
    return TurningRoll(move.step.before.leg, roll, winner, move.chances_before[winner], move.chances[winner])
