import pytest

from tests.faults.watching import cheap_pictures


@pytest.fixture(autouse=True)
def no_drawing():
    with cheap_pictures():
        yield
