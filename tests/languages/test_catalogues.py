"""The translations that there are must be sound. `python -m bot.locales --check` lists the missing ones."""

import os
import subprocess
import sys
from io import BytesIO
from zipfile import ZipFile

import pytest
from babel.messages import Message
from babel.messages.pofile import read_po
from hatchling.builders.wheel import WheelBuilder

from bot import i18n
from bot.i18n import (
    _,
    catalogues_digest,
    commas,
    duration,
    in_language,
    languages,
    nearest,
    ngettext,
    paragraph,
    speaking,
)
from bot.locales import __main__ as script
from bot.locales.extract import ROOT
from tests.languages import pseudo
from tests.languages.proofreading import faults


@pytest.mark.parametrize("code", languages()[1:])
def test_each_catalogue_is_sound(code):
    catalogue = read_po(BytesIO((script.FOLDER / f"{code}.po").read_bytes()), abort_invalid=True)
    translated = [message for message in catalogue if message.id and script.is_translated(message)]
    assert [(fault, each.id) for each in translated for fault in faults(each, catalogue.plural_expr)] == []
    assert catalogue.locale_identifier == code.replace("-", "_")
    assert catalogue.header_comment.partition("Glossary:")[2].strip("#\n "), "It has no glossary"


def test_the_check_lists_what_is_missing_and_updating_guesses_nothing(made_up, tmp_path, monkeypatch, capsys):
    def check():
        before = path.read_bytes()
        failed, lines = script.main(["--check", "el"]), capsys.readouterr().out.splitlines()
        assert path.read_bytes() == before
        assert failed == (lines != ["Every message is translated."])
        return sorted(lines) if failed else []

    monkeypatch.setattr(script, "VOCABULARIES", tmp_path)
    monkeypatch.setattr(script, "FOLDER", tmp_path)
    monkeypatch.setattr(script, "template", pseudo.messages)
    path = tmp_path / "el.po"
    catalogue = read_po(BytesIO((made_up / path.name).read_bytes()))
    script.save(path, catalogue)
    assert check() == []
    del catalogue["Leave"]
    catalogue["Rematch"].flags.add("fuzzy")
    catalogue.add("Weave", "Ζζζ")
    catalogue.header_comment += "\n# leg: σκέλος"
    script.save(path, catalogue)
    missing = ["el.po: untranslated: 'Leave'", "el.po: untranslated: 'Rematch'"]
    assert check() == ["el.po: no longer used: 'Weave'", *missing]
    with pseudo.only(tmp_path), speaking("el"):
        assert (_("Leave"), _("Rematch"), _("Help")) == ("Leave", "Rematch", pseudo.disguised("Help", "el"))

    assert not script.main(["el"]) and "2 of" in capsys.readouterr().out
    assert check() == missing
    assert "# leg: σκέλος" in (before := path.read_text("utf-8")) and "Ζζζ" not in before
    assert not script.main(["el"]) and "2 of" in capsys.readouterr().out
    assert path.read_text("utf-8") == before

    (tmp_path / "en-US.toml").write_text("[pages.start]")
    assert check() == [*missing, "el.toml: no questions lead to the help page 'start'"]


@pytest.mark.parametrize(
    ("english", "translated", "fault"),
    [
        ("{name} wins", "{nom} gagne", "placeholders"),
        ("{name} wins", "{name.upper} gagne", "placeholders"),
        ("{name} wins", "{name gagne", "brace"),
        ("Use `/camel new`", "Nutze `/kamel neu`", "backticks"),
        ("See /help", "Siehe /hilfe", "command names"),
        ("**Your turn!**", "**Du bist dran!", "bold marks"),
        ("**Your turn!**", "**À toi ! **", "bold text"),
        ("Players", "Spieler*innen", "other markdown"),
        ("- One\n- Two", "- Eins - Zwei", "line breaks"),
        ("Right cards pay 8, 5, 3", "Richtige bringen 8, 5, 2", "digits"),
        ("After space 16", "Nach Feld 1", "digits"),
        ("🎲 Roll", "Würfeln", "emoji"),
        ("That game has ended now", "That game has ended now", "still English"),
        (("{count} coin", "{count} coins"), ("eine Münze", "Münzen"), "placeholders"),
        (("{count} coin", "{count} coins"), ("{count} Münze",), "2 forms"),
    ],
)
def test_a_slip_is_found(english, translated, fault):
    assert any(fault in found for found in faults(Message(english, translated), "n != 1"))


def test_a_hand_edited_catalogue_with_a_slip_still_works(tmp_path):
    (tmp_path / "es-ES.po").write_bytes(
        '\ufeffmsgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n'
        'msgid "Help"\nmsgstr "¿Ayuda?"\n\nmsgid "Hi {name}"\nmsgstr "Hola {nombre}"\n\n'
        'msgctxt "sentences"\nmsgid "{first} {second}"\nmsgstr "{first}{second}"\n\n'
        'msgctxt "list"\nmsgid "{first}, {second}"\nmsgstr "{first}、{second}"\n'.replace(
            "\n", "\r\n"
        ).encode()
    )
    with pseudo.only(tmp_path):
        assert [nearest(code) for code in ("es-ES", "es-419", "en-GB", "ko")] == ["es-ES"] * 2 + ["en-US"] * 2
        with speaking("es-ES"):
            assert (_("Help"), _("Hi {name}", name="Bo")) == ("¿Ayuda?", "Hi Bo")
            assert ngettext("{count} coin", "{count} coins", 2) == "2 coins"
            assert (paragraph(["A。", "{B}。"]), commas("ABC"), commas([])) == ("A。{B}。", "A、B、C", "")
            assert paragraph(["⏰", "<@1>", "**A！**", "B。"]) == "⏰ <@1> **A！**B。"
        assert (paragraph(["A.", "B."]), commas("ABC")) == ("A. B.", "A, B, C")


def test_a_japanese_duration_has_no_space():
    with speaking("ja"):
        assert [duration(seconds) for seconds in (90, 1200, 3600, 172800)] == ["90秒", "20分", "1時間", "2日"]
    assert duration(90) == "90 seconds"


def test_the_wheel_has_every_catalogue_and_the_command_compiles_none(tmp_path):
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    code = (
        "import bot.cli, bot.locales, bot.i18n as i; print(bot.__file__, i._catalogue.cache_info().currsize,"
        " i.catalogues_digest(), *(i.in_language(code, lambda: i._('Help')) for code in i.languages()))"
    )
    env = os.environ | {"PYTHONPATH": wheel, "PYTHONUTF8": "1"}
    said = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, env=env, encoding="utf-8")
    helps = [in_language(code, lambda: i18n._("Help")) for code in languages()]
    assert said.startswith(wheel) and said.endswith(f" 0 {catalogues_digest()} {' '.join(helps)}\n")
    vocabularies = {file.relative_to(ROOT).as_posix() for file in script.VOCABULARIES.glob("*.toml")}
    with ZipFile(wheel) as packed:
        assert vocabularies and vocabularies <= set(packed.namelist())
