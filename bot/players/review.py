"""Why a finished game went as it did: luck against judgement, and a player's costliest turns."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from bot.game.moves import Choice, Move, Roll, Shake
from bot.game.pieces import STARTING_COINS, Camel
from bot.game.record import Record
from bot.game.state import seen_by
from bot.players.hints import Adviser
from bot.players.ledger import Entry, ledger
from bot.players.wording import action, percent, signed

MOST_REGRETS = 3
SLIGHTEST_REGRET = 0.5
"""A smaller cost is within the error of the advice."""


@dataclass(frozen=True, slots=True)
class Account:
    """To the nearest half coin. With the starting coins, the two add up to the score exactly."""

    judgement: float
    luck: float


@dataclass(frozen=True, slots=True)
class Review:
    chances: tuple[Mapping[Camel, float], ...]
    """Each racer's chance of winning before the first roll, then after every roll."""
    accounts: tuple[Account, ...]
    entries: tuple[Entry, ...] = field(repr=False, compare=False)
    stood_in: Collection[int]
    """The numbers, counted from 1, of the moves that a stand-in made."""

    def highlights(self, names: Sequence[str]) -> list[str]:
        """The best call, the luckiest break and the turning roll."""
        rolls = [entry for entry in self.entries if isinstance(entry.step.move, Roll)]
        call = max(self.entries, key=lambda entry: entry.judgement[entry.step.move.seat])
        caller = call.step.move.seat
        stood_in = call.step.after.moves_played in self.stood_in
        who = f"the computer in {names[caller]}'s seat" if stood_in else names[caller]
        fluke = max(rolls, key=lambda roll: roll.luck.max())
        lucky = int(fluke.luck.argmax())
        winner = self.entries[-1].step.after.ranking[0]
        turn = max(rolls, key=lambda roll: roll.chances[winner] - roll.chances_before[winner])
        return [
            f"Best call: in leg {call.step.before.leg}, {who} chose to "
            f"{action(_choice(call.step.move), names)}, worth {signed(call.judgement[caller])} at the time.",
            f"Luckiest break: {_rolled(fluke)} was worth {signed(fluke.luck[lucky])} to {names[lucky]}."
            if round(fluke.luck[lucky], 1) > 0
            else "Luckiest break: none. No die did anyone a favour.",
            f"Turning roll: {_rolled(turn)} took {winner.title()}'s chance of winning "
            f"from {percent(turn.chances_before[winner])} to {percent(turn.chances[winner])}.",
        ]


@dataclass(frozen=True, slots=True)
class Regret:
    leg: int
    turn: int
    """The player's own turns, counted from 1 in each leg."""
    played: Choice
    better: Choice
    cost: float
    reason: str
    """What spoke for `better`."""


def review(record: Record, stood_in: Collection[int] = ()) -> Review:
    entries = tuple(ledger(record))
    if not entries or not entries[-1].step.after.over:
        raise ValueError("Only a finished game can be reviewed.")
    accounts = []
    for seat, coins in enumerate(entries[-1].step.after.coins):
        luck = round(2 * float(sum(entry.luck[seat] for entry in entries))) / 2
        accounts.append(Account(coins - STARTING_COINS - luck, luck))
    after_rolls = (entry.chances for entry in entries if isinstance(entry.step.move, Roll))
    return Review((entries[0].chances_before, *after_rolls), tuple(accounts), entries, stood_in)


def costliest_turns(record: Record, seat: int, skip: Collection[int] = ()) -> tuple[Regret, ...]:
    """Worst first. `skip` has the numbers, counted from 1, of moves that a stand-in made."""
    regrets = []
    turns: Counter[int] = Counter()
    for number, (before, move, _, _) in enumerate(record.steps(), 1):
        turns[before.leg] += move.seat == seat
        if move.seat == seat and number not in skip:
            adviser, played = Adviser(seen_by(before, seat), seat, seed=0), _choice(move)
            (best,) = adviser.best(1)
            if (cost := best.worth - adviser.worth(played)) >= SLIGHTEST_REGRET:
                regrets.append(Regret(before.leg, turns[before.leg], played, best.choice, cost, best.reason))
    return tuple(sorted(regrets, key=lambda regret: -regret.cost)[:MOST_REGRETS])


def _choice(move: Move) -> Choice:
    return Shake(move.seat) if isinstance(move, Roll) else move


def _rolled(entry: Entry) -> str:
    roll = entry.step.move
    assert isinstance(roll, Roll)
    return f"in leg {entry.step.before.leg}, a {roll.die} {roll.pips}"
