"""The features' names, and the weights that are stored under them."""

import json

import numpy as np
import pytest

from bot.game.state import seen_by
from bot.players import lookahead, weights
from bot.players.appraisal import Appraisal
from bot.players.lookahead import FEATURES
from bot.players.weights import FILE, load
from tests.game.table import Table

GAME = (
    Table("6:purple 7:yellow 10:green 11:blue,red 3:white 4:black", 6)
    .play("bet winner red", "ticket red", "partner 4", "tile 13 boo", "bet loser purple", "roll yellow 1")
    .play("ticket blue", "bet winner blue", "bet winner red", "tile 9 cheer", "bet loser yellow")
    .play("roll purple 1", "tile 15 boo", "ticket green", "roll black 1", "ticket red", "ticket red")
    .play("bet loser purple")
    .game
)
FROZEN = """
    rival_share .6  hand 1.33  rolling 0  ending_leg 0  over_in_leg .02  rolls_in_race .37
    rolls_in_leg_1 0  rolls_in_leg_2 1  rolls_in_leg_3 0  rolls_in_leg_4 0  rolls_in_leg_5 0
    over_within_1 0  over_within_2 .02  over_within_4 .21  over_within_7 .5  over_within_11 .91
    ticket_1 1.11  ticket_2 0  ticket_3 0  ticket_4 0  own_surplus 0  rival_surplus .12
    top_tickets .8  ticket_spread 1.1  leg_certainty .46
    tile_in_hand 0  rival_tiles_in_hand .8  own_landings .06  free_landings .63
    partnerships 1  unpartnered 1  own_reward .3  rival_reward 1.72
    winner_cards .75  winner_held_chances .54  winner_held_prizes 1.44  winner_prizes 1.75
    winner_face_value 0  winner_cards_over_0 1  winner_cards_over_1 1  winner_cards_over_2 1
    winner_cards_over_3 0  winner_favourite_chance .91  winner_favourite_prize .31
    winner_favourite_held_chance 0  winner_favourite_held_prize 0  winner_second_chance .51
    winner_second_prize .68  winner_second_held_chance .51  winner_second_held_prize .68
    loser_cards .75  loser_held_chances .99  loser_held_prizes 1.29  loser_prizes 1.3
    loser_face_value 0  loser_cards_over_0 1  loser_cards_over_1 1  loser_cards_over_2 1
    loser_cards_over_3 0  loser_favourite_chance 1.24  loser_favourite_prize .62
    loser_favourite_held_chance 1.24  loser_favourite_held_prize .62  loser_second_chance .66
    loser_second_prize .55  loser_second_held_chance .66  loser_second_held_prize .55
""".split()  # noqa: SIM905


def idle(fitted, races):
    return Appraisal(seen_by(GAME, 0), 0, np.random.default_rng(2), races, fitted).idle


def test_each_name_keeps_its_meaning():
    """If this fails, the shipped weights are being fed numbers that they were not fitted to."""
    numbers = idle(load()._replace(sharpness=8), 30_000).features
    frozen = dict(zip(FROZEN[::2], map(float, FROZEN[1::2]), strict=True))
    assert len(numbers) == len(frozen) == 67
    assert dict(zip(FEATURES, numbers, strict=True)) == pytest.approx(frozen, abs=0.03)


def test_reordering_the_features_changes_no_judgement(monkeypatch):
    before = idle(load(), 100)
    for module in (lookahead, weights):
        monkeypatch.setattr(module, "FEATURES", FEATURES[::-1])
    after = idle(load.__wrapped__(), 100)
    assert list(after.features) == list(before.features[::-1])
    assert after.later == pytest.approx(before.later)


def test_weights_for_other_features_are_refused_by_name(tmp_path):
    parts = json.loads(FILE.read_bytes())
    parts["cards_in_hand"] = parts.pop("hand")
    (file := tmp_path / "weights.json").write_text(json.dumps(parts))
    with pytest.raises(ValueError, match="differ in cards_in_hand, hand"):
        load(file)


def test_saved_weights_load_as_they_were(tmp_path):
    load().save(tmp_path / "weights.json")
    assert (tmp_path / "weights.json").read_text() == FILE.read_text()
