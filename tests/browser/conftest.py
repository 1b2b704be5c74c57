import pytest

from tests.browser.playing import DESK, PHONE, chromium


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module", params=[PHONE, DESK], ids=["touch", "keyboard"])
def device(request):
    return request.param
