from itertools import combinations, pairwise
from random import Random

import numpy as np
import pytest

from bot.game.moves import Bet
from bot.game.pieces import RACERS, Pile
from rendering import chart
from rendering.art.palette import COATS
from rendering.chart import draw_chart
from tests.rendering.looking import pixels
from tests.rendering.positions import chances, endless, played, stacks

ONE_ROLL = played(0, 3, stacks("16:red,blue,green,yellow,purple 1:white,black"), rolling=1)


@pytest.mark.parametrize("record", [played(5), endless(legs=20), ONE_ROLL], ids=["usual", "long", "one roll"])
def test_each_band_is_as_thick_as_its_chance(record):
    shares = dict(zip(RACERS, (0.4, 0.3, 0.2, 0.1, 0), strict=True))
    plot = pixels(draw_chart(record, [shares] * len(chances(record))))[138:578, 196:1014]
    for camel, share in shares.items():
        assert (plot == COATS[camel].body).all(axis=2).mean() == pytest.approx(share, abs=0.025)


@pytest.mark.parametrize("record", [played(5), ONE_ROLL], ids=["usual", "one roll"])
def test_the_winner_is_labelled_however_thin_its_band_was(record):
    winner = record.replay().ranking[0]
    hopeless = {camel: 0 if camel is winner else 0.25 for camel in RACERS}
    picture = pixels(draw_chart(record, [hopeless] * len(chances(record))))
    assert (picture[590:650, 800:1014] == COATS[winner].body).all(axis=2).mean() > 0.3


@pytest.mark.parametrize("legs", [1, 4, 7, 12, 30])
def test_cards_stay_inside_their_leg_and_clear_of_each_other(legs):
    rng, edges = Random(legs), np.linspace(196, 1014, legs + 1).tolist()
    for _ in range(200):
        first = rng.randint(1, legs)
        moments = sorted((min(legs, first + rng.choice((0, 0, 1))), rng.randrange(5)) for _ in RACERS)
        bets = [chart._TimedBet(*at, Bet(0, Pile.WINNER, c)) for at, c in zip(moments, RACERS, strict=True)]
        cards = chart._lay_out(bets, edges)
        assert [card.bet for card in cards] == [each.bet for each in bets]
        half = min(23, 818 / legs / 2 - 0.01)
        for card, (leg, _) in zip(cards, moments, strict=True):
            assert edges[leg - 1] <= card.x - half < card.x + half <= edges[leg]
        assert all(a.row != b.row or abs(a.x - b.x) > 47 for a, b in combinations(cards, 2))


@pytest.mark.parametrize("seed", range(3))
def test_every_bet_is_drawn_in_the_leg_that_it_was_made_in(seed):
    record = played(seed, 6, rolling=0.1)
    lanes = pixels(draw_chart(record, chances(record)))[720:]
    steps = list(record.steps())
    edges = np.linspace(196, 1014, steps[-1].before.leg + 1).round().astype(int)
    made = {(step.before.leg, step.move.camel) for step in steps if isinstance(step.move, Bet)}
    drawn = {
        (leg, camel)
        for leg, (left, right) in enumerate(pairwise(edges), 1)
        for camel in RACERS
        if (lanes[:, left:right] == COATS[camel].body).all(axis=2).sum() > 50
    }
    assert drawn == made and len(made) > 5
