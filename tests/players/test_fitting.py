"""The script that remakes `hard`'s weights."""

import os
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from bot.game.moves import Bet
from bot.game.pieces import Camel, Pile
from bot.players.arena import play_game
from bot.players.lookahead import FEATURES
from bot.players.rollouts import sample
from bot.players.weights import FILE, load
from scripts import fit_hard, measure_hard
from scripts.fit_hard import Cards, Turns
from tests.game.table import Table
from tests.players.games import EASY, HARD


@pytest.fixture
def fit(tmp_path, monkeypatch):
    """Run the script in this process, and return what it added to its niceness."""
    monkeypatch.setattr(fit_hard, "ProcessPoolExecutor", ThreadPoolExecutor)

    def run(*arguments):
        added = []
        monkeypatch.setattr(os, "nice", added.append, raising=False)
        monkeypatch.setattr(sys, "argv", ["fit_hard", "--folder", *map(str, (tmp_path, *arguments))])
        fit_hard.main()
        return sum(added)

    return run


@pytest.mark.slow
def test_a_stopped_run_goes_on_to_the_same_weights_and_leaves_the_shipped_ones_alone(fit, tmp_path):
    shipped = FILE.read_bytes()
    assert fit("--rounds", 1, 2) == (0 if sys.platform == "win32" else 19)
    whole = (tmp_path / "weights-2.json").read_text()
    # As if it had been stopped while writing the second game.
    (tmp_path / "weights-2.json").unlink()
    (tmp_path / "game-1.npz").replace(tmp_path / "game-1.part.npz")
    for kept in tmp_path.iterdir():
        os.utime(kept, (0, 0))
    fit("--rounds", 1, 2, "--out", tmp_path / "out.json")
    assert (tmp_path / "out.json").read_text() == whole != (tmp_path / "weights-1.json").read_text()
    written = {file.name for file in tmp_path.iterdir() if file.stat().st_mtime}
    assert written == {"game-1.npz", "weights-2.json", "out.json"}
    assert FILE.read_bytes() == shipped


def test_rounds_that_do_not_rise_are_refused(fit, capsys):
    with pytest.raises(SystemExit):
        fit("--rounds", 100, 100)
    assert "must rise" in capsys.readouterr().err


def test_games_logged_with_other_features_are_refused(fit, tmp_path):
    np.savez(tmp_path / "game-0.npz", names=FEATURES[::-1])
    with pytest.raises(SystemExit, match="logged with other features"):
        fit("--rounds", 1)


def test_every_seat_teaches():
    turns, cards = fit_hard.play_game(load(), 2)
    assert np.count_nonzero(turns.goes_on == 0) == fit_hard.TABLES[2] == len(cards.played)
    assert turns.features.shape == (*turns.gains.shape, len(FEATURES))


def test_a_turn_is_charged_with_what_the_rivals_do_before_the_next():
    """Turn n gives every seat 10 to the power n."""
    turn = np.arange(5)
    turns = fit_hard._by_seat([1, 2, 0, 1, 2], turn, turn, np.outer(10**turn, np.ones(3)))
    assert list(turns.gains) == [2, 0, 3, 1, 4]
    assert list(turns.meanwhile) == [11_000, 110, 10_000, 1100, 0]
    assert list(turns.goes_on) == [0, 1, 0, 1, 0]


@pytest.mark.slow
def test_the_network_learns_what_the_best_play_would_gain_whatever_was_played():
    """Games of three turns, where feature n marks turn n, and a fourth feature adds a coin at the end.

    The action played always gains 0, where another would have gained 1.
    """
    games = []
    for number in range(1500):
        features = np.eye(3, len(FEATURES))[:, None].repeat(2, axis=1)
        features[..., 3] = bonus = number % 2
        games.append(Turns(features, [[0, 1]] * 3, [1, -2, 0.5 + bonus], [1, 1, 0]))
    network = fit_hard.fit_network(Turns(*map(np.concatenate, zip(*games, strict=True))))
    assert network(games[0].features[:, 0]) == pytest.approx([1.5, -0.5, 0.5], abs=0.05)
    assert network(games[1].features[:, 0]) == pytest.approx([2.5, 0.5, 1.5], abs=0.05)


def test_the_sharpness_of_made_up_cards_is_recovered():
    rng = np.random.default_rng(1)
    chances = rng.dirichlet(np.ones(5), 1000)
    played = rng.multinomial(1, chances**4 / (chances**4).sum(axis=1, keepdims=True))
    assert fit_hard.fit_sharpness(Cards(chances, played)) == 4


def test_weights_in_the_arena_are_played_by_hard():
    blank = load()._replace(network=fit_hard._blank_network())
    level, shipped, other = (play_game([first, EASY, EASY], 1) for first in (HARD, load(), blank))
    assert level == shipped != other


def test_a_measurement_gives_the_first_seats_wins_and_lead():
    results = np.array([[(1, 30), (0, 20), (0, 24)], [(0, 20), (1, 26), (0, 22)]])
    assert measure_hard.summary(results) == "2 games: wins 50.0% ± 50.0, leads by +2.00 ± 6.00 coins"


def test_a_wrong_card_is_not_credited_with_a_rivals_prize():
    """Red is all but home, so a card on it pays 8 after a card on Blue, and 5 after one on Red."""
    for first, prize in (("blue", 8), ("red", 5)):
        game = Table("1:purple,yellow,green,blue 16:red 9:white,black").play(f"bet winner {first}").game
        rollouts = sample(game, 200, np.random.default_rng(1))
        effects = fit_hard._effects(game, Bet(1, Pile.WINNER, Camel.RED), rollouts)
        assert effects == pytest.approx([-prize / 2, prize, -prize / 2], abs=0.1)
