"""An explanation is read as a player would read it: from its words alone, with a pencil."""

import re
from functools import cache
from random import Random

import pytest

from bot.game.legal import choices
from bot.game.moves import Bet, Copy, Partner, PlaceTile, TakeTicket
from bot.game.pieces import Camel, Pile, Side
from bot.game.rules import play
from bot.game.state import seen_by
from bot.odds.leg import leg_odds
from bot.players.effects import Source
from bot.players.hints import Adviser
from bot.players.weights import load
from bot.wording.advice import explanation, reason
from tests.game.table import Table
from tests.players.games import EASY, MEDIUM, played, view_of

TABLES = (MEDIUM, EASY, MEDIUM), (EASY, MEDIUM) * 2, (MEDIUM, EASY, MEDIUM) * 2
ROUNDING = 0.11


@cache
def explained():
    """In each of many positions, the hints and any one action of each kind."""
    rng, found = Random(0), []
    for seed, levels in enumerate(TABLES):
        for step in list(played(levels, seed).steps())[::3]:
            seat = step.move.seat
            view = seen_by(step.before, seat)
            adviser, options = Adviser(view, seat), list(choices(view, seat))
            rng.shuffle(options)
            others = map(adviser.advice, {type(choice): choice for choice in options}.values())
            found += [(view, adviser, advice) for advice in (*adviser.best(3), *others)]
    return found


def of_kind(kind):
    found = [(view, advice) for view, _, advice in explained() if isinstance(advice.choice, kind)]
    assert len(found) > 20
    return found


def figures(text):
    text = text.replace("−", "-").replace("a sure coin", "1.0")
    return [float(n) for n in re.findall(r"-?\d+\.\d", re.sub(r"would pay about [\d.]+", "", text))]


def chances(text):
    beyond = {"<": -0.5, ">": 0.5, "": 0}
    return [(int(n) + beyond[sign]) / 100 for sign, n in re.findall(r"([<>]?)(\d+)%", text)]


def test_the_figures_add_up_to_the_worth_that_the_action_is_ranked_by():
    for _, adviser, advice in explained():
        if not isinstance(advice.choice, Copy):
            assert sum(figures(explanation(advice))) == pytest.approx(advice.worth), explanation(advice)
        assert advice.worth == pytest.approx(adviser.worth(advice.choice), abs=0.3), explanation(advice)


def test_a_tickets_average_follows_from_the_chances_given():
    for _, advice in of_kind(TakeTicket):
        text = explanation(advice)
        first, second = [*chances(text), 0][:2]
        value = int(re.search(r"First pays (\d)", text)[1])
        assert figures(text)[0] == pytest.approx(first * value + second - (1 - first - second), abs=ROUNDING)


def test_a_cards_average_follows_from_the_chance_and_the_prize_given():
    for _, advice in of_kind(Bet):
        text = explanation(advice)
        [chance], prize = chances(text), float(re.search(r"would pay about (\d(\.\d)?)", text)[1])
        assert figures(text)[0] == pytest.approx(chance * prize - (1 - chance), abs=ROUNDING)


def test_a_tiles_figures_agree_with_the_exact_odds():
    for view, advice in of_kind(PlaceTile):
        tile, effects, text = advice.choice, dict(advice.effects), explanation(advice)
        before, after = (leg_odds(g.stacks, g.tiles, g.pyramid) for g in (view, play(view, tile)[0]))
        tickets = [sum(after.worth(t) - before.worth(t) for t in player.tickets) for player in view.players]
        own, old = tickets.pop(tile.seat), view.players[tile.seat].tile
        exact = {
            Source.OLD_TILE: -before.landings[old.space] if old else 0,
            Source.OWN_TICKETS: own,
            Source.RIVALS_TICKETS: -sum(tickets) / len(tickets),
        }
        assert {cause: effects.get(cause, 0) for cause in exact} == pytest.approx(exact, abs=0.2)
        assert figures(text)[0] == pytest.approx(after.landings[tile.space], abs=ROUNDING)
        assert "more than once" in text or figures(text)[0] == pytest.approx(chances(text)[0], abs=ROUNDING)


def test_every_cause_named_is_there_on_the_table():
    named = set()
    for view, _, advice in explained():
        seat, choice = advice.choice.seat, advice.choice
        own, rivals = view.players[seat], view.players[:seat] + view.players[seat + 1 :]
        needs = {
            Source.OLD_TILE: own.tile,
            Source.TILE_MOVED: own.tile,
            Source.OWN_TICKETS: own.tickets,
            Source.RIVALS_TICKETS: any(rival.tickets for rival in rivals),
            Source.RIVALS_TILES: any(rival.tile for rival in rivals),
            Source.FINISH_CARDS: view.cards,
            Source.COPIES: any(player.partner is not None for player in view.players),
            Source.PARTNERS_COPY: own.partner is not None or isinstance(choice, Partner),
            Source.LEG_ENDS: len(view.pyramid) == 2,
            Source.NO_DEBT: any(
                player.coins <= len(player.tickets) + sum(card.seat == at for card in view.cards)
                for at, player in enumerate(view.players)
            ),
        }
        for cause, _ in advice.effects:
            assert needs.get(cause, True), explanation(advice)
            named.add(cause)
    assert named >= needs.keys() - {Source.RIVALS_TILES, Source.TILE_MOVED, Source.LEG_ENDS}


@pytest.mark.parametrize("error", [-5, 5])
def test_a_card_that_cannot_be_right_takes_no_prize_whatever_the_fitted_estimate(monkeypatch, error):
    view, seat = view_of(Table("1:red 2:yellow 3:green 12:blue 14:purple 15:white 16:black"))
    adviser, bet = Adviser(view, seat), Bet(seat, Pile.LOSER, Camel.PURPLE)
    errors = iter([error, 0])
    monkeypatch.setattr(type(load().network), "__call__", lambda *_: next(errors))
    assert adviser.advice(bet).worth <= -0.9
    assert "later cards pay less" not in explanation(adviser.advice(bet))


def test_a_tile_ahead_of_my_own_camel_says_so_and_what_moving_it_gives_up():
    table = Table("1:purple 2:yellow 3:green 7:blue,red 15:white 16:black")
    table.play("ticket red", "roll blue 1", "ticket green", "tile 4 cheer", "ticket yellow", "ticket yellow")
    view, seat = view_of(table)
    advice = Adviser(view, seat).advice(PlaceTile(seat, 9, Side.BOO))
    for text in (reason(advice), explanation(advice)):
        assert "It hurts your tickets" in text and "You give up what your tile earns where it is" in text


def test_a_tile_that_steers_camels_away_from_a_rivals_says_so():
    table = Table("1:purple,yellow,green,blue,red 15:white 16:black").play("tile 5 cheer")
    view, seat = view_of(table)
    text = explanation(Adviser(view, seat).advice(PlaceTile(seat, 2, Side.BOO)))
    assert "The others’ tiles earn less: +" in text
