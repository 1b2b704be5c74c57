"""What a translation must keep from its English."""

import re
from collections import Counter
from gettext import c2py

from bot.i18n import placeholders

_KEPT = {
    "text in backticks": r"`[^`]*`|`",
    "command names": r"(?<![\w/])/(?:camel[a-z-]*|help)",
    "bold marks": r"\*\*",
    "other markdown": r"__|~~|\|\||(?<!\*)\*(?!\*)|<[@#]|@everyone|@here",
    "line breaks and what lines begin with": r"\n|^(?:-#|#+|-|>) ",
    "emoji": "[\U0001f000-\U0001faff\u2300-\u23ff\u2600-\u27bf\u2b00-\u2bff]",
}


def faults(message, plural_rule):
    """Of one translated message, in words for its translator."""
    if not message.pluralizable:
        yield from _compare(message.id, message.string, optional=set())
        return
    form_of = c2py(plural_rule)
    counts = Counter(map(form_of, range(200)))
    if len(message.string) <= max(counts):
        yield f"it needs {max(counts) + 1} forms"
    for number, form in enumerate(message.string):
        # Only a form for a single number can do without showing it.
        single = counts[number] == 1
        english = message.id[0] if single and number == form_of(1) else message.id[1]
        free = single or "{count}" not in english
        yield from _compare(english, form, optional={"count"} if free else set())


def _compare(english, translated, optional):
    try:
        wanted, found = placeholders(english) - optional, placeholders(translated) - optional
    except ValueError:
        yield "a brace is not closed"
        return
    if wanted != found:
        yield f"its placeholders must be {sorted(wanted)}, and are {sorted(found)}"
    if translated == english and len(re.findall("[a-z]{2,}", re.sub(r"\{\w+\}|`.*?`", "", english))) > 3:
        yield "it is still English"
    for what, pattern in _KEPT.items():
        wanted, found = (sorted(re.findall(pattern, text, re.MULTILINE)) for text in (english, translated))
        if wanted != found:
            yield f"its {what} must be {wanted}, and are {found}"
    # "2nd" may be spelled out, and a language may write "five" as a digit.
    if lost := Counter(re.findall(r"\d+(?!\d|st|nd|rd|th)", english)) - Counter(
        re.findall(r"\d+", translated)
    ):
        yield f"it must keep the digits {sorted(lost.elements())}"
    if any(not bold or bold != bold.strip() for bold in translated.split("**")[1::2]):
        yield "bold text begins or ends with a space"
    if translated != translated.strip() and english == english.strip():
        yield "it begins or ends with a space"
