import re
from itertools import combinations

import pytest

from bot.game.pieces import RACERS
from bot.i18n import speaking
from bot.wording.pieces import camel_mark, camel_name
from rendering.alt_text import describe
from rendering.art import panels
from rendering.art.palette import INK
from rendering.art.pen import TextOverflow
from rendering.art.text import text_sprite
from tests.rendering.languages import LANGUAGES, every_picture, faults, forget_words, made_up, written
from tests.rendering.looking import bounds, overlap
from tests.rendering.positions import after

POSITION = after("3:red,blue 5:green,yellow 12:white,purple 15:black", "7:cheer 10:boo", "black 2")


def katakana(word):
    return "".join(chr(0x30A2 + ord(letter) % 64) for letter in word[::3])


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_words_of_each_language_fit_and_can_be_drawn(language):
    assert faults(language) == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_mark_begins_its_camels_name_and_fits_no_other(language):
    with speaking(language):
        for camel in RACERS:
            mark = camel_mark(camel)
            fitted = [each for each in RACERS if re.match(".*".join(mark), camel_name(each))]
            assert len(mark) <= 2 and fitted == [camel], mark


def test_two_letters_are_narrowed_into_the_room_of_one():
    left, top, right, bottom = bounds([text_sprite("Gr", 28, INK, room=25).at(0)])
    _, whole_top, _, whole_bottom = bounds([text_sprite("Gr", 28, INK, room=99).at(0)])
    assert -14 <= left < right <= 14 and (top, bottom) == (whole_top, whole_bottom)


def test_no_english_is_left_in_pictures_or_their_alt_text():
    with made_up("ja-JP", katakana):
        texts, overflows = written("ja-JP")
        with speaking("ja-JP"):
            texts.add(describe(POSITION[0], ["🐪"] * 8))
    given = re.compile(r"W+|Cup|Bo")
    assert not overflows
    assert [text for text in texts if re.search("[A-Za-z]", given.sub("", text))] == []


def test_languages_do_not_mix_in_one_process():
    with made_up("ja-JP", katakana):
        forget_words()
        with speaking("ja-JP"):
            alone = list(every_picture())
        forget_words()
        english = list(every_picture())
        with speaking("ja-JP"):
            assert list(every_picture()) == alone
    assert not set(english) & set(alone)


@pytest.mark.filterwarnings("ignore::rendering.art.pen.TextOverflow")
def test_long_words_shrink_to_stay_in_their_places_and_are_reported():
    with made_up("nl", lambda word: word * 3):
        assert any("Winner" in fault for fault in faults("nl"))
        with speaking("nl"):
            stamps = panels.captions() + panels.header(POSITION[0]) + panels.tray(POSITION[0])
    assert not any(overlap([one], [other]) for one, other in combinations(stamps, 2))
    assert bounds(stamps)[0] > 0


def test_text_keeps_within_its_room_at_any_length():
    for text in ("Ziel", "Siegerwetten", "ラウンドの賭け"):
        left, _, right, _ = bounds([text_sprite(text, 28, INK, room=150).at(0)])
        assert -76 <= left < right <= 76
    with pytest.warns(TextOverflow, match="Gesamtsiegerwettkarten"):
        left, _, right, _ = bounds([text_sprite("Gesamtsiegerwettkarten", 28, INK, room=150).at(0)])
    assert -76 <= left < right <= 76
