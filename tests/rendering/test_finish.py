from itertools import combinations

import pytest

from rendering import finish
from rendering.art.palette import COATS, GOLD, NIGHT
from rendering.art.sprites import HEIGHT, WIDTH
from tests.rendering.looking import bounds, overlap, pixels
from tests.rendering.positions import NAMES, finished


@pytest.mark.parametrize(
    "coins", [(3, 9, 0), (7, 7, 7), (5, 9, 1, 9, 0), (1, 2, 3, 4, 5, 6, 104, 8), (0,) * 8]
)
@pytest.mark.parametrize("names", [NAMES, ["W" * 32] * 8])
def test_winners_rows_are_gold_and_come_first_and_everything_fits(coins, names):
    view, names = finished(coins), names[: len(coins)]
    picture, stamps = pixels(finish.draw_finish(view, names)), finish.scene(view, names)
    rows = [stamp for stamp in stamps if stamp.sprite in (finish._row(True, 440), finish._row(False, 440))]
    colours = [tuple(picture[row.top + 7, row.left + 200]) for row in sorted(rows, key=lambda row: row.top)]
    assert colours == [GOLD] * len(view.winners) + [NIGHT] * (len(coins) - len(view.winners))
    left, top, right, bottom = bounds(stamps)
    assert 0 <= left < right <= WIDTH and 0 <= top < bottom <= HEIGHT
    writing = [stamp for stamp in stamps if stamp.left > rows[0].left and stamp not in rows]
    assert not any(overlap([one], [other]) for one, other in combinations(writing, 2))


def test_the_camels_stand_in_finishing_order():
    view = finished((1, 2, 3))
    picture = pixels(finish.draw_finish(view, NAMES[:3]))
    necks = [tuple(picture[round(feet.imag) - 84, round(feet.real) + 26]) for feet in finish._STEPS]
    assert necks == [COATS[camel].body for camel in view.ranking]
