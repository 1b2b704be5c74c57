import numpy as np
import pytest

from bot.game.pieces import CAMELS, Camel
from rendering.art.palette import COATS
from rendering.example import draw_example
from tests.rendering.looking import pixels
from tests.rendering.positions import stacks, tiles


def before_and_after(position, sides, roll):
    """The middle of each coloured camel in each half, for those that are shown."""
    face, pips = roll.split()
    halves = []
    for half in np.split(pixels(draw_example(stacks(position), tiles(sides), Camel(face), int(pips))), 2):
        coats = {camel: np.argwhere((half[70:-50] == COATS[camel].body).all(axis=2)) for camel in CAMELS[:5]}
        halves.append({camel: found.mean(axis=0) for camel, found in coats.items() if len(found) > 500})
    return halves


def test_a_booed_unit_is_shown_sliding_under_the_camel_it_left():
    before, after = before_and_after("4:red,blue,green 12:yellow,purple 15:white,black", "5:boo", "blue 1")
    assert sorted(before, key=lambda camel: -before[camel][0]) == ["red", "blue", "green"]
    assert sorted(after, key=lambda camel: -after[camel][0]) == ["blue", "green", "red"]


@pytest.mark.parametrize(
    ("position", "roll", "way"),
    [("15:red 9:white,black", "red 3", 1), ("2:white,red 16:black", "black 3", -1)],
)
def test_the_line_is_crossed_in_either_direction(position, roll, way):
    before, after = before_and_after(f"{position} 8:blue,green,yellow,purple", "", roll)
    assert before.keys() == after.keys() == {Camel.RED}
    assert (after[Camel.RED][1] - before[Camel.RED][1]) * way == pytest.approx(2 * 116 + 18, abs=1)
