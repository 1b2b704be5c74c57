import pytest

from tests.cogs.test_puzzle import red_wins


@pytest.fixture(autouse=True)
def little_work(monkeypatch):
    monkeypatch.setattr("bot.learning.daily.puzzle_for", red_wins)
