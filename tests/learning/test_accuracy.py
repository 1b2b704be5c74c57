import re

import pytest

from bot.game.legal import choices
from bot.game.moves import Bet, Copy, as_choice
from bot.game.pieces import Camel, Pile
from bot.game.state import seen_by
from bot.learning.accuracy import Performance, compare, performance
from bot.words.advice import explanation
from tests.game.table import QUIET_LEG, SPREAD
from tests.players.games import MIXED_SIX, played, record_of

DECIDED = "1:purple 2:yellow 3:green 4:blue 16:red 9:white,black"
TOSS_UP = "1:purple 2:yellow 3:green 16:red,blue 9:white,black"


def compared(record, number):
    before, move, _, _ = list(record.steps())[number - 1]
    return compare(seen_by(before, move.seat), as_choice(move))


def test_the_costliest_turns_come_worst_first_and_leave_out_a_stand_ins():
    moves = "roll purple 1", "roll yellow 1", "roll green 1", "ticket purple", "bet winner red", "roll red 1"
    record = record_of(DECIDED, *moves)
    found = performance(record, 0)
    assert (found.turns, set(found.costliest)) == (2, {1, 4})
    weighed = [compared(record, number) for number in found.costliest]
    costs = [each.cost(*each.others) for each in weighed]
    assert all(each.best.choice == Bet(0, Pile.WINNER, Camel.RED) for each in weighed)
    assert costs[0] >= costs[1] - 0.1 > 3, "to within rounding"
    assert found.coins_lost == pytest.approx(sum(costs), abs=0.2)
    assert performance(record, 0, skip={4}).costliest == (1,)


def test_a_declined_reward_is_a_costly_turn():
    moves = "ticket red", "partner 0", "ticket blue", "ticket blue", *QUIET_LEG, "1: copy 0"
    record = record_of(SPREAD, *moves, players=6)
    assert performance(record, 1, skip=range(1, 10)) == Performance(1, 5, (10,))
    assert compared(record, 10).best.choice == Copy(1, 5)


def test_turns_are_judged_without_the_others_cards_or_the_dice_to_come():
    def judged(hidden, ending):
        return performance(record_of(TOSS_UP, f"bet winner {hidden}", "ticket purple", ending), 1)

    assert judged("blue", "roll blue 1") == judged("green", "roll red 3") != Performance(1, 0, ())


def test_players_who_work_out_the_odds_are_more_accurate():
    hard, easy, medium = (performance(played(MIXED_SIX, 0), seat) for seat in range(3))
    assert 1 >= min(hard.accuracy, medium.accuracy) > easy.accuracy + 0.1 > 0.1
    assert len(easy.costliest) == 3
    assert (Performance(10, 0, ()).accuracy, round(Performance(10, 7, ()).accuracy, 2)) == (1, 0.5)


def test_the_figures_in_an_explanation_add_up_to_the_worth_of_any_action():
    kinds = set()
    for step in list(played(MIXED_SIX, 0).steps())[5::29]:
        view = seen_by(step.before, step.move.seat)
        for advice in compare(view, *choices(view, step.move.seat)).others:
            text = explanation(advice).replace("−", "-").replace("a sure coin", "1.0")
            figures = sum(map(float, re.findall(r"[-+]?\d+\.\d", text)))
            assert isinstance(advice.choice, Copy) or figures == pytest.approx(advice.worth), text
            kinds.add(type(advice.choice))
    assert len(kinds) >= 5
