from random import Random

import pytest

from rendering.labels import label, short_names, words
from rendering.palette import INK
from rendering.pen import font
from tests.rendering.looking import bounds


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Maya", "Maya"),
        ("Zoe\u0308", "Zoë"),
        ("Влад", "Влад"),
        ("Bartholomew", "Barth…"),
        ("🐪 Bo 👩‍👩‍👧", "Bo"),
        ("𝓜𝓪𝔂𝓪", "Maya"),
        ("\u202eA\0l\n\tB", "Al B"),
        ("X" + "\u0336\u0353" * 15, "X"),
        ("山田太郎", "Seat 2"),
        ("Bo 山田", "Seat 2"),
        ("🐪🐪", "Seat 2"),
        ("\u3164", "Seat 2"),
        ("", "Seat 2"),
    ],
)
def test_a_name_is_shown_as_far_as_the_font_can(name, shown):
    assert short_names(["Ada", name], 102, 28) == ["Ada", shown]


def test_names_that_look_alike_get_their_seat():
    assert short_names(["Bo", "Bartholomew", "Bo", "Bartholomea"], 102, 28) == [
        "Bo 1",
        "Bar… 2",
        "Bo 3",
        "Bar… 4",
    ]


def test_any_name_fits():
    rng = Random(1)
    blocks = [(0, 0x7F), (0x80, 0x36F), (0x400, 0x4FF), (0x590, 0x6FF), (0x2000, 0x2BFF), (0xD800, 0xFFFF)]
    for _ in range(80):
        block = rng.choice(blocks)
        name = "".join(chr(rng.randint(*block)) for _ in range(rng.choice((1, 2, 4, 32))))
        for shown in short_names([name, name], 102, 28):
            left, _, right, _ = bounds([words(shown, 28, INK).at(0)])
            assert -54 <= left < right <= 54, ascii(name)


def test_the_cache_of_names_is_bounded():
    assert label.cache_info().maxsize


def test_text_too_small_for_a_phone_is_refused():
    with pytest.raises(AssertionError, match="too small"):
        font(27, 700)
