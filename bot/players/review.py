"""Why a finished game went as it did: luck against judgement, and a player's costliest turns."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from bot.game.legal import choices
from bot.game.moves import Choice, Copy, Roll, Shake
from bot.game.pieces import RACERS, STARTING_COINS, Camel, Pile
from bot.game.record import Record, Step
from bot.game.state import Game, seen_by
from bot.players import hints
from bot.players.appraisal import Appraisal
from bot.players.computer import thoughts
from bot.players.futures import Floats, Futures, sample
from bot.players.takings import Piles, after_leg
from bot.players.wording import action, percent, signed

RACES = 2000
SLIGHTEST_REGRET = 0.3
"""A smaller cost is within the error of the appraisal."""


@dataclass(frozen=True, slots=True)
class Account:
    """In tenths of a coin, so that the parts add up to the score as they are shown."""

    judgement: float
    luck: float


class Moment(NamedTuple):
    step: Step
    judgement: Floats
    """What the decision did to each seat's prospects."""
    luck: Floats
    """What the die then did to them."""


@dataclass(frozen=True, slots=True)
class Review:
    chances: tuple[Mapping[Camel, float], ...]
    """Each racer's chance of winning before the first roll, then after every roll."""
    accounts: tuple[Account, ...]
    best_call: tuple[int, Choice, float]
    luckiest_break: tuple[int, Roll, int, float]
    turning_roll: tuple[int, Roll, Camel, float, float]

    def highlights(self, names: Sequence[str]) -> list[str]:
        leg, choice, worth = self.best_call
        call = f"Best call: {names[choice.seat]} chose to {action(choice, names)} in leg {leg}"
        call += f", worth {signed(worth)} at the time."
        leg, roll, seat, worth = self.luckiest_break
        luck = f"Luckiest break: {_rolled(roll)} in leg {leg} was worth {signed(worth)} to {names[seat]}."
        leg, roll, winner, before, after = self.turning_roll
        turn = f"Turning roll: {_rolled(roll)} in leg {leg} took {winner.title()}'s chance of winning"
        return [call, luck, f"{turn} from {percent(before)} to {percent(after)}."]


@dataclass(frozen=True, slots=True)
class Regret:
    leg: int
    move_number: int
    played: Choice
    better: Choice
    cost: float
    reason: str
    """Why `better` was good."""


def review(record: Record) -> Review:
    steps = list(record.steps())
    if not steps or not steps[-1].after.over:
        raise ValueError("Only a finished game can be reviewed.")
    end = steps[-1].after
    rolls = 0
    futures = _futures(steps[0].before, rolls)
    prospects = _prospects(steps[0].before, futures)
    chances, moments = [_chances(futures)], []
    for step in steps:
        before, move, after, _ = step
        decided = prospects
        if isinstance(move, Roll):
            rolls += 1
            roller = before.players[move.seat]
            shaken = before.with_player(
                move.seat, replace(roller, pyramid_tickets=roller.pyramid_tickets + 1)
            )
            decided = _prospects(shaken, futures)
        if (after.runs, after.tiles) != (before.runs, before.tiles):
            futures = _futures(after, rolls)
        now = _prospects(after, futures)
        if isinstance(move, Roll):
            chances.append(_chances(futures))
        else:
            decided = now
        moments.append(Moment(step, decided - prospects, now - decided))
        prospects = now

    lucks = [round(float(luck), 1) for luck in sum(moment.luck for moment in moments)]
    accounts = [
        Account(round(n - STARTING_COINS - luck, 1), luck) for n, luck in zip(end.coins, lucks, strict=True)
    ]
    call = max(moments, key=lambda moment: moment.judgement[moment.step.move.seat])
    rolled = [(m.step.before.leg, m.step.move, m.luck) for m in moments if isinstance(m.step.move, Roll)]
    leg, roll, luck = max(rolled, key=lambda r: r[2].max())
    winner = end.ranking[0]
    turn = int(np.diff([chance[winner] for chance in chances]).argmax())
    return Review(
        tuple(chances),
        tuple(accounts),
        (call.step.before.leg, _choice(call.step), float(call.judgement[call.step.move.seat])),
        (leg, roll, int(luck.argmax()), float(luck.max())),
        (*rolled[turn][:2], winner, chances[turn][winner], chances[turn + 1][winner]),
    )


def costliest_turns(record: Record, seat: int, skip: Collection[int] = ()) -> tuple[Regret, ...]:
    """Up to three, worst first. `skip` has the numbers, from 1, of moves that the player did not make."""
    regrets = []
    for number, step in enumerate(record.steps(), 1):
        if step.move.seat != seat or number in skip:
            continue
        view, played = seen_by(step.before, seat), _choice(step)
        appraisal = Appraisal(view, seat, thoughts(view, 0)) if not isinstance(played, Copy) else None
        if appraisal:
            better, worth = appraisal.ranked(choices(view, seat))[0]
            cost, reason = worth - appraisal.worth(played), hints.reason(view, better, appraisal)
        else:
            best = hints.advise(view, seat, 0)[0]
            better, cost, reason = best.choice, best.worth - played.reward, best.reason
        if cost >= SLIGHTEST_REGRET:
            regrets.append(Regret(view.leg, number, played, better, cost, reason))
    return tuple(sorted(regrets, key=lambda regret: -regret.cost)[:3])


def _futures(game: Game, rolls: int) -> Futures:
    return sample(game, RACES, np.random.default_rng(rolls))


def _prospects(game: Game, futures: Futures) -> Floats:
    if game.over:
        return np.array(game.coins, dtype=float)
    piles = Piles(game.cards, [RACERS.index(card.camel) for card in game.cards], futures)
    return piles.pay(after_leg(game, futures)).mean(axis=1)


def _chances(futures: Futures) -> Mapping[Camel, float]:
    return dict(zip(RACERS, futures.right(Pile.WINNER).mean(axis=1).tolist(), strict=True))


def _choice(step: Step) -> Choice:
    return Shake(step.move.seat) if isinstance(step.move, Roll) else step.move


def _rolled(roll: Roll) -> str:
    return f"a {roll.die.title()} {roll.pips}"
