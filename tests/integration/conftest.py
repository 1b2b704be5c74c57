"""The real process on the strict mock, in simulated time."""

import sys

import pytest

from tests.mock.discord import mock_discord


@pytest.fixture
def path(tmp_path):
    return tmp_path / "camelup.db"


@pytest.fixture
def discord():
    if sys.platform != "linux":
        pytest.skip("Simulated time needs Linux")
    with mock_discord(simulated_time=True) as discord:
        yield discord
