"""A catalogue that an owner has edited is either used, or refused by name when the bot starts."""

import discord
import pytest

from bot import i18n
from bot.cli.setup import NEEDS_OWNER
from bot.storage.migrate import migrate
from tests.cli.home import home  # noqa: F401
from tests.cli.test_run import SYNC, failure, mock  # noqa: F401
from tests.languages import pseudo
from tests.storage.crash import query

HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n'
GERMAN = HEADER + '\nmsgid "Give up your seat"\nmsgstr "Platz räumen"\n'


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "locales").mkdir()
    return folder


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        (GERMAN.encode("cp1252"), "saved as UTF-8"),
        (GERMAN.encode("utf-16"), "saved as UTF-8"),
        (GERMAN.replace("utf-8", "ascii").encode(), "say so in its header"),
        (GERMAN.replace("\\n", "\\nPlural-Forms: nplurals=2; plural=(n !! 1);\\n").encode(), "header"),
        (GERMAN.replace("räumen", "ä" * 95).encode(), "ää' is over Discord's limit of 100"),
        (
            f'{HEADER}\nmsgctxt "side of a tile"\nmsgid "Boo"\nmsgstr "B{"u" * 100}"\n'.encode(),
            "limit of 100",
        ),
    ],
    ids=["cp1252", "utf-16", "ascii header", "plural rule", "long description", "long choice"],
)
def test_a_bad_one_is_named_with_its_fault(monkeypatch, mock, folder, tmp_path, content, fault):  # noqa: F811
    migrate(path := tmp_path / "camelup.db")
    query(path, "INSERT INTO notes VALUES ('commands', 'of the last start')")
    (folder / "de.po").write_bytes(content)
    with pseudo.only(folder):
        message = failure(monkeypatch, NEEDS_OWNER, CAMELUP_DB=path)
    assert "de.po, because" in message and fault in message
    assert not mock.requests(SYNC) and not mock.gateway.logins


def test_each_of_discords_languages_counts_and_a_spare_file_does_not(folder):
    codes = {locale.value for locale in discord.Locale}
    for name in (*codes, "de - Copy", "de (1)", "de_DE", "old", "._de"):
        (folder / f"{name}.po").touch()
    with pseudo.only(folder):
        assert sorted(i18n.languages()) == sorted(codes)
        assert all(map(i18n.language_name, codes))
