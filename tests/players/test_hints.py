import pytest

from bot.game.legal import choices
from bot.game.moves import Bet, Copy, Partner, PlaceTile, Shake, TakeTicket
from bot.game.pieces import Camel, Pile, Side
from bot.game.state import seen_by
from bot.i18n import percent, signed
from bot.players.hints import outlook
from bot.wording.advice import action, reason
from tests.game.table import QUIET_LEG, Table
from tests.players.games import MIXED_SIX, played, view_of


def advise(view, seat):
    return outlook(view, seat, with_advice=True).advice


def test_hints_are_legal_distinct_and_best_first_all_through_a_game():
    for step in list(played(MIXED_SIX, 0).steps())[::4]:
        seat = step.move.seat
        hints = advise(seen_by(step.before, seat), seat)
        assert 2 <= len(hints) == len({hint.choice for hint in hints}) <= 3
        assert sum(isinstance(hint.choice, PlaceTile) for hint in hints) <= 1
        assert [hint.worth for hint in hints] == sorted((hint.worth for hint in hints), reverse=True)
        assert all(
            hint.choice in choices(step.before, seat) and 0 < len(reason(hint)) < 250 for hint in hints
        )


def test_reasons_quote_the_chances_of_the_table_which_is_the_same_without_advice():
    quoted = set()
    for step in list(played(MIXED_SIX, 0).steps())[::5]:
        view = seen_by(step.before, step.move.seat)
        found, plain = (outlook(view, step.move.seat, with_advice=wanted) for wanted in (True, False))
        assert (found.leg, found.race, ()) == (plain.leg, plain.race, plain.advice)
        for advice in found.advice:
            quoted.add(type(choice := advice.choice))
            if isinstance(choice, TakeTicket):
                assert (advice.chance, advice.second) == found.leg.places[choice.camel][:2]
            if isinstance(choice, Bet):
                assert advice.chance == getattr(found.race, choice.pile)[choice.camel]
    assert quoted >= {TakeTicket, Bet}


def test_a_tickets_reason_gives_the_exact_chance():
    """Of the two dice left, only a blue 2 or 3 changes the lead: one time in three."""
    table = Table("1:purple 2:yellow 3:green 7:blue 8:red 15:white 16:black")
    table.play("roll purple 1", "roll yellow 1", "roll green 1", "roll red 1")
    hints = advise(*view_of(table))
    assert (hints[0].choice, reason(hints[0]).split(". ")[0].rstrip(".")) == (
        TakeTicket(1, Camel.RED),
        "Red leads this leg 67% of the time, and is second 33%",
    )
    assert hints == advise(*view_of(table))


def test_a_partner_is_told_the_best_reward_first_and_others_are_told_nothing():
    game = Table(players=6).play("ticket red", "partner 0", "ticket blue", "ticket blue", *QUIET_LEG).game
    assert [hint.choice for hint in advise(seen_by(game, 1), 1)] == [Copy(1, 5), Copy(1, 1), Copy(1, 0)]
    assert advise(seen_by(game, 2), 2) == ()


@pytest.mark.parametrize(
    ("choice", "words"),
    [
        (Shake(0), "Roll"),
        (TakeTicket(0, Camel.RED), "Take a Red ticket"),
        (PlaceTile(0, 7, Side.BOO), "Put a booing tile on 7"),
        (PlaceTile(0, 7, Side.CHEER), "Put a cheering tile on 7"),
        (Bet(0, Pile.LOSER, Camel.BLUE), "Bet on Blue as the loser"),
        (Partner(0, 1), "Partner with Bo"),
        (Copy(0, 5), "Copy a reward of 5"),
        (Copy(0, 0), "Copy nothing"),
    ],
)
def test_actions_in_words(choice, words):
    assert action(choice, ["Ada", "Bo"]) == words


def test_rounding_makes_no_certainty_and_no_negative_zero():
    chances = 0, 0.001, 0.009, 0.01, 0.62, 0.99, 0.991, 1
    assert " ".join(map(percent, chances)) == "0% <1% <1% 1% 62% 99% >99% 100%"
    assert [signed(coins, 1) for coins in (-0.01, -1.5, 2)] == ["0.0", "−1.5", "+2.0"]
