import csv
from pathlib import Path
from random import Random

import pytest

from bot.i18n import speaking
from cogs.help import search as searching
from cogs.help.search import search
from cogs.help.topics import Topic, topics
from cogs.help.vocabulary import Vocabulary, vocabulary
from tests.rendering.languages import LANGUAGES, made_up

LINES = Path(__file__).with_name("questions.txt").read_text("utf-8").splitlines()
QUESTIONS = [line.split(": ", 1) for line in LINES if not line.startswith("#")]
FIRST = list(
    csv.DictReader(
        Path(__file__).with_name("first_questions.tsv").read_text("utf-8").splitlines()[1:], delimiter="\t"
    )
)
RELEASED = (
    "start stacking rolling tickets legs tiles crazy bets partners finish backwards clock hosting computers "
    "ratings commands rulings privacy"
)


def keys(typed):
    return [topic.key for topic in search(typed)]


def test_plain_questions_get_the_right_page_first():
    missed = [(question, keys(question)[:1]) for key, question in QUESTIONS if keys(question)[:1] != [key]]
    assert len(missed) <= 0.05 * len(QUESTIONS), missed


def test_nine_in_ten_held_out_questions_get_the_right_page_first():
    lines = Path(__file__).with_name("held_out_questions.tsv").read_text("utf-8").splitlines()
    held_out = [line.split("\t") for line in lines if not line.startswith("#")]
    right = sum(bool(set(keys(question)[:1]) & set(pages.split())) for question, pages in held_out)
    assert len(held_out) == 60 and right >= 0.9 * len(held_out)


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        ("how do camels move", "stacking"),
        ("which camel is ahead", "stacking"),
        ("what happens when a stack is booed", "tiles"),
        ("how do I quit", "clock"),
        (' "TILES" ', "tiles"),
        ("ＴＩＰＳ", "tips"),
        ("craz", "crazy"),
        ("leaderb", "ratings"),
        ("parnter", "partners"),
        ("privicy", "privacy"),
        ("💤", "marks"),
    ],
)
def test_questions_fragments_and_slips(typed, key):
    assert keys(typed)[0] == key


def test_nonsense_finds_nothing_and_nothing_finds_everything():
    assert keys("xyzzy") == keys("how do I xyzzy") == []
    assert search("") == search(" ?! ") == list(topics())
    assert len(search("how do I")) == len(topics())


def test_any_text_can_be_searched_for():
    rng = Random(1)
    for length in (1, 5, 50, 6000) * 10:
        top = rng.choice((0x7F, 0x3FF, 0xFFFF, 0x1FFFF))
        found = keys("".join(chr(rng.randint(0, top)) for _ in range(length)))
        assert len(found) == len(set(found))


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_page_fits_discord_and_is_found_by_its_key_and_title(language):
    with speaking(language):
        assert set(RELEASED.split()) <= {topic.key for topic in topics()} and len(topics()) <= 25
        for topic in topics():
            assert search(topic.key)[0] is topic and search(topic.title.upper())[0] is topic
            assert len(topic.title) <= 100
            # The rest of a message's 2,000 is for the line that says that nothing matched.
            assert len((topic.title + topic.text).encode("utf-16-le")) // 2 <= 1850, topic.key


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_listed_question_finds_its_page(language):
    pages = vocabulary(language).pages
    asked = [(key, question) for key, page in pages.items() for question in page.questions.splitlines()]
    with speaking(language):
        assert [(question, key) for key, question in asked if keys(question)[:1] != [key]] == []


@pytest.mark.parametrize("language", list(FIRST[0])[1:])
def test_a_newcomers_twenty_questions_find_their_pages_however_they_are_typed(language):
    asked = [
        (row["page"], typed)
        for row in FIRST
        for typed in (row[language], row[language].lower().strip("¿?？ "))
    ]
    with speaking(language):
        assert len(FIRST) == 20
        assert [
            (question, keys(question)[:1]) for key, question in asked if keys(question)[:1] != [key]
        ] == []


@pytest.mark.parametrize(
    ("language", "typed"),
    [
        ("en-US", "pizza recipe"),
        ("en-US", "What is a pizza recipe?"),
        ("en-US", "weather forecast"),
        ("de", "Pizza Rezept"),
        ("es-ES", "receta de pizza"),
        ("fr", "recette de pizza"),
        ("it", "ricetta della pizza"),
        ("pl", "przepis na pizzę"),
        ("pt-BR", "receita de pizza"),
        ("ja", "ピザのレシピ"),
    ],
)
def test_a_question_about_something_else_finds_nothing(language, typed):
    with speaking(language):
        assert keys(typed) == []


def test_every_page_has_questions_in_english():
    pages = vocabulary("en-US").pages
    assert {key for key, page in pages.items() if page.questions} == {topic.key for topic in topics()}


def test_each_language_has_its_own_pages_and_index_even_with_no_vocabulary():
    with made_up("fi", lambda word: word[::-1]), speaking("fi"):
        assert topics()[0].title == "lemaC pU ni a etunim"
        assert keys("draobredael")[0] == "ratings"
    assert topics()[0].title == "Camel Up in a minute"
    assert keys("draobredael") == []


@pytest.mark.parametrize(
    ("language", "pages", "questions"),
    [
        ("de", ["Kamele stapeln", "Geheime Wetten"], ["gestapeltes Kamel", "Gesamtsiegerwette"]),
        ("es-ES", ["Los camellos se apilan", "Apuestas secretas"], ["¿cómo apilar?", "mi apuesta"]),
        ("fr", ["Les chameaux s’empilent", "Paris cachés"], ["empiler un chameau", "pari cache"]),
        ("it", ["I cammelli si muovono", "Scommesse segrete"], ["il cammello", "scommessa segreta"]),
        ("pl", ["Ruch wielbłądów", "Tajne zakłady"], ["wielbłądami", "o zakladach"]),
        ("pt-BR", ["Os camelos empilham", "Apostas secretas"], ["empilhados", "como apostar"]),
        (
            "ja",
            ["ラクダは積み重なります", "予想は秘密です"],
            ["ラクダが重なったら？", "予想の方法"],
        ),
    ],
)
def test_other_forms_of_a_word_are_found_in_each_language(language, pages, questions):
    pages = [Topic(str(n), "", "", text) for n, text in enumerate(pages)]
    index = searching._Index(pages, language, Vocabulary())
    assert [index.search(question)[0] for question in questions] == pages
