"""Finding the help topics that answer a question."""

import re

from cogs.help.topics import Topic, topics

FILLER = re.compile(r"an?|and|are|do|does|how|i[fnst]?|my|o[fn]|the|to|wh(at|en|ich|o|y)")


def search(typed: str) -> list[Topic]:
    """The topics that match, best first; all of them for no words."""
    wanted = [word for word in _words(typed) if not FILLER.fullmatch(word)]

    def score(topic: Topic) -> int:
        places = ((topic.key, 8), (topic.title, 4), (topic.keywords, 3), (topic.text, 1))
        hits = sum(
            weight
            for text, weight in places
            for word in wanted
            if any(w.startswith(word) for w in _words(text))
        )
        return hits + 100 * (typed.strip().casefold() in (topic.key, topic.title.casefold()))

    return sorted(filter(score, topics()), key=score, reverse=True) if wanted else list(topics())


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold().replace("gray", "grey"))
