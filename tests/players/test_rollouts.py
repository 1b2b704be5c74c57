"""Sampled rollouts and their payouts, against the exact odds and the rules themselves."""

from dataclasses import replace

import numpy as np
import pytest

from bot.game.moves import Copy, Roll
from bot.game.pieces import CAMELS, RACERS, Pile
from bot.game.rules import play
from bot.game.scoring import rewards
from bot.odds.leg import leg_odds
from bot.odds.race import race_odds
from bot.players.payouts import Piles, after_leg
from bot.players.rollouts import sample
from tests.game.positions import tiles
from tests.game.table import Table

HUDDLE = "4:red,blue 5:green 7:yellow,purple 9:white 14:black"


@pytest.mark.parametrize("stratified", [True, False])
@pytest.mark.parametrize("rolls", [(), ("roll purple 1", "roll black 2", "roll green 1")])
def test_rollouts_agree_with_the_odds(stratified, rolls):
    game = Table(HUDDLE).play(*rolls, "tile 10 boo").game
    position = game.stacks, game.tiles, game.pyramid
    rollouts = sample(game, 20_000, np.random.default_rng(1), stratified=stratified)
    leg, race = leg_odds(*position), race_odds(*position, 20_000, np.random.default_rng(2))
    for places, racer in zip(rollouts.places, RACERS, strict=True):
        assert np.bincount(places, minlength=5) / len(rollouts) == pytest.approx(leg.places[racer], abs=0.015)
    assert rollouts.expected_landings == pytest.approx(leg.landings, abs=0.025)
    assert rollouts.right(Pile.WINNER).mean(axis=1) == pytest.approx(list(race.winner.values()), abs=0.02)
    assert rollouts.right(Pile.LOSER).mean(axis=1) == pytest.approx(list(race.loser.values()), abs=0.02)


@pytest.mark.parametrize("camels", [HUDDLE, "12:red,blue 13:green 14:yellow,purple 9:white,black"])
def test_other_tiles_are_tried_with_the_same_dice(camels):
    table = Table(camels)
    bare = sample(table.game, 500, np.random.default_rng(1))
    space = max(table.game.stacks) + 1
    tiled = sample(table.play(f"tile {space} boo").game, 500, np.random.default_rng(1))
    tried = bare.with_tiles(tiles(f"{space}:boo"))
    assert (tried.places == tiled.places).all()
    assert (tried.landings(space) == tiled.landings(space)).all()


def test_payouts_are_what_the_rules_pay_in_every_rollout():
    """With tiles, partners, both piles, and a player who runs out of coins."""
    table = Table("5:purple 6:yellow 14:green 15:blue,red 2:white,black", 6).play(
        *("ticket purple", "ticket red", "partner 1", "bet winner red", "tile 16 boo", "bet winner blue"),
        *("ticket purple", "ticket blue", "bet winner red", "bet loser purple", "partner 5", "roll yellow 1"),
        *("ticket purple", "bet loser yellow", "ticket green", "ticket yellow", "ticket blue", "ticket red"),
        *(
            "bet loser red",
            "bet winner blue",
            "ticket red",
            "bet winner green",
            "ticket green",
            "ticket blue",
        ),
        *("bet winner green",),
    )
    start = table.game
    rollouts = sample(start, 60, np.random.default_rng(1))
    colours = [RACERS.index(card.camel) for card in start.cards]
    scores = Piles(start.cards, colours, rollouts).pay(after_leg(start, rollouts))
    last_leg = np.flatnonzero(rollouts.rolls < len(start.pyramid))
    assert len(last_leg) > 30
    assert scores[:, last_leg].min() == 0
    for rollout in last_leg:
        game = start
        for face, pips in list(zip(*rollouts.dice.unpack(), strict=False))[: rollouts.rolls[rollout]]:
            # Rollouts leave out the pyramid tickets that are yet to be taken, so give each one back.
            roller = game.players[game.turn]
            game = game.with_player(game.turn, replace(roller, pyramid_tickets=roller.pyramid_tickets - 1))
            game, _ = play(game, Roll(game.turn, CAMELS[face[rollout]], int(pips[rollout])))
        for seat in game.copying:
            game, _ = play(game, Copy(seat, rewards(game, seat)[0]))
        assert (game.over, game.coins) == (True, tuple(scores[:, rollout]))
