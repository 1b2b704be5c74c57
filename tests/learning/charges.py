"""Whole games in which one kind of action is left out: what the review charges, and what is really lost."""

from functools import cache, partial
from random import Random
from statistics import fmean, stdev

from bot.game.legal import choices
from bot.game.moves import Bet, PlaceTile, TakeTicket
from bot.game.pieces import Pile
from bot.game.record import Record
from bot.game.rules import play, resolve
from bot.game.state import Game, seen_by
from bot.game.track import line_up
from bot.learning.accuracy import performance
from bot.players import hints, medium
from bot.players.appraisal import Appraisal
from bot.players.computer import rng_for_move
from bot.players.ledger import ledger
from tests.shortcuts import cached_adviser

SEATS = range(4)
KINDS = {
    "loser": lambda choice: isinstance(choice, Bet) and choice.pile is Pile.LOSER,
    "winner": lambda choice: isinstance(choice, Bet) and choice.pile is Pile.WINNER,
    "ticket": lambda choice: isinstance(choice, TakeTicket),
    "tile": lambda choice: isinstance(choice, PlaceTile),
}


def with_fewer_races(monkeypatch):
    monkeypatch.setattr("bot.players.hints.Appraisal", partial(Appraisal, races=360))
    monkeypatch.setattr("bot.players.ledger.RACES", 600)
    # A game, its review and its twin with every action allowed have many positions in common.
    adviser = cached_adviser(200)
    monkeypatch.setattr("bot.players.hints.Adviser", adviser)
    monkeypatch.setattr("bot.learning.accuracy.Adviser", adviser)


def game(seed, kind, without, hinted):
    """The `hinted` seats follow the hints and the others are `medium`. A seed fixes every roll."""
    start = line_up(Random(seed))
    position, moves = Game.begin(start, len(SEATS)), []
    while not position.over:
        seat, view = position.turn, seen_by(position, position.turn)
        options = [c for c in choices(view, seat) if not (seat in without and KINDS[kind](c))]
        if seat in hinted:
            choice = next(choice for choice, _ in hints.Adviser(view, seat).ranked if choice in options)
        else:
            choice = medium.choose(view, options, rng_for_move(view, seed))
        moves.append(resolve(position, choice, Random(f"{seed} {position.leg} {len(position.runs)}")))
        position, _ = play(position, moves[-1])
    return Record(tuple("ABCD"), start, tuple(moves), position.coins)


def lead(record, seat):
    """Over the average rival, without the luck, which averages zero and would only add noise."""
    coins = record.coins - sum(move.luck for move in ledger(record))
    return coins[seat] - (coins.sum() - coins[seat]) / 3


@cache
def following_every_hint(seed, kind, without):
    return lead(game(seed, kind, without, {seed % 4}), seed % 4)


def check_charges(kind, rivals_too, games):
    """The average charge is the average loss, to within 2 coins and the noise of so few games."""
    charges, losses = [], []
    for seed in range(games):
        seat = seed % 4
        rivals = frozenset(SEATS) - {seat} if rivals_too else frozenset()
        record = game(seed, kind, rivals | {seat}, {seat})
        charges.append(performance(record, seat).coins_lost)
        losses.append(following_every_hint(seed, rivals_too and kind, rivals) - lead(record, seat))
    error = stdev(charge - loss for charge, loss in zip(charges, losses, strict=True)) / games**0.5
    charged, lost = fmean(charges), fmean(losses)
    print(f"{kind}, {rivals_too=}: charged {charged:.1f}, lost {lost:.1f} ± {error:.1f}")
    assert abs(charged - lost) < 2 + 2.5 * error, (charged, lost, error)
