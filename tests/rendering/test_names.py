import subprocess
import sys
from random import Random

import numpy as np
import pytest

from bot.wording.names import shorten
from rendering import names
from rendering.art import fonts
from rendering.art.fonts import BOLD, by_font, can_shape, font
from rendering.art.palette import INK
from rendering.art.pen import text_width
from rendering.art.text import text_sprite
from rendering.names import can_draw, short_names
from tests.rendering.looking import bounds

PLAIN = ["Phạm Hường", "Αλέξης", "Влад", "王小明", "张伟", "𠮷田さくら", "김민준", "Alex ツ", "ნინო", "Անի"]
SHAPED = ["น้ำฝน", "प्रियंका", "প্রিয়া", "கவிதா", "محمد", "عائشہ", "שרה"]
shaping = pytest.mark.skipif(not can_shape(), reason="FriBiDi is not installed")


@pytest.fixture
def no_shaping(monkeypatch):
    monkeypatch.setattr(fonts, "can_shape", lambda: False)
    for name in ("_drawable", "short_name"):
        monkeypatch.setattr(names, name, getattr(names, name).__wrapped__)


def ink(file, character):
    mask = font(file, 40, BOLD).getmask(character)
    return mask.size, bytes(mask)


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Maya", "Maya"),
        ("Zoe\u0308", "Zoë"),
        ("Bartholomew", "Bar…w"),
        ("山田太郎", "山田太郎"),
        ("🐪 Bo 👩‍👩‍👧", "Bo"),
        ("𝓜𝓪𝔂𝓪", "Maya"),
        ("ｶﾞｸ", "ｶﾞｸ"),
        ("\u202eA\0l\n\tB", "Al B"),
        ("X" + "\u0336\u0353" * 15, "X"),
        ("Al 𓆏", "Al □"),
        ("𓆏𓆏", "Seat 2"),
        ("🐪🐪", "Seat 2"),
        ("\u3164", "Seat 2"),
        ("", "Seat 2"),
    ],
)
def test_a_name_is_shown_as_far_as_the_fonts_can(name, shown):
    assert short_names(["Ada", name], 102, 28) == ["Ada", shown]
    assert can_draw(name) == (shown != "Seat 2")


@pytest.mark.parametrize("name", [*PLAIN, *(pytest.param(name, marks=shaping) for name in SHAPED)])
def test_names_in_many_scripts_are_drawn_whole_with_real_glyphs(name):
    assert short_names([name], 236, 34) == [name]
    for piece, file in by_font(name):
        assert ink(file, "\uffff") not in [ink(file, character) for character in piece]


def test_a_name_with_one_rare_letter_is_set_in_one_font():
    assert by_font("Phạm") == (("Phạm", "NotoSans.ttf"),)
    assert by_font("Alex ツ") == (("Alex ", "Rubik.ttf"), ("ツ", "NotoSansHan.otf"))


@shaping
def test_arabic_is_joined_and_hebrew_runs_from_the_right():
    assert text_width("ببب", 34) < 0.7 * 3 * text_width("ب", 34)
    # Of these two letters, only the first, lamed, rises above the line.
    cover = text_sprite("לם", 60, INK, room=200).pixels >> 8
    assert np.flatnonzero(cover[2]).min() > cover.shape[1] / 2
    assert [piece for piece, _ in by_font("שרה ツ")] == ["ツ", "שרה "]


def test_without_shaping_the_scripts_that_need_it_get_the_label(no_shaping):
    assert short_names(SHAPED, 236, 34) == [f"Seat {n + 1}" for n in range(len(SHAPED))]
    assert not any(map(can_draw, SHAPED))
    assert all(map(can_draw, PLAIN))


def test_the_table_of_coverage_is_true_of_the_fonts():
    files = {file.name for file in fonts.FOLDER.glob("*.?tf")}
    assert files == fonts._coverage().keys()
    assert sum((fonts.FOLDER / file).stat().st_size for file in files) < 15_000_000
    for file, edges in fonts._coverage().items():
        missing = ink(file, "\uffff")
        for edge in Random(1).sample(edges, 8):
            for character in filter(str.isalpha, map(chr, (max(edge - 1, 0), edge))):
                assert ink(file, character) != missing or not fonts._covers(file, character)


def test_asking_whether_a_name_can_be_drawn_opens_no_font():
    program = (
        "from PIL import ImageFont; del ImageFont.truetype\n"
        "from rendering.names import can_draw; assert can_draw('\\u738b')"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


def test_names_that_look_alike_get_their_seat():
    short = short_names(["Bo", "Bartholomew", "Bo", "Bartholemew"], 102, 28)
    assert short == ["Bo 1", "B…w 2", "Bo 3", "B…w 4"]


def test_any_name_fits():
    rng = Random(1)
    blocks = [(0, 0x7F), (0x80, 0x4FF), (0x590, 0x6FF), (0x900, 0x109F), (0x2000, 0x30FF), (0x4E00, 0xFFFF)]
    for _ in range(120):
        block = rng.choice(blocks)
        name = "".join(chr(rng.randint(*block)) for _ in range(rng.choice((1, 2, 4, 32))))
        for shown in short_names([name, name], 102, 28):
            left, _, right, _ = bounds([text_sprite(shown, 28, INK, room=102).at(0)])
            assert -58 <= left < right <= 58, ascii(name)


@pytest.mark.parametrize("width", range(1, 14))
def test_a_short_form_keeps_to_its_width_and_to_the_end_of_the_name(width):
    short = shorten("Samantha #2", width)
    assert len(short) <= width
    assert short.endswith("#2") or width < 6
    assert (short == "Samantha #2") == (width >= 11)
    assert "…\u0301" not in shorten("abcdefghijkle\u0301z", width)
