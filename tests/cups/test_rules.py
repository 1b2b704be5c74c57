"""The draw, the points, and reading a start."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.cups import draw
from bot.cups.standings import points, standings
from bot.cups.state import Cup, Entrant, Heat, RoundScore
from bot.engine.limits import DAY, HOUR, MINUTE
from bot.engine.refusals import Refused
from cogs.cups.starts import start_time

NOW = 1_800_000_000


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


DELAYS = {
    90 * MINUTE: [
        "90m",
        "90 min",
        "90mins",
        " 90 Minutes ",
        '"90m"',
        "1h30",
        "1h 30m",
        "1.5h",
        "1,5 hours",
        "９０ｍ",
    ],
    HOUR: ["an hour", "in 1 hr", "1 hour from now", "`1H`", "\ufeff3600s\r\n", f"<t:{NOW + 3600}>"],
    30 * MINUTE: ["half an hour", "in 30 minutes.", "1800 secs", f"<t:{NOW + 1800}:R>"],
    3 * DAY + 2 * HOUR: ["3d2h", "3 days, 2 hrs", "in 3 days and 2 hours"],
    7 * DAY: ["1w", "a week", "7 days"],
    30 * DAY: ["30 days"],
}


def test_a_start_is_read_as_people_type_it():
    for delay, spellings in DELAYS.items():
        assert {typed: start_time(typed, NOW) - NOW for typed in spellings} == dict.fromkeys(spellings, delay)


@pytest.mark.parametrize(
    ("language", "typed"),
    [("de", "in 2 Tagen"), ("fr", "2 jours"), ("pl", "2 dni"), ("ja", "48時間"), ("it", "2d")],
)
def test_a_start_may_be_in_the_organisers_language(language, typed, monkeypatch):
    monkeypatch.setattr("cogs.cups.starts.language", lambda: language)
    assert start_time(typed, NOW) == NOW + 2 * DAY


@pytest.mark.parametrize(
    ("cause", "spellings"),
    [
        (
            "isn’t clear",
            ["", "soon", "20", "8pm", "20:00", "-5m", "1 month", "2mo", "5m ago", "1e9s", "3 d 4"],
        ),
        ("not in the future", ["0m", f"<t:{NOW - 1}:F>"]),
        ("at most 30 days", ["31 days", "9" * 90 + "w", f"<t:{NOW}000>"]),
    ],
)
def test_any_other_start_is_refused_with_its_cause(cause, spellings):
    for typed in spellings:
        with pytest.raises(Refused, match=cause):
            start_time(typed, NOW)
