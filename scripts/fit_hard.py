"""Remake bot/players/weights.json from nothing, by self-play: `uv run python scripts/fit_hard.py`.

Each round plays games between a learner, on the latest weights, and `medium` players. The learner plays for
coins, and now and then tries an action that it rates a little lower. All weights are then fitted afresh to
the games so far.

`medium` fills the finish piles early, but people often leave them empty. So that the network knows such
positions too, the last round's games begin partway through the race, with no card played.
"""

import argparse
import os
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from random import Random
from typing import NamedTuple

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # The games already use every core.

import numpy as np

from bot.game.legal import choices
from bot.game.moves import Choice, Copy, PlaceTile, Shake
from bot.game.pieces import RACERS, SPACES
from bot.game.rules import play, resolve
from bot.game.state import Game, seen_by
from bot.game.track import line_up, space_of
from bot.players import hard
from bot.players.appraisal import Appraisal
from bot.players.computer import choose
from bot.players.guessing import chances_when_played
from bot.players.levels import Level
from bot.players.payouts import Piles, after_leg
from bot.players.rollouts import Floats, sample
from bot.players.utility import lead
from bot.players.weights import FILE, Network, Weights

ROUNDS = (400, 800, 2400, 8000, 12_000, 12_000, 8000)
"""The games in each round."""
TABLES = (4, 4, 3, 4, 4, 6, 4, 4, 8, 4, 4, 5, 4, 4, 7, 4)
"""The numbers of players, in rotation."""
EXPLORATION = 0.3
"""An action that is worth this many coins less is tried e times less often."""
TILE_SPACES = 3
"""To save time, the learner tries its tile on only the likeliest few spaces."""
FEATURES, HIDDEN = 67, 32
TRACE = 0.5
"""The λ of TD(λ): how far a target rests on the turns that followed, rather than on the network itself."""
EPOCHS, BATCH, LEARNING_RATE, DECAY = 30, 512, 0.004, 1e-4


class Log(NamedTuple):
    """What one game has to teach."""

    features: Floats
    """A row for each of the learner's turns."""
    rewards: Floats
    """For each turn, the coins gained on the rivals from then up to and including the best next action."""
    first_cards: list[tuple[Floats, int]]
    """For each rival's first finish card, every colour's chance then, and the colour played."""


def play_game(weights: Weights, late: bool, number: int) -> Log:
    """The learner has seat 0. Rewards count what each decision is worth, so the dice add no noise to them."""
    dice, rng = Random(f"fit/{number}"), np.random.default_rng(number)
    game = Game.begin(line_up(dice), TABLES[number % len(TABLES)])
    if late:
        game = _without_cards(game, dice, number)
    features, rewards = [], [0.0]
    while not game.over:
        seat = game.awaited[0]
        view = seen_by(game, seat)
        if seat or game.copying:
            choice = choose(view, seat, Level.MEDIUM, number)
            rewards[-1] += _effect_on_learner(game, choice, rng)
        else:
            appraisal = Appraisal(view, seat, rng, hard.RACES, weights)
            ranked = appraisal.ranked(_options(appraisal))
            choice, worth = max(ranked, key=lambda pair: pair[1] + rng.gumbel(scale=EXPLORATION))
            # What exploring cost is given back, so that the network learns the worth of the best play.
            rewards[-1] += appraisal.gain(choice) + ranked[0][1] - worth
            rewards.append(0)
            features.append(appraisal.outcome(choice).features)
        game, _ = play(game, resolve(game, choice, dice))
    firsts = {card.seat: card for card in reversed(game.cards) if card.seat}
    cards = [(chances_when_played(card), RACERS.index(card.camel)) for card in firsts.values()]
    return Log(np.array(features), np.array(rewards[1:]), cards)


def _without_cards(game: Game, dice: Random, seed: int) -> Game:
    """Stand-ins play until the leader has reached a random space and the learner is on turn."""
    space = dice.randint(4, SPACES[-1])
    while not game.over and (game.turn or game.copying or space_of(game.stacks, game.ranking[0]) < space):
        seat = game.awaited[0]
        choice = choose(seen_by(game, seat), seat, Level.MEDIUM, seed, finish_cards=False)
        game, _ = play(game, resolve(game, choice, dice))
    return game


def _options(appraisal: Appraisal) -> list[Choice]:
    options = hard.without_stalling(appraisal.view, choices(appraisal.view, appraisal.seat))
    spaces = {choice.space for choice in options if isinstance(choice, PlaceTile)}
    tried = sorted(spaces, key=appraisal.rollouts.expected_landings.__getitem__)[-TILE_SPACES:]
    return [choice for choice in options if not isinstance(choice, PlaceTile) or choice.space in tried]


def _effect_on_learner(game: Game, choice: Choice, rng: np.random.Generator) -> float:
    """What a rival's decision does to the learner's expected lead, with every card face up."""
    if isinstance(choice, Copy):
        return 0  # It was counted when the partners were paired.
    if isinstance(choice, Shake):
        return -1 / (len(game.players) - 1)
    after, _ = play(game, choice)
    rollouts = sample(game, 243, rng)
    changed = rollouts.with_tiles(after.tiles) if isinstance(choice, PlaceTile) else rollouts
    before_and_after = [
        lead(Piles(g.cards, [RACERS.index(card.camel) for card in g.cards], r).pay(after_leg(g, r)), 0)
        for g, r in ((game, rollouts), (after, changed))
    ]
    return before_and_after[1] - before_and_after[0]


def fit_network(logs: Sequence[Log]) -> Network:
    """TD(λ) by Adam, with the targets worked out again before each epoch."""
    rng = np.random.default_rng(0)
    features, rewards = np.vstack([log.features for log in logs]), np.hstack([log.rewards for log in logs])
    goes_on = np.ones(len(rewards))
    goes_on[np.cumsum([len(log.rewards) for log in logs]) - 1] = 0
    centre = features.mean(axis=0)
    features -= centre
    network = _blank_network()._replace(
        hidden=rng.normal(0, 0.15, (FEATURES, HIDDEN)), output=rng.normal(0, 0.1, HIDDEN)
    )
    means, squares = ([np.zeros_like(part) for part in network] for _ in range(2))
    steps = 0
    for epoch in range(EPOCHS):
        # At first the network knows nothing, so the targets are the plain sums of the rewards.
        targets = _targets(rewards, network(features), goes_on, 1 if epoch < 2 else TRACE)
        rate = LEARNING_RATE * min(1, 2 - (2 * epoch + 1) / EPOCHS)
        for batch in np.array_split(rng.permutation(len(targets)), len(targets) // BATCH + 1):
            steps += 1
            gradients = _gradients(network, features[batch], targets[batch])
            for part, gradient, mean, square in zip(network, gradients, means, squares, strict=True):
                mean += 0.1 * (gradient - mean)
                square += 0.01 * (gradient**2 - square)
                part -= rate * mean / (np.sqrt(square / (1 - 0.99**steps)) + 1e-8)
    return network._replace(
        bias=network.bias - centre @ network.linear, hidden_bias=network.hidden_bias - centre @ network.hidden
    )


def _blank_network() -> Network:
    return Network(*(np.zeros(shape) for shape in ((), FEATURES, HIDDEN, (FEATURES, HIDDEN), HIDDEN)))


def _targets(rewards: Floats, values: Floats, goes_on: Floats, trace: float) -> Floats:
    """Each turn's reward, plus a blend of the next turn's value and the next turn's target."""
    targets, carried = rewards + goes_on * (1 - trace) * np.roll(values, -1), goes_on * trace
    span = 1
    while carried.any():  # Each pass doubles the turns summed.
        targets, carried = targets + carried * np.roll(targets, -span), carried * np.roll(carried, -span)
        span *= 2
    return targets


def _gradients(network: Network, features: Floats, targets: Floats) -> Network:
    """Of half the mean squared error, with weight decay."""
    errors, activations = (network(features) - targets) / len(targets), network.activations(features)
    hidden_errors = np.outer(errors, network.output) * (1 - activations**2)
    return Network(
        bias=errors.sum(),
        linear=errors @ features,
        hidden_bias=hidden_errors.sum(axis=0),
        hidden=features.T @ hidden_errors + DECAY * network.hidden,
        output=errors @ activations + DECAY / 10 * network.output,
    )


def fit_sharpness(logs: Sequence[Log]) -> float:
    """The power under which the cards that were played are likeliest."""
    chances, played = map(np.array, zip(*(card for log in logs for card in log.first_cards), strict=True))

    def likelihood(sharpness: float) -> float:
        odds = chances**sharpness
        return float(np.log(odds[np.arange(len(played)), played] / odds.sum(axis=1)).sum())

    return max(range(1, 16), key=likelihood)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, nargs="+", default=ROUNDS, help="the games in each round")
    parser.add_argument("--out", type=Path, default=FILE, help="where to write the weights after each round")
    arguments = parser.parse_args()
    weights = Weights(sharpness=1, network=_blank_network())
    logs: list[Log] = []
    with ProcessPoolExecutor() as pool:
        for number, games in enumerate(arguments.rounds, 1):
            playing = partial(play_game, weights, number == len(arguments.rounds))
            logs += pool.map(playing, range(len(logs), len(logs) + games), chunksize=20)
            # The earliest games were played too badly to learn from, and a late one may be over at once.
            recent = [log for log in logs[len(logs) // 10 :] if len(log.rewards)]
            weights = Weights(fit_sharpness(recent), fit_network(recent))
            weights.save(arguments.out)
            print(f"Round {number}: fitted to {len(recent):,} games.", flush=True)


if __name__ == "__main__":
    main()
