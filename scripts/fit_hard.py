"""Fit weights for `hard` from nothing, by self-play: `uv run python scripts/fit_hard.py`.

Each round plays games between learners, on the latest weights, and `medium` players, and then fits all
weights afresh to the games so far. A learner plays for coins, and now and then tries an action that it rates
a little lower. Every seat teaches: a turn counts for what its best action was worth, whichever was played.

It runs at low priority, and keeps each game and each fit in a folder, so that a second run goes on where the
first stopped. Compare the result with the shipped weights by `scripts/measure_hard.py`.
"""

import argparse
import os
import sys
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cached_property, partial
from pathlib import Path
from random import Random
from typing import NamedTuple

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # The games already use every core.

import numpy as np

from bot.game.legal import choices
from bot.game.moves import Choice, PlaceTile, Shake
from bot.game.pieces import RACERS, SPACES, Side, Tiles
from bot.game.rules import play, resolve
from bot.game.state import Game, seen_by
from bot.game.track import line_up, space_of
from bot.players import hard
from bot.players.appraisal import Appraisal
from bot.players.computer import choose
from bot.players.guessing import chances_when_played
from bot.players.levels import Level
from bot.players.lookahead import FEATURES
from bot.players.payouts import Coins, Piles, after_leg
from bot.players.rollouts import Floats, Rollouts, sample
from bot.players.utility import lead
from bot.players.weights import Network, Weights, load

ROUNDS = (20, 60, 150, 300, 500, 1000, 2000, 4000, 8000)
"""The games played by the end of each round."""
TABLES = (4, 4, 3, 4, 4, 6, 4, 4, 8, 4, 4, 5, 4, 4, 7, 4)
"""The numbers of players, in rotation."""
LATE = 0.2
"""The share of games that begin partway through the race with no card played, as people often leave them."""
EXPLORATION = 0.3
"""An action that is worth this many coins less is tried e times less often."""
TILE_SPACES = 2
"""To save time, a seat tries its tile on only the likeliest few spaces."""
KEPT = 6
"""How many of a turn's best actions are logged, for later fits to choose among."""
HIDDEN = 32
TRACE = 0.5
"""The λ of TD(λ): how far a target rests on the turns that followed, rather than on the network itself."""
EPOCHS, BATCH, LEARNING_RATE = 30, 512, 0.004
PRIOR = 80
"""The weight decay, times the number of turns: the fewer there are, the simpler the network is kept."""


class Turns(NamedTuple):
    """What games have to teach. There is a row for each turn, and one seat's turns follow each other."""

    features: Floats
    """Where each action leaves the seat: first the one played, and then the best few."""
    gains: Floats
    """The coins that each of those actions gains on the rivals."""
    meanwhile: Floats
    """What the rivals' actions then do to the seat's lead, until its next turn or the end."""
    goes_on: Floats
    """1 if the seat has another turn, and otherwise 0."""


class Cards(NamedTuple):
    """A row for each seat's first finish card."""

    chances: Floats
    """Each colour's chance at the time."""
    played: Floats
    """1 for the colour played, and 0 for the others."""


class _SharedRollouts(Rollouts):
    """Rollouts that serve every turn until a camel or a tile moves, and try each set of tiles only once."""

    @classmethod
    def sample(cls, game: Game, rng: np.random.Generator) -> Rollouts:
        return cls(**vars(sample(game, hard.RACES, rng)))

    @cached_property
    def _tried(self) -> dict[frozenset[tuple[int, Side]], Rollouts]:
        return {}

    def with_tiles(self, tiles: Tiles) -> Rollouts:
        if (key := frozenset(tiles.items())) not in self._tried:
            self._tried[key] = super().with_tiles(tiles)
        return self._tried[key]


def play_game(weights: Weights, number: int) -> tuple[Turns, Cards]:
    """Play and log a game. An action counts for what it pays on average, which leaves out most luck."""
    dice, rng = Random(f"fit/{number}"), np.random.default_rng(number)
    game = Game.begin(line_up(dice), TABLES[number % len(TABLES)])
    if dice.random() < LATE:
        game = _without_cards(game, dice, number)
    seats, share = range(len(game.players)), dice.random()
    learners = [seat for seat in seats if dice.random() < share]
    movers, features, gains, effects = [], [], [], []
    rollouts = None
    while not game.over:
        seat = game.awaited[0]
        view = seen_by(game, seat)
        if game.copying:  # A copy was counted when the partners were paired.
            game, _ = play(game, resolve(game, choices(view, seat)[0], dice))
            continue
        rollouts = rollouts or _SharedRollouts.sample(game, rng)
        appraisal = Appraisal(view, seat, rng, rollouts, weights)
        ranked = appraisal.ranked(_options(appraisal))
        if seat in learners:
            choice, _ = max(ranked, key=lambda pair: pair[1] + rng.gumbel(scale=EXPLORATION))
        else:
            choice = choose(view, seat, Level.MEDIUM, number)
        logged = [choice, *(option for option, _ in (ranked * KEPT)[:KEPT])]
        movers.append(seat)
        features.append([appraisal.outcome(option).features for option in logged])
        gains.append([appraisal.gain(option) for option in logged])
        effects.append(_effects(game, choice, rollouts))
        game, _ = play(game, resolve(game, choice, dice))
        if isinstance(choice, Shake | PlaceTile):
            rollouts = None
    return _by_seat(movers, np.array(features, np.float32), np.array(gains), np.array(effects)), _cards(game)


def _without_cards(game: Game, dice: Random, seed: int) -> Game:
    """The last position before the leader reaches a random space, if `easy` plays but never bets."""
    space, after = dice.randint(5, SPACES[-1]), game
    while not after.over and space_of(after.stacks, after.ranking[0]) < space:
        game, seat = after, after.awaited[0]
        choice = choose(seen_by(game, seat), seat, Level.EASY, seed, finish_cards=False)
        after, _ = play(game, resolve(game, choice, dice))
    return game


def _options(appraisal: Appraisal) -> list[Choice]:
    options = hard.without_stalling(appraisal.view, choices(appraisal.view, appraisal.seat))
    spaces = {choice.space for choice in options if isinstance(choice, PlaceTile)}
    tried = sorted(spaces, key=appraisal.rollouts.expected_landings.__getitem__)[-TILE_SPACES:]
    return [choice for choice in options if not isinstance(choice, PlaceTile) or choice.space in tried]


def _effects(game: Game, choice: Choice, rollouts: Rollouts) -> list[float]:
    """What an action does to each seat's lead. Cards are face up, or a bluff would seem to take a prize."""
    seats = range(len(game.players))
    if isinstance(choice, Shake):
        return [1 if seat == game.turn else -1 / (len(seats) - 1) for seat in seats]
    after, _ = play(game, choice)
    changed = rollouts.with_tiles(after.tiles) if isinstance(choice, PlaceTile) else rollouts
    change = _scores(after, changed) - _scores(game, rollouts)
    return [lead(change, seat) for seat in seats]


def _scores(game: Game, rollouts: Rollouts) -> Coins:
    colours = [RACERS.index(card.camel) for card in game.cards]
    return Piles(game.cards, colours, rollouts).pay(after_leg(game, rollouts))


def _by_seat(movers: list[int], features: Floats, gains: Floats, effects: Floats) -> Turns:
    """Sort a game's turns by seat. `effects` has what each turn did to each seat's lead."""
    players = effects.shape[1]
    meanwhile = np.array([effects[turn + 1 : turn + players, seat].sum() for turn, seat in enumerate(movers)])
    goes_on = (np.arange(len(movers)) + players < len(movers)).astype(float)
    order = np.argsort(movers, kind="stable")
    return Turns(features[order], gains[order], meanwhile[order], goes_on[order])


def _cards(game: Game) -> Cards:
    firsts = {card.seat: card for card in reversed(game.cards)}.values()
    chances = [chances_when_played(card) for card in firsts]
    played = [[camel is card.camel for camel in RACERS] for card in firsts]
    return Cards(*(np.array(rows, float).reshape(-1, len(RACERS)) for rows in (chances, played)))


def fit_network(turns: Turns) -> Network:
    """Q(λ) by Adam, with the targets worked out again before each epoch."""
    rng = np.random.default_rng(0)
    centre = turns.features[:, 0].mean(axis=0, dtype=float).astype(np.float32)
    features = turns.features - centre
    played, network = features[:, 0].copy(), _blank_network()
    network.hidden[:] = rng.normal(0, 0.15, network.hidden.shape)
    network.output[:] = rng.normal(0, 0.1, HIDDEN)
    means, squares = ([np.zeros_like(part) for part in network] for _ in range(2))
    steps = 0
    for epoch in range(EPOCHS):
        values = network(features.reshape(-1, len(FEATURES))).reshape(turns.gains.shape)
        # At first the network knows nothing, so the targets are the plain sums of what was played.
        best = (turns.gains + values).max(axis=1) - values[:, 0] if epoch >= 2 else turns.gains[:, 0]
        rewards = turns.meanwhile + turns.goes_on * np.roll(best, -1)
        targets = _targets(rewards, values[:, 0], turns.goes_on, TRACE if epoch >= 2 else 1).astype(
            np.float32
        )
        rate = LEARNING_RATE * min(1, 2 - (2 * epoch + 1) / EPOCHS)
        for batch in np.array_split(rng.permutation(len(targets)), len(targets) // BATCH + 1):
            steps += 1
            gradients = _gradients(network, played[batch], targets[batch], PRIOR / len(targets))
            for part, gradient, mean, square in zip(network, gradients, means, squares, strict=True):
                mean += 0.1 * (gradient - mean)
                square += 0.01 * (gradient**2 - square)
                part -= rate * mean / (np.sqrt(square / (1 - 0.99**steps)) + 1e-8)
    network = Network(*(part.astype(float) for part in network))
    return network._replace(
        bias=network.bias - centre @ network.linear, hidden_bias=network.hidden_bias - centre @ network.hidden
    )


def _blank_network() -> Network:
    shapes = (), len(FEATURES), HIDDEN, (len(FEATURES), HIDDEN), HIDDEN
    return Network(*(np.zeros(shape, np.float32) for shape in shapes))


def _targets(rewards: Floats, values: Floats, goes_on: Floats, trace: float) -> Floats:
    """Each turn's reward, plus a blend of the next turn's value and the next turn's target."""
    targets, carried = rewards + goes_on * (1 - trace) * np.roll(values, -1), goes_on * trace
    span = 1
    while carried.any():  # Each pass doubles the turns summed.
        targets, carried = targets + carried * np.roll(targets, -span), carried * np.roll(carried, -span)
        span *= 2
    return targets


def _gradients(network: Network, features: Floats, targets: Floats, decay: float) -> Network:
    """Of half the mean squared error, with weight decay."""
    errors, activations = (network(features) - targets) / len(targets), network.activations(features)
    hidden_errors = np.outer(errors, network.output) * (1 - activations**2)
    return Network(
        bias=errors.sum(),
        linear=errors @ features,
        hidden_bias=hidden_errors.sum(axis=0),
        hidden=features.T @ hidden_errors + decay * network.hidden,
        output=errors @ activations + decay / 10 * network.output,
    )


def fit_sharpness(cards: Cards) -> float:
    """The power under which the cards that were played are likeliest."""

    def likelihood(sharpness: float) -> float:
        odds = cards.chances**sharpness
        return float(np.log((odds * cards.played).sum(axis=1) / odds.sum(axis=1)).sum())

    return max(range(1, 16), key=likelihood)


def train(folder: Path, rounds: Sequence[int], jobs: int | None) -> Weights:
    """Play and fit whatever the folder doesn't hold yet."""
    folder.mkdir(parents=True, exist_ok=True)
    weights = Weights(sharpness=1, network=_blank_network())
    for games in rounds:
        fitted = folder / f"weights-{games}.json"
        if not fitted.exists():
            with ProcessPoolExecutor(jobs) as pool:
                logs = list(pool.map(partial(_log_game, folder, weights), range(games)))
            # The earliest games were played too badly to learn from.
            turns, cards = _read_logs(logs[games // 20 :])
            draft = fitted.with_suffix(".part")
            Weights(fit_sharpness(cards), fit_network(turns)).save(draft)
            draft.replace(fitted)
            print(f"{fitted}: fitted to {len(turns.gains):,} turns.", flush=True)
        weights = load(fitted)
    return weights


def _log_game(folder: Path, weights: Weights, number: int) -> Path:
    """A log gets its name only once it is whole, so that the run can be stopped at any moment."""
    log = folder / f"game-{number}.npz"
    if not log.exists():
        turns, cards = play_game(weights, number)
        draft = log.with_suffix(".part.npz")
        np.savez(draft, names=FEATURES, **turns._asdict(), **cards._asdict())
        draft.replace(log)
    return log


def _read_logs(logs: Sequence[Path]) -> tuple[Turns, Cards]:
    games = []
    for log in logs:
        with np.load(log) as arrays:
            games.append(dict(arrays))
        if tuple(games[-1]["names"]) != FEATURES:
            sys.exit(f"{log} was logged with other features. Start again in another --folder.")
    turns, cards = (
        [np.concatenate([g[name] for g in games]) for name in kind._fields] for kind in (Turns, Cards)
    )
    return Turns(*turns), Cards(*cards)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--folder", type=Path, default=Path(".training"), help="where games and fits are kept"
    )
    parser.add_argument("--rounds", type=int, nargs="+", default=ROUNDS, help="the games by each round's end")
    parser.add_argument("--jobs", type=int, help="the games played at once; one a core unless given")
    parser.add_argument(
        "--out", type=Path, help="also write the last fit here, such as over the shipped file"
    )
    arguments = parser.parse_args()
    if min(arguments.rounds) < 1 or list(arguments.rounds) != sorted(set(arguments.rounds)):
        parser.error("--rounds are running totals of games, so they must rise, as in 30 100 250")
    if sys.platform != "win32":
        os.nice(19)
    weights = train(arguments.folder, arguments.rounds, arguments.jobs)
    if arguments.out:
        weights.save(arguments.out)


if __name__ == "__main__":
    main()
