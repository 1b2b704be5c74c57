"""The script that remakes `hard`'s weights."""

import numpy as np
import pytest

from bot.players.weights import Weights, load
from scripts import fit_hard


def test_a_game_is_logged_and_fitted_into_weights_that_load(tmp_path):
    logs = [fit_hard.play_game(load(), late, 0) for late in (False, True)]
    assert (logs[1].features[0] != logs[0].features[0]).any()
    assert logs[0].features.shape == (len(logs[0].rewards), fit_hard.FEATURES)
    fitted = Weights(fit_hard.fit_sharpness(logs), fit_hard.fit_network(logs))
    fitted.save(tmp_path / "weights.json")
    loaded = load(tmp_path / "weights.json")
    assert loaded.sharpness == fitted.sharpness
    assert loaded.network(logs[0].features) == pytest.approx(fitted.network(logs[0].features), abs=0.01)


def test_the_network_learns_the_sum_of_the_rewards_to_come():
    """Games of three turns, where feature n marks turn n, and a fourth feature adds a coin at the end."""
    logs = []
    for number in range(1500):
        features = np.eye(3, fit_hard.FEATURES)
        features[:, 3] = bonus = number % 2
        logs.append(fit_hard.Log(features, np.array([1, -2, 0.5 + bonus]), []))
    network = fit_hard.fit_network(logs)
    assert network(logs[0].features) == pytest.approx([-0.5, -1.5, 0.5], abs=0.05)
    assert network(logs[1].features) == pytest.approx([0.5, -0.5, 1.5], abs=0.05)


def test_the_sharpness_of_made_up_cards_is_recovered():
    rng = np.random.default_rng(1)
    cards = [(p, rng.choice(5, p=p**4 / (p**4).sum())) for p in rng.dirichlet(np.ones(5), 1000)]
    assert fit_hard.fit_sharpness([fit_hard.Log(None, None, cards)]) == 4
