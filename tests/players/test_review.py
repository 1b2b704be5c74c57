import pickle
from dataclasses import replace
from statistics import mean

import numpy as np
import pytest
from pydantic import TypeAdapter

from bot.game.moves import Bet, Copy, Partner, PlaceTile, Roll, Shake, TakeTicket
from bot.game.pieces import CAMELS, PIPS, Camel, Pile, Side
from bot.game.record import Record
from bot.players.ledger import ledger
from bot.players.review import Account, Review, review
from bot.wording.advice import highlights
from tests.players.games import EASY, HARD, MIXED_SIX, played, record_of

DECIDED = "1:purple 2:yellow 3:green 4:blue 16:red 9:white,black"
TOSS_UP = "1:purple 2:yellow 3:green 16:red,blue 9:white,black"


@pytest.mark.parametrize("seed", range(3))
def test_the_parts_add_up_to_the_score_also_as_shown(seed):
    record = played(MIXED_SIX, seed)
    found = review(record)
    for account, coins in zip(found.accounts, record.coins, strict=True):
        assert 3 + account.judgement + account.luck == coins
        assert 3 + float(f"{account.judgement:.1f}") + float(f"{account.luck:.1f}") == coins
    assert len(found.chances) == 1 + sum(isinstance(move, Roll) for move in record.moves)
    assert all(sum(chances.values()) == pytest.approx(1) for chances in found.chances)
    assert found.chances[-1][record.replay().ranking[0]] == 1


def test_a_saved_record_gets_the_same_review():
    record = played(MIXED_SIX, 0)
    first, second = review(record), review(Record.from_json(record.to_json()))
    assert first == second


@pytest.mark.parametrize(
    "choice",
    [
        Shake(1),
        TakeTicket(1, Camel.RED),
        PlaceTile(1, 5, Side.BOO),
        Bet(1, Pile.LOSER, Camel.RED),
        Partner(1, 2),
        Copy(1, 3),
    ],
)
def test_a_review_can_be_stored_whatever_the_best_call(choice):
    found = review(record_of(TOSS_UP, "ticket red", "roll blue 1"))
    found = replace(found, best_call=replace(found.best_call, choice=choice))
    stored = TypeAdapter(Review)
    assert stored.validate_json(stored.dump_json(found)) == found
    assert b"numpy" not in pickle.dumps(found)


def test_a_sure_thing_is_all_judgement():
    record = record_of(DECIDED, "bet winner red", "ticket red", "roll red 1")
    assert review(record).accounts == (Account(8, 0), Account(5, 0), Account(1, 0))


def test_a_long_shot_that_comes_in_is_luck():
    record = record_of(
        "1:purple 2:yellow 3:green 15:blue 16:red 9:white,black", "bet winner blue", "roll blue 3"
    )
    found = review(record)
    assert found.accounts[0].luck > 4 > found.accounts[0].judgement
    call, fluke, turn = highlights(found, ["Ada", "Bo", "Cy"])
    assert call.startswith("Best call: “Bet on Blue as the winner”, by Ada in leg 1, worth +")
    assert fluke.startswith("Luckiest break: in leg 1, a Blue 3 was worth +")
    assert fluke.endswith(" to Ada.")
    assert turn.startswith("Turning roll: in leg 1, a Blue 3 took Blue’s chance of winning from ")
    assert turn.endswith(" to 100%.")


def test_an_unfinished_game_has_no_review():
    with pytest.raises(ValueError, match="finished"):
        review(record_of(DECIDED, "ticket red"))


@pytest.mark.parametrize("earlier", [(), ("roll yellow 1", "roll green 1", "roll white 1")])
def test_luck_averages_zero_over_every_face_of_the_next_roll(earlier):
    """With a moved tile, partners, both piles, and a player who may run out of coins."""
    record = record_of(
        "5:purple 6:yellow 11:green 12:blue,red 9:white,black",
        *("ticket purple", "ticket red", "partner 1", "bet winner red", "tile 14 boo", "bet winner blue"),
        *(
            "ticket purple",
            "ticket blue",
            "bet winner red",
            "bet loser purple",
            "tile 13 boo",
            "roll purple 2",
        ),
        *("ticket purple", "ticket green", "ticket blue", "ticket green", "partner 0", "ticket red"),
        *("bet loser red", *earlier),
        players=6,
    )
    game = record.replay()
    lucks, weights = [], []
    for face in (face for face in CAMELS if face.die in game.pyramid):
        for pips in PIPS:
            *_, last = ledger(replace(record, moves=(*record.moves, Roll(game.turn, face, pips))))
            lucks.append(last.luck)
            weights.append(1 if face.crazy else 2)
    assert np.abs(lucks).max() > 2
    assert np.average(lucks, axis=0, weights=weights) == pytest.approx(np.zeros(6), abs=0.2)


def test_hard_shows_better_judgement_than_easy():
    accounts = [
        pair
        for seed in range(3)
        for pair in zip(MIXED_SIX, review(played(MIXED_SIX, seed)).accounts, strict=True)
    ]
    hard, easy = (mean(a.judgement for level, a in accounts if level is wanted) for wanted in (HARD, EASY))
    assert hard > easy + 5
