from unittest.mock import patch

import pytest

from tests.cups.playing import sketch
from tests.faults.watching import cheap_pictures


@pytest.fixture(autouse=True)
def no_drawing():
    with cheap_pictures(), patch("cogs.cups.post.draw_podium", sketch):
        yield
