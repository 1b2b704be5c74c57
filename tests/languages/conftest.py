import pytest

from tests.languages import pseudo
from tests.shortcuts import database_without_threads
from tests.sim import simulate


@pytest.fixture(scope="session")
def made_up_catalogues(tmp_path_factory):
    pseudo.write_catalogues(folder := tmp_path_factory.mktemp("locales"))
    return folder


@pytest.fixture
def made_up(made_up_catalogues):
    """The bot has English and the two made-up languages."""
    with pseudo.only(made_up_catalogues):
        yield made_up_catalogues


@pytest.fixture
async def abroad(made_up, tmp_path):
    """A world with the made-up languages."""
    with database_without_threads():
        async with simulate(tmp_path / "camelup.db") as world:
            yield world
