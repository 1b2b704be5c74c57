"""An action's worth in coins, which hints, reviews and puzzles show."""

import numpy as np
import pytest

from bot.game.legal import choices
from bot.game.moves import Bet, Shake, TakeTicket
from bot.game.pieces import RACERS, Camel, Pile
from bot.game.state import seen_by
from bot.odds.leg import leg_odds
from bot.players.appraisal import Appraisal
from bot.players.guessing import guess_piles
from bot.players.rollouts import sample
from bot.players.utility import lead, win_chances
from bot.players.weights import load
from tests.game.table import Table
from tests.players.games import MEDIUM, played, view_of


def appraise(table):
    return Appraisal(*view_of(table), np.random.default_rng(1))


def later(appraisal, choice):
    return appraisal.worth(choice) - appraisal.gain(choice)


def test_a_ticket_gains_what_the_exact_odds_say_and_a_roll_one_coin():
    table = Table("4:red,blue 5:green 7:yellow,purple 9:white 14:black", 4).play("roll green 1")
    game, appraisal = table.game, appraise(table)
    odds = leg_odds(game.stacks, game.tiles, game.pyramid)
    assert appraisal.gain(Shake(1)) == pytest.approx(1)
    for camel in RACERS:
        exact = odds.worth(game.top_ticket(camel))
        assert appraisal.gain(TakeTicket(1, camel)) == pytest.approx(exact, abs=0.12)


def test_the_first_roll_of_an_open_leg_helps_the_next_player():
    table = Table("1:red,blue 2:green 3:yellow,purple 15:white 16:black", 4)
    assert later(appraise(table), Shake(0)) < 0


def test_a_card_is_worth_less_than_it_pays_while_there_is_time_to_play_it_later():
    cards = [f"bet winner {camel}" for camel in ("blue", "green", "yellow", "purple")]
    early = Table("3:purple 4:yellow,green 5:blue 7:red 15:white,black", 4).play(*cards)
    assert later(appraise(early), Bet(0, Pile.WINNER, Camel.RED)) < -0.3


@pytest.mark.parametrize("players", [3, 8])
def test_later_turns_never_outweigh_a_top_prize_for_any_legal_action(players):
    """The network is fitted on sensible play, but a review asks it about any move."""
    for step in list(played((MEDIUM,) * players, 0).steps())[::12]:
        game = step.before
        if not game.copying:
            appraisal = Appraisal(seen_by(game, game.turn), game.turn, np.random.default_rng(1), races=360)
            assert all(abs(later(appraisal, choice)) < 5 for choice in choices(game, game.turn))


def test_a_hidden_card_is_taken_for_the_favourite_and_a_second_for_another_colour():
    table = Table("1:purple,yellow,green 9:blue 13:red 5:white,black")
    table.play("bet winner purple", "roll purple 1", "roll yellow 1", "bet winner green")
    view, rng = seen_by(table.game, 1), np.random.default_rng(1)
    rollouts = sample(view, 500, rng)
    right = guess_piles(view, rollouts, load().sharpness, rng).right_cards[Pile.WINNER]
    assert right.max() == 1
    assert right[rollouts.right(Pile.WINNER)[RACERS.index(Camel.RED)]].mean() > 0.95


def test_a_lead_counts_for_less_the_longer_the_race_has_to_run():
    scores = np.array([[12], [8], [4]])
    soon, late = (win_chances(scores, np.array([rolls])) for rolls in (1, 25))
    assert lead(scores, 0) == 6
    assert (soon.sum(), late.sum()) == pytest.approx((1, 1))
    assert soon[0] > 0.95 > 0.65 > late[0] > late[1] > late[2]


@pytest.mark.parametrize("players", [3, 4, 6, 8])
@pytest.mark.parametrize(
    "camels",
    [
        "1:purple 2:yellow 3:green 4:blue 16:red 9:white,black",
        "7:purple,yellow 8:green,blue 14:red 3:white,black",
    ],
)
def test_a_sure_top_prize_is_not_left_for_the_next_player(camels, players):
    """Computers never leave a pile empty this late, but people do."""
    table = Table(camels, players)
    assert appraise(table).ranked(choices(table.game, 0))[0][0] == Bet(0, Pile.WINNER, Camel.RED)
