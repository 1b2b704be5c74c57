from random import Random

import numpy as np
import pytest
from pytest import approx

from bot.game.pieces import Die
from bot.odds.race import race_odds
from tests import model
from tests.game import positions
from tests.game.positions import stacks, tiles

OPENING = "1:red,blue 2:green 3:yellow,purple 15:white 16:black"


def odds(camels, sides="", pyramid=model.DICE, races=20_000, seed=0):
    return race_odds(
        stacks(camels), tiles(sides), list(map(Die, pyramid)), races, np.random.default_rng(seed)
    )


@pytest.mark.parametrize("area", positions.AREAS)
def test_races_match_the_model(area):
    rng = Random(str(area))
    track = positions.random_track(rng, area)
    sides = positions.random_tiles(rng, track, 3)
    pyramid = rng.sample(model.DICE, rng.randint(2, 6))
    winner, loser = model.race_odds(track, sides, pyramid, 3_000, rng)
    got = odds(positions.written(track), positions.written_tiles(sides), pyramid)
    assert got.winner == approx(winner, abs=0.03)
    assert got.loser == approx(loser, abs=0.03)


@pytest.mark.parametrize(
    ("camels", "sides"),
    [
        ("11:green 12:white,yellow 15:purple,black 16:red,blue", "13:boo"),
        ("1:white,red 2:blue 4:green,black 16:yellow,purple", "3:cheer"),
    ],
)
def test_a_race_that_must_end_in_this_leg_has_the_exact_odds_of_the_leg(camels, sides):
    track = {space: list(stack) for space, stack in stacks(camels).items()}
    places, _, race_ends = model.leg_odds(track, tiles(sides), model.DICE)
    got = odds(camels, sides, races=200_000)
    assert race_ends == approx(1)
    assert got.winner == approx({camel: chances[0] for camel, chances in places.items()}, abs=0.004)
    assert got.loser == approx({camel: chances[4] for camel, chances in places.items()}, abs=0.004)


def test_tiles_last_only_for_this_leg():
    assert odds(OPENING, "4:boo 6:cheer", ["red"]) == odds(OPENING, "", ["red"])
    assert odds(OPENING, "4:boo 6:cheer") != odds(OPENING, "")


@pytest.mark.parametrize("races", [1, 110, 65_536, 65_537])
def test_every_race_has_one_winner_and_one_loser(races):
    got = odds(OPENING, races=races)
    assert got.races == races
    assert (sum(got.winner.values()), sum(got.loser.values())) == approx((1, 1), abs=1e-9)


def test_the_seed_decides_the_races():
    assert odds(OPENING, seed=1, races=500) == odds(OPENING, seed=1, races=500) != odds(OPENING, races=500)


@pytest.mark.parametrize("pyramid", [["blue"], ["blue", "green", "grey"]])
@pytest.mark.parametrize(
    ("camels", "winner", "loser"),
    [
        ("1:green,yellow,purple 9:white,black 16:blue 17:red", "red", "green"),
        ("-2:white,red 1:green,yellow,purple 9:black 16:blue", "blue", "red"),
    ],
)
def test_a_finished_race_is_certain(camels, winner, loser, pyramid):
    got = odds(camels, pyramid=pyramid, races=110)
    assert (got.winner[winner], got.loser[loser]) == (1, 1)
