from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.game import movement, track
from bot.game.pieces import CAMELS, CRAZY, RACERS, Camel
from tests import model
from tests.game import positions
from tests.game.positions import stacks, written


def roll_in(camels, tiles, roll):
    """Camels that a test leaves out wait on space 10, out of its way."""
    position = stacks(camels)
    absent = tuple(camel for camel in CAMELS if camel not in camels)
    face, pips = roll.split()
    position, run = track.run(position | {10: absent}, positions.tiles(tiles), Camel(face), int(pips))
    assert position.pop(10, ()) == absent
    return position, run


def after(camels, *, roll, tiles=""):
    return written(roll_in(camels, tiles, roll)[0])


def test_a_racer_runs_upward():
    assert after("4:red", roll="red 3") == "7:red"


def test_a_camel_carries_everything_above_it():
    assert after("4:red,blue,green", roll="blue 2") == "4:red 6:blue,green"


def test_a_unit_lands_on_top():
    assert after("4:red,blue 5:green,yellow", roll="red 1") == "5:green,yellow,red,blue"


def test_a_crazy_camel_runs_downward_with_its_riders_and_lands_on_top():
    assert after("3:green 5:white,red 16:black", roll="white 2") == "3:green,white,red 16:black"


def test_a_racer_carries_a_crazy_camel_upward():
    assert after("4:red,white 16:black", roll="red 1") == "5:red,white 16:black"


def test_all_seven_fit_on_one_space():
    seven = "red,blue,white,green,black,yellow,purple"
    assert after(f"4:{seven}", roll="red 1") == f"5:{seven}"


def test_the_higher_space_is_ahead_then_the_higher_camel_and_crazy_camels_are_not_ranked():
    position = stacks("2:red,white,blue 5:green,yellow 6:purple 9:black")
    assert track.ranking(position) == ("purple", "yellow", "green", "blue", "red")


@pytest.mark.parametrize(("x", "y"), [("white", "black"), ("black", "white")])
@pytest.mark.parametrize("shown", ["white", "black"])
@pytest.mark.parametrize(
    ("camels", "mover"),
    [
        ("5:X,Y", "Y"),
        ("5:X,Y,red", "Y"),
        ("5:red,X,Y", "Y"),
        ("5:X,red,Y", "X"),
        ("5:X,red 7:Y", "X"),
        ("5:X,red 6:blue,Y", "X"),
        ("5:X,red,Y,blue", "shown"),
        ("5:X,red 7:Y,blue", "shown"),
        ("5:red,X 6:blue,Y", "shown"),
        ("5:X 6:Y", "shown"),
        ("5:X 6:red 7:Y", "shown"),
    ],
)
def test_which_crazy_camel_moves(camels, mover, shown, x, y):
    _, run = roll_in(camels.replace("X", x).replace("Y", y), "", f"{shown} 1")
    assert run.camel == {"X": x, "Y": y, "shown": shown}[mover]
    assert run.on_other_crazy == ("X,Y" in camels)


def test_passing_over_a_tile_does_nothing():
    assert after("4:red", tiles="5:boo", roll="red 2") == "6:red"


def test_a_cheered_unit_goes_one_further_and_on_top():
    assert after("4:red,blue 6:green", tiles="5:cheer", roll="red 1") == "6:green,red,blue"


def test_a_booed_unit_goes_one_back_and_underneath():
    assert after("3:red,blue 5:green,yellow", tiles="6:boo", roll="red 3") == "5:red,blue,green,yellow"


def test_a_booed_unit_slides_under_the_camel_it_left():
    assert after("4:red,blue,green", tiles="5:boo", roll="blue 1") == "4:blue,green,red"


def test_a_cheered_crazy_camel_goes_one_further_down_and_on_top():
    assert after("4:red 6:white 16:black", tiles="5:cheer", roll="white 1") == "4:red,white 16:black"


def test_a_booed_crazy_camel_goes_up_one_and_underneath():
    assert after("6:red 7:white 16:black", tiles="5:boo", roll="white 2") == "6:white,red 16:black"


def test_a_unit_over_the_line_neither_wraps_round_nor_meets_a_tile():
    assert after("3:blue 16:red", roll="red 3") == "3:blue 19:red"
    assert after("16:red", tiles="2:boo", roll="red 2") == "18:red"
    assert after("1:white,red 14:black", roll="white 3") == "-2:white,red 14:black"
    assert after("1:white,red 14:black", tiles="16:boo", roll="white 1") == "0:white,red 14:black"


def test_racers_carried_below_1_rank_last_with_the_higher_still_ahead():
    assert track.ranking(stacks("0:white,red,blue 1:green 2:yellow,purple"))[2:] == ("green", "blue", "red")


def test_the_line_up_puts_racers_on_1_to_3_and_crazy_camels_on_14_to_16_in_any_order():
    line_ups = [track.line_up(Random(seed)) for seed in range(300)]
    for camel in CAMELS:
        spaces = {track.space_of(position, camel) for position in line_ups}
        assert spaces == ({14, 15, 16} if camel in CRAZY else {1, 2, 3})
    pairs = {stack for position in line_ups for stack in position.values() if len(stack) == 2}
    assert len(pairs) == len(RACERS) * 4 + len(CRAZY)


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.integers(0, 2**32), st.sampled_from(positions.AREAS), st.integers(0, 8))
def test_every_roll_moves_as_in_the_model(seed, area, most_tiles):
    rng = Random(seed)
    before = positions.random_track(rng, area)
    sides = positions.random_tiles(rng, before, most_tiles)
    batch = movement.pack(stacks(written(before))).repeat(len(CAMELS), axis=1)
    faces, pips = np.arange(len(CAMELS), dtype=np.uint8), np.arange(4, dtype=np.uint8)[:, None, None]
    moved = movement.move(batch, faces, pips, positions.tiles(positions.written_tiles(sides))).positions
    assert (moved[0] == batch).all()
    for number in (1, 2, 3):
        for face, camel in enumerate(CAMELS):
            expected, _ = model.move(before, sides, camel, number)
            assert (moved[number, :, face] == movement.pack(stacks(written(expected)))[:, 0]).all()
            assert movement.on_track(moved)[number, face] != model.crossed(expected)
