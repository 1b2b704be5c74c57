"""That the source marks its text so that it can be translated, also where no game goes."""

import ast
import re
from functools import cache

from bot.i18n import placeholders
from bot.locales.extract import KEYWORDS, marked, sources
from tests.languages.pseudo import messages

FOR_PLAYERS = ("cogs/", "bot/wording/", "rendering/alt_text.py")


@cache
def trees():
    return {path: ast.parse(source) for path, source in sources()}


def is_call_of(node, names):
    return isinstance(node, ast.Call) and re.fullmatch(names, ast.unparse(node.func))


def walk(node, unless):
    for child in ast.iter_child_nodes(node):
        if not unless(child):
            yield child
            yield from walk(child, unless)


def test_contexts_plurals_comments_and_files_are_extracted():
    assert messages().get("Red", "camel").locations == [("bot/wording/pieces.py", 0)]
    assert messages()["{count} coin"].id == ("{count} coin", "{count} coins")
    assert "five marks" in messages().get("R", "mark of Red").auto_comments[0]
    nested = ast.parse("""f"{_('a', b=pgettext('c', 'd'))}" + N_("e") + _(variable)""")
    assert {(each.context, each.message) for each in marked(nested)} == {(None, "a"), ("c", "d"), (None, "e")}


def test_each_message_is_given_its_values():
    wrong = []
    for path, tree in trees().items():
        for call, _, message in marked(tree):
            given = {keyword.arg for keyword in call.keywords}
            wanted = placeholders("".join(message)) - ({"count"} if call.func.id == "ngettext" else set())
            if call.func.id != "N_" and None not in given and not wanted <= given:
                wrong.append(f"{path}:{call.lineno}")
    assert wrong == []


def test_no_message_is_spliced_or_translated_on_import():
    wrong = []
    for path, tree in trees().items():
        for node in ast.walk(tree):
            if isinstance(node, ast.Call) and (count := KEYWORDS.get(getattr(node.func, "id", None))):
                texts = node.args[:count]
                if any(isinstance(text, ast.JoinedStr | ast.BinOp | ast.IfExp) for text in texts):
                    wrong.append(f"{path}:{node.lineno}")
        on_import = walk(
            tree, lambda node: isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda)
        )
        wrong += [f"{path}:{node.lineno}" for node in on_import if is_call_of(node, "_|[np]gettext")]
    assert wrong == []


def test_no_sentence_for_players_is_left_unmarked():
    def is_not_shown(node):
        docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        return docstring or isinstance(node, ast.Assert) or is_call_of(node, r"log\.\w+|re\.\w+|\w+Error")

    unmarked = []
    for path, tree in trees().items():
        if path.startswith(FOR_PLAYERS):
            texts = {text for each in marked(tree) for text in each.call.args}
            for node in walk(tree, is_not_shown):
                is_text = isinstance(node, ast.Constant) and isinstance(node.value, str)
                if is_text and node not in texts and re.search(r"\b[A-Z][a-z]* [a-z]{2,}", node.value):
                    unmarked.append(f"{path}:{node.lineno}: {node.value}")
    assert unmarked == []
