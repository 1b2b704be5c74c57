import sqlite3
from contextlib import closing
from itertools import combinations

from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot.storage.migrate import migrations
from bot.storage.ratings import rate


@settings(derandomize=True, deadline=None)
@given(st.lists(st.integers(0, 4), min_size=2, max_size=8))
@example([5, 5, 3, 2])
def test_among_newcomers_more_coins_are_more_points_and_equal_coins_equal(coins):
    with closing(sqlite3.connect(":memory:")) as file:
        file.executescript("".join(migrations()))
        rate(file, 1, range(len(coins)), coins)
        points = [points for (points,) in file.execute("SELECT points FROM ratings ORDER BY user")]
    for a, b in combinations(range(len(coins)), 2):
        assert (coins[a] > coins[b], coins[a] == coins[b]) == (points[a] > points[b], points[a] == points[b])
