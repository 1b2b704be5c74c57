"""Finding the marked messages in the source.

Babel's own extractor reads tokens, so it misses a call inside an f-string on Python 3.11, and a comment
inside another call. This one reads the syntax tree.
"""

import ast
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from babel.messages import Catalog

ROOT = Path(__file__).parents[2]
PACKAGES = ("bot", "cogs", "rendering")
KEYWORDS = {"_": 1, "N_": 1, "ngettext": 2, "pgettext": 2}
"""With how many of their first arguments are text to extract."""

_COMMENT = re.compile(r"# Translators:(.*(?:\n *#.*)*)")


class Marked(NamedTuple):
    """A call that marks a message."""

    call: ast.Call
    context: str | None
    message: str | tuple[str, ...]
    """A singular and a plural, for `ngettext`."""


def sources() -> Iterator[tuple[str, str]]:
    """The path and text of each file."""
    paths = (path for package in PACKAGES for path in (ROOT / package).rglob("*.py"))
    for path in sorted(path.relative_to(ROOT).as_posix() for path in paths):
        yield path, (ROOT / path).read_text("utf-8")


def marked(tree: ast.AST) -> Iterator[Marked]:
    """The calls that mark messages, in order. One that is passed a variable relies on an `N_` elsewhere."""
    calls = (node for node in ast.walk(tree) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if isinstance(call.func, ast.Name) and (count := KEYWORDS.get(call.func.id)):
            texts = [str(text.value) for text in call.args[:count] if isinstance(text, ast.Constant)]
            if len(texts) == count:
                context = texts.pop(0) if call.func.id == "pgettext" else None
                yield Marked(call, context, texts[0] if len(texts) == 1 else tuple(texts))


def template() -> Catalog:
    """Every message, untranslated. A comment for translators belongs to the next line that has any."""
    catalogue = Catalog()
    for path, source in sources():
        found, comments = list(marked(ast.parse(source))), {}
        for comment in _COMMENT.finditer(source if found else ""):
            line = source.count("\n", 0, comment.start()) + 1
            target = next((each.call.lineno for each in found if each.call.lineno > line), None)
            comments[target] = [re.sub(r"\n *#", "", comment[1]).strip()]
        for call, context, message in found:
            notes = comments.get(call.lineno, [])
            catalogue.add(message, locations=[(path, 0)], auto_comments=notes, context=context)
    return catalogue
