import pytest

from tests.cogs.test_puzzle import red_wins
from tests.faults.watching import cheap_pictures


@pytest.fixture(autouse=True)
def little_work(monkeypatch):
    monkeypatch.setattr("bot.learning.daily.puzzle_for", red_wins)
    with cheap_pictures():
        yield
