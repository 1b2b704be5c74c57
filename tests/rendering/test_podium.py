from itertools import combinations

import pytest

from rendering import podium
from rendering.alt_text import describe_podium
from rendering.art.ceremony import GROUND
from rendering.art.sprites import HEIGHT, WIDTH
from rendering.podium import draw_podium
from tests.rendering.looking import bounds, opened, overlap


def places(*counts, name="W" * 32):
    return [(place, name, "12.5 points") for place, count in enumerate(counts, 1) for _ in range(count)]


@pytest.mark.parametrize("counts", [(1, 1, 1), (2, 0, 1), (1, 4, 0), (1, 1, 5), (4, 0, 0), (200, 0, 0)])
def test_any_tie_fits(counts):
    stamps = podium.scene("M" * 100, places(*counts))
    left, top, right, bottom = bounds(stamps)
    assert 0 <= left < right <= WIDTH and 0 <= top < bottom <= GROUND
    plates = [stamp for stamp in stamps if stamp.sprite.pixels.shape[1] > 330 and stamp is not stamps[0]]
    assert len(plates) == sum(map(bool, counts))
    rest = [stamp for stamp in stamps if stamp not in plates]
    assert not any(overlap([one], [other]) for one, other in combinations(rest, 2))


def test_each_name_and_score_is_drawn_on_its_own_step():
    three = [(1, "Ada", "14 points"), (2, "Bo", "11 points"), (3, "Cy", "9 points")]
    picture = opened(draw_podium("Friday", three))
    assert picture.size == (WIDTH, HEIGHT)
    thirds = {2: (0, 120, 370, HEIGHT), 1: (375, 120, 725, HEIGHT), 3: (730, 120, WIDTH, HEIGHT)}
    for n, (place, name, points) in enumerate(three):
        for changed in ((place, "王小明", points), (place, name, "8 points")):
            other = opened(draw_podium("Friday", [*three[:n], changed, *three[n + 1 :]]))
            differing = [p for p, box in thirds.items() if other.crop(box) != picture.crop(box)]
            assert differing == [place]


def test_the_alt_text_names_those_whom_the_picture_names():
    tied = [(1, "Ada", "14 points"), (2, "Bo\n", "9 points"), *((2, f"P{n}", "9 points") for n in range(9))]
    assert describe_podium("Friday", tied) == (
        "The podium of Friday. 1st: Ada, with 14 points. 2nd: Bo, P0, P1 and 7 others, with 9 points."
    )
    longest = describe_podium("🐪" * 200, places(4, 4, 4, name="🐪" * 32))
    assert len(longest.encode("utf-16-le")) // 2 <= 1024 and "3rd" in longest
