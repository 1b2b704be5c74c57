from random import Random

import pytest
from pytest import approx

from bot.game.pieces import Die
from bot.odds.leg import leg_odds
from tests import model
from tests.game import positions
from tests.game.positions import stacks, tiles


def odds(camels, pyramid, sides=""):
    return leg_odds(stacks(camels), tiles(sides), [Die(die) for die in pyramid.split()])


def assert_matches_model(rng, area, dice):
    track = positions.random_track(rng, area)
    sides = positions.random_tiles(rng, track, rng.choice([0, 1, 3, 8]))
    pyramid = rng.sample(model.DICE, dice)
    places, landings, race_ends = model.leg_odds(track, sides, pyramid)
    got = odds(positions.written(track), " ".join(pyramid), positions.written_tiles(sides))
    assert got.places == {camel: approx(chances) for camel, chances in places.items()}
    assert got.landings == approx(landings)
    assert got.race_ends == approx(race_ends)


@pytest.mark.parametrize("area", positions.AREAS)
def test_the_rest_of_a_leg_matches_the_model(area):
    rng = Random(str(area))
    for dice in [1, 5, *[2, 3, 4] * 5]:
        assert_matches_model(rng, area, dice)


@pytest.mark.parametrize("area", [positions.OPENING, positions.NEAR_THE_FINISH, positions.NEAR_THE_START])
def test_a_whole_leg_matches_the_model(area):
    assert_matches_model(Random(6), area, 6)


def test_one_of_two_dice_comes_out_and_two_of_its_numbers_take_the_lead():
    leg = odds("1:green,yellow,purple 5:red 7:blue 15:white,black", "red grey")
    assert leg.places["red"] == approx((1 / 3, 2 / 3, 0, 0, 0))
    assert leg.landings == approx(
        dict.fromkeys(range(1, 17), 0) | dict.fromkeys([6, 7, 8, 12, 13, 14], 1 / 6)
    )
    assert leg.race_ends == 0


def test_a_landing_counts_where_the_tile_is_and_not_where_it_sends_the_unit():
    leg = odds("1:green,yellow,purple 5:red 7:blue 15:white,black", "red grey", "8:cheer")
    assert (leg.landings[8], leg.landings[9]) == approx((1 / 6, 0))


def test_no_die_is_rolled_once_the_line_is_crossed():
    leg = odds("1:green,yellow,purple 9:white,black 16:blue,red", "red blue green yellow purple grey")
    assert leg.race_ends == approx(1)
    assert leg.places["red"][0] == approx(1)


@pytest.mark.parametrize(
    ("camels", "first", "last"),
    [
        ("1:green,yellow,purple 9:white,black 16:blue 17:red", "red", "green"),
        ("-2:white,red 1:green,yellow,purple 9:black 16:blue", "blue", "red"),
    ],
)
def test_a_finished_race_is_certain(camels, first, last):
    leg = odds(camels, "blue green yellow")
    assert (leg.places[first][0], leg.places[last][4], leg.race_ends) == (1, 1, 1)
    assert not any(leg.landings.values())
