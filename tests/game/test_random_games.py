"""Random games, played by the product and by the model side by side."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.game import legal
from bot.game.errors import IllegalMove
from bot.game.record import Record, move_from_json, move_to_json
from bot.game.rules import play
from bot.game.state import Game
from tests import model
from tests.game import positions


def any_move(rng, seats):
    """Well formed, but as likely as not against the rules."""
    camel = rng.choice(model.RACERS + model.CRAZY)
    return {"seat": rng.choice(seats)} | rng.choice(
        [
            {"action": "ticket", "camel": camel},
            {"action": "tile", "space": rng.randint(0, 17), "side": "boo"},
            {"action": "roll", "die": camel, "pips": rng.randint(0, 4)},
            {"action": "bet", "pile": "loser", "camel": camel},
            {"action": "partner", "with": rng.randint(-1, 8)},
            {"action": "copy", "reward": rng.randint(-1, 5)},
        ]
    )


def as_choice(move):
    return frozenset((key, value) for key, value in move.items() if key not in ("die", "pips"))


def play_both(seed, area, players):
    rng = Random(seed)
    plain = model.Game(positions.random_track(rng, area), players)
    start = positions.stacks(positions.written(plain.track))
    game, moves = Game.begin(start, players), []
    while allowed := plain.legal_moves():
        if rng.random() < 0.2:
            offered = [choice for seat in range(players) for choice in legal.choices(game, seat)]
            assert {as_choice(move_to_json(choice)) for choice in offered} == set(map(as_choice, allowed))
        if (wrong := any_move(rng, [game.turn, rng.randint(-1, 8)])) not in allowed:
            with pytest.raises(IllegalMove):
                play(game, move_from_json(wrong))
        move = rng.choices(allowed, [3 if move["action"] in ("roll", "ticket") else 1 for move in allowed])[0]
        plain.play(move)
        moves.append(move_from_json(move))
        game, _ = play(game, moves[-1])
        assert positions.written(game.stacks) == positions.written(plain.track)
        assert list(game.ranking) == model.ranking(plain.track)
        assert (list(game.coins), game.turn, game.over) == (plain.coins, plain.turn, plain.over)
        assert list(game.copying) == plain.copying
    assert list(game.winners) == plain.winners() != []
    return Record(tuple("ABCDEFGH"[:players]), start, tuple(moves), game.coins), game


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(st.integers(0, 2**32), st.sampled_from(positions.AREAS), st.integers(3, 8))
def test_a_game_goes_as_in_the_model_and_its_record_plays_it_again(seed, area, players):
    record, game = play_both(seed, area, players)
    read = Record.from_json(record.to_json())
    assert read == record
    assert read.replay() == game


@pytest.mark.parametrize(
    ("area", "ended_there"),
    [
        (positions.NEAR_THE_FINISH, lambda game: max(game.stacks) > 16),
        (positions.NEAR_THE_START, lambda game: min(game.stacks) < 1),
    ],
    ids=["forwards", "backwards"],
)
def test_games_that_start_near_the_line_end_as_in_the_model(area, ended_there):
    games = [play_both(seed, area, 3 + seed % 6)[1] for seed in range(30)]
    assert sum(map(ended_there, games)) >= 10
