from dataclasses import replace
from itertools import combinations

import pytest

from bot.game.moves import Bet
from bot.game.pieces import RACERS, Pile
from rendering import chart
from rendering.board import WIDTH
from rendering.chart import draw_chart
from rendering.palette import COATS
from tests.rendering.looking import bounds, overlap, pixels
from tests.rendering.positions import NAMES, chances, endless, played, stacks

ONE_ROLL = played(0, 3, stacks("16:red,blue,green,yellow,purple 1:white,black"), rolling=1)


@pytest.mark.parametrize("record", [played(5), endless(legs=20), ONE_ROLL], ids=["usual", "long", "one roll"])
def test_each_band_is_as_thick_as_its_chance(record):
    shares = dict(zip(RACERS, (0.4, 0.3, 0.2, 0.1, 0), strict=True))
    plot = pixels(draw_chart(record, [shares] * len(chances(record))))[138:578, 196:1014]
    for camel, share in shares.items():
        assert (plot == COATS[camel].body).all(axis=2).mean() == pytest.approx(share, abs=0.025)


@pytest.mark.parametrize("x", [196, 1014])
def test_forty_bets_at_one_moment_all_show_in_their_players_lanes(x):
    bets = tuple(Bet(seat, list(Pile)[seat % 2], camel) for camel in RACERS for seat in range(8))
    stamps = chart._bets(replace(ONE_ROLL, players=NAMES, moves=bets), [x])
    assert not any(overlap([one], [other]) for one, other in combinations(stamps, 2))
    assert bounds(stamps)[2] <= WIDTH
    cards = [stamp for stamp in stamps if stamp.left > 150]
    cards.sort(key=lambda stamp: (stamp.top, stamp.left))
    in_order = sorted(bets, key=lambda bet: bet.seat)
    assert [card.sprite for card in cards] == [chart._card(bet.pile, bet.camel) for bet in in_order]


def test_a_bet_is_marked_after_the_rolls_that_came_before_it():
    record = endless(legs=1)
    bet = Bet(0, Pile.WINNER, RACERS[0])
    assert chart._wagers(replace(record, moves=(*record.moves[:4], bet))) == [(3, bet)]
