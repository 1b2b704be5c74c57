"""What the review charges for leaving out each kind of action, next to what that really loses."""

import pytest

from tests.learning.charges import KINDS, check_charges, with_fewer_races


@pytest.mark.parametrize("rivals_too", [False, True])
@pytest.mark.parametrize("kind", KINDS)
def test_charges(monkeypatch, kind, rivals_too):
    with_fewer_races(monkeypatch)
    check_charges(kind, rivals_too, games=16)
