import pytest

from bot.game.moves import Bet, Copy, as_choice
from bot.game.pieces import Camel, Pile
from bot.game.state import seen_by
from bot.learning.accuracy import Performance, compare, performance
from tests.game.table import QUIET_LEG, SPREAD
from tests.players.games import MIXED_SIX, played, record_of

DECIDED = "1:purple 2:yellow 3:green 4:blue 16:red 9:white,black"
NO_LOSER_YET = "1:purple,yellow,green,blue 16:red 9:white,black"
TOSS_UP = "1:purple 2:yellow 3:green 16:red,blue 9:white,black"


def compared(record, number):
    before, move, _, _ = list(record.steps())[number - 1]
    return compare(seen_by(before, move.seat), as_choice(move))


def test_a_chance_missed_twice_costs_once_and_a_stand_ins_turns_are_left_out():
    moves = "roll purple 1", "roll yellow 1", "roll green 1", "roll blue 1", "ticket red", "roll red 1"
    record = record_of(DECIDED, *moves)
    found = performance(record, 0)
    weighed = {number: compared(record, number) for number in (1, 4)}
    assert all(each.best.choice == Bet(0, Pile.WINNER, Camel.RED) for each in weighed.values())
    costs = {number: each.cost(*each.others) for number, each in weighed.items()}
    [(number, cost)] = found.costliest
    assert found.turns == 2 and cost == pytest.approx(max(costs.values()), abs=0.3)
    assert [each for each, _ in performance(record, 0, skip={number}).costliest] == [5 - number]


def test_a_chance_taken_a_turn_late_costs_what_waiting_lost():
    def cost_of_waiting(meanwhile):
        moves = "ticket red", meanwhile, "ticket blue", "bet winner red", "roll red 1"
        return performance(record_of(NO_LOSER_YET, *moves), 0).coins_lost

    still_8, only_5 = map(cost_of_waiting, ("ticket green", "bet winner red"))
    assert still_8 < 1.5 and 1.5 < only_5 - still_8 < 4.5


def test_a_declined_reward_is_a_costly_turn():
    moves = "ticket red", "partner 0", "ticket blue", "ticket blue", *QUIET_LEG, "1: copy 0"
    record = record_of(SPREAD, *moves, players=6)
    assert performance(record, 1, skip=range(1, 10)) == Performance(1, 5, ((10, 5),))
    assert compared(record, 10).best.choice == Copy(1, 5)


def test_turns_are_judged_without_the_others_cards_or_the_dice_to_come():
    def judged(hidden, ending):
        return performance(record_of(TOSS_UP, f"bet winner {hidden}", "ticket purple", ending), 1)

    assert judged("blue", "roll blue 1") == judged("green", "roll red 3") != Performance(1, 0, ())


def test_players_who_work_out_the_odds_are_more_accurate():
    hard, easy, medium = (performance(played(MIXED_SIX, 0), seat) for seat in range(3))
    assert 1 >= min(hard.accuracy, medium.accuracy) > easy.accuracy + 0.1 > 0.1
    lessons = [compared(played(MIXED_SIX, 0), number).best.choice for number, _ in easy.costliest]
    assert len({(type(best), getattr(best, "pile", None)) for best in lessons}) == len(lessons) == 3
    assert list(easy.costliest) == sorted(easy.costliest, key=lambda turn: -turn[1])
    assert (Performance(10, 0, ()).accuracy, round(Performance(10, 7, ()).accuracy, 2)) == (1, 0.5)
