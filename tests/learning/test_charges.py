import pytest

from bot.game.moves import Shake
from bot.game.state import seen_by
from bot.learning.accuracy import compare, performance
from tests.learning.charges import KINDS, SEATS, check_charges, game, with_fewer_races


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    with_fewer_races(monkeypatch)


@pytest.mark.parametrize(("kind", "rivals_too"), [("loser", True), ("ticket", False)])
@pytest.mark.slow
def test_leaving_out_a_kind_of_action_is_charged_about_what_it_loses(kind, rivals_too):
    check_charges(kind, rivals_too, games=6)


def test_a_table_that_never_bets_on_the_loser_is_told_so_once_and_charged_about_one_card():
    record = game(0, "loser", SEATS, SEATS)
    steps = list(record.steps())
    for seat in SEATS[:2]:
        found = performance(record, seat)
        turns = [steps[number - 1] for number, _ in found.costliest]
        [best] = [compare(seen_by(turn.before, seat), Shake(seat)).best.choice for turn in turns]
        assert KINDS["loser"](best) and 0.5 < found.coins_lost < 9
