"""The draw and the points."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.cups import draw
from bot.cups.standings import points, standings
from bot.cups.state import Cup, Entrant, Heat, RoundScore


def test_any_field_sits_at_tables_of_four_to_six_that_are_as_equal_as_can_be():
    for people in range(3, 201):
        tables = draw.in_order(range(people))
        sizes = [len(table) for table in tables]
        assert [person for table in tables for person in table] == list(range(people))
        assert max(sizes) - min(sizes) <= 1 and max(sizes) <= 6
        assert min(sizes) >= (3 if people in (3, 7) else 4)


@pytest.mark.parametrize(
    ("people", "fewest"), [(6, 15), (8, 4), (12, 12), (16, 7), (20, 4), (25, 0), (48, 0), (200, 0)]
)
def test_a_second_round_has_the_fewest_repeated_opponents_that_it_can(people, fewest):
    for seed in range(3):
        rng, first = Random(seed), draw.in_order(range(people))
        second = draw.apart(rng.sample(range(people), people), first, rng)
        pairs = Counter(pair for table in first + second for pair in combinations(sorted(table), 2))
        assert sorted(person for table in second for person in table) == list(range(people))
        assert sum(times > 1 for times in pairs.values()) == fewest


@settings(derandomize=True, max_examples=100)
@given(st.lists(st.integers(0, 5), min_size=3, max_size=6))
def test_points_follow_places_and_average_the_same_at_any_table(coins):
    earned = points(coins)
    assert sum(earned) == 60 * len(coins)
    for (coins_a, points_a), (coins_b, points_b) in combinations(zip(coins, earned, strict=True), 2):
        assert (coins_a > coins_b, coins_a == coins_b) == (points_a > points_b, points_a == points_b)


def test_ties_share_the_points_of_their_places():
    assert points([9, 7, 5, 3, 1]) == [120, 90, 60, 30, 0]
    assert points([9, 9, 5, 1, 1]) == [105, 105, 60, 15, 15]


def test_coins_break_ties_in_the_standings_and_those_level_on_both_share_a_place():
    scores = {1: RoundScore(60, 9), 2: RoundScore(60, 20), 3: RoundScore(80, 1), 4: RoundScore(60, 20)}
    entrants = {number: Entrant(number, "", "") for number in scores}
    cup = Cup(1, None, None, None, 0, 0, entrants=entrants, rounds=((Heat(tuple(scores), 1, scores),),))
    assert [(line.place, line.entrant) for line in standings(cup)] == [(1, 3), (2, 2), (2, 4), (4, 1)]
