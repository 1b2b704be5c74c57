"""Finding the help topics that answer a question.

A question that the language's vocabulary lists finds its page first. Otherwise topics are ranked by BM25F,
over words and pairs of words. All that depends on the language comes from its pages, its vocabulary and its
Snowball stemmer.
"""

import math
import re
import threading
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from difflib import get_close_matches
from functools import cache, lru_cache
from itertools import pairwise
from statistics import fmean

import snowballstemmer
from babel import Locale

from bot.i18n import language
from cogs.help.topics import Topic, topics
from cogs.help.vocabulary import Leads, Vocabulary, vocabulary

_LONGEST_QUESTION = 200
_STEMS_KEPT = 4096

_FIELDS = {"key": 3.0, "title": 2.0, "keywords": 3.0, "questions": 1.0, "text": 0.7}
"""What one use of a term counts for in each part of a topic."""
_SATURATION, _LENGTH_EFFECT = 4.0, 0.4
"""BM25's k1 and b."""
_PAIR, _GUESS = 0.35, 0.6
"""What a pair of words counts for, and a guess at an unknown word, where a known word counts for 1."""

_NEAR = 3
"""In words, not counting filler."""

_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}]+|[^\W_{_UNSPACED}]+|[\U0001f300-\U0001faff]")
_KATAKANA = re.compile("[\u30a1-\u30fa\u30fc]+")
_FRAGMENT = re.compile(f"[{_UNSPACED}]{{2}}")
_FIRST_KANJI = "\u3400"
_HIRAGANA = re.compile("[\u3040-\u309f]+")

_one_at_a_time = threading.Lock()
"""A stemmer is not safe to share between threads."""


def search(typed: str) -> list[Topic]:
    """The topics that match, best first, in the current language. With nothing to go by, all of them.

    Call it on a thread, as a language's first search builds its index.
    """
    with _one_at_a_time:
        return _index(language()).search(typed[:_LONGEST_QUESTION])


@cache
def _index(code: str) -> "_Index":
    return _Index(topics(), code, vocabulary(code))


class _Analyser:
    """Turns the text of one language into terms."""

    def __init__(self, code: str, known: Vocabulary) -> None:
        name = Locale.parse(code.partition("-")[0]).get_language_name("en") or ""
        known_to_snowball = name.lower() in snowballstemmer.algorithms()  # Japanese is not, for one.
        self._stem = (
            lru_cache(_STEMS_KEPT)(snowballstemmer.stemmer(name.lower()).stemWord)
            if known_to_snowball
            else str
        )
        self._same: dict[str, str] = {}
        for group in filter(None, map(self.stems, known.synonyms.splitlines())):
            self._same |= dict.fromkeys(group, group[0])
        self._filler = set(self.stems(known.filler))

    def terms(self, text: str) -> Counter[str]:
        """The stems, each two in a row ("who is"), and each two that are near, in any order ("game + stop").

        Filler counts only as one of two in a row.
        """
        terms: Counter[str] = Counter()
        for sentence in re.split("[.?!\n。？！]", text):
            stems = self.stems(sentence)
            keywords = [stem for stem in stems if stem not in self._filler]
            terms.update(keywords)
            terms.update(map(" ".join, pairwise(stems)))
            for n, stem in enumerate(keywords, 1):
                terms.update(" + ".join(sorted((stem, other))) for other in keywords[n : n + _NEAR])
        return terms

    def gist(self, question: str) -> frozenset[str]:
        """The same for "How do I play?" and "how to play"."""
        return frozenset(self.stems(question)) - self._filler

    def stems(self, text: str) -> list[str]:
        stems = []
        for word in _WORD.findall(unicodedata.normalize("NFKC", text).casefold()):
            if re.match(f"[{_UNSPACED}]", word):
                stems += _fragments(word)
            else:
                stem = _unaccented(self._stem(word))
                stems.append(self._same.get(stem, stem))
        return stems


def _fragments(run: str) -> list[str]:
    """Japanese has no spaces, so each kanji and each two characters in a row stand in for words.

    A run of katakana is a word, so it is also kept whole.
    """
    fragments = [word for word in _KATAKANA.findall(run) if len(word) > 2]
    for n, character in enumerate(run):
        if character >= _FIRST_KANJI:
            fragments.append(character)
        if n + 1 < len(run):
            fragments.append(run[n : n + 2])
    return fragments


def _unaccented(word: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", word) if not unicodedata.combining(c))


class _Index:
    """The topics of one language, each with a score for every term in it."""

    def __init__(self, pages: Sequence[Topic], code: str, known: Vocabulary) -> None:
        self._topics, self._analyser = pages, _Analyser(code, known)
        fields = [page._asdict() | known.pages.get(page.key, Leads()).model_dump() for page in pages]
        self._scores = _bm25(_uses(fields, self._analyser))
        asked = [each["questions"].splitlines() for each in fields]
        self._wordings = [{tuple(self._analyser.stems(question)) for question in each} for each in asked]
        self._gists = [set(filter(None, map(self._analyser.gist, each))) for each in asked]
        self._words = {term for scores in self._scores for term in scores if " " not in term}

    def search(self, typed: str) -> list[Topic]:
        terms = self._analyser.terms(typed)
        words = [term for term in terms if " " not in term]
        if self._is_about_something_else([word for word in words if not _FRAGMENT.fullmatch(word)]):
            return []
        wanted = {guess: _GUESS for word in words for guess in self._guesses(word)}
        words += wanted
        # Hiragana is mostly grammar, so it says as little as a pair does.
        wanted |= {term: _PAIR if " " in term or _HIRAGANA.fullmatch(term) else 1 for term in terms}
        wording, gist = tuple(self._analyser.stems(typed)), self._analyser.gist(typed)
        found = {}
        for n, (topic, scores) in enumerate(zip(self._topics, self._scores, strict=True)):
            # Autocomplete sends a topic's key, or after an edit its title.
            named = typed.strip().casefold() in (topic.key, topic.title.casefold())
            if named or not words or any(word in scores for word in words):
                score = sum(weight * scores.get(term, 0) for term, weight in wanted.items())
                found[topic] = named, wording in self._wordings[n], gist in self._gists[n], score
        return sorted(found, key=found.__getitem__, reverse=True)

    def _is_about_something_else(self, words: Sequence[str]) -> bool:
        """Whether no word is known, and some are not even like one. "Recipe" is like "receipt" by chance."""
        return self._words.isdisjoint(words) and not all(self._guesses(w) for w in words if len(w) > 2)

    def _guesses(self, word: str) -> list[str]:
        """The known words that an unknown one begins, is a compound of, or is a misspelling of."""
        if word in self._words:
            return []
        begun = [known for known in self._words if known.startswith(word)]
        parts = [known for known in self._words if len(known) > 3 and known in word]
        alike = [known for known in self._words if known[0] == word[0]]
        return begun or get_close_matches(word, alike, 1, 0.8) or parts


def _uses(pages: Sequence[dict[str, str]], analyser: _Analyser) -> list[dict[str, float]]:
    """How much each topic uses each term, allowing for where it does and for the length of that part."""
    uses: list[dict[str, float]] = [defaultdict(float) for topic in pages]
    for field, weight in _FIELDS.items():
        counts = [analyser.terms(topic[field]) for topic in pages]
        usual = fmean(each.total() for each in counts) or 1
        for used, terms in zip(uses, counts, strict=True):
            length = 1 - _LENGTH_EFFECT + _LENGTH_EFFECT * terms.total() / usual
            for term, count in terms.items():
                used[term] += weight * count / length
    return uses


def _bm25(uses: Sequence[dict[str, float]]) -> list[dict[str, float]]:
    by_term = defaultdict(list)
    for used in uses:
        for term, amount in used.items():
            by_term[term].append(amount)
    rarity = {}
    for term, amounts in by_term.items():
        # The number of topics that have the term, where a passing mention counts as less than one.
        spread = sum(amounts) / max(amounts)
        rarity[term] = math.log(1 + (len(uses) - spread + 0.5) / (spread + 0.5))
    return [{term: rarity[term] * n / (n + _SATURATION) for term, n in used.items()} for used in uses]
