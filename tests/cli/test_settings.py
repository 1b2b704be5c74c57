import os
import stat
from pathlib import Path

import pytest

from bot.client import assemble
from bot.settings import BadSetting, data_folder, load_settings, save_token, saved_file
from tests.cli.home import home  # noqa: F401
from tests.cli.process import WINDOWS


def loaded(text):
    Path(".env").write_bytes(text if isinstance(text, bytes) else text.encode())
    return load_settings()


def token():
    return load_settings().discord_token.get_secret_value()


def test_the_environment_wins_then_this_directory_then_the_saved_file(monkeypatch):
    save_token("saved")
    Path(".env").write_text("DISCORD_TOKEN=\n")
    monkeypatch.setenv("DISCORD_TOKEN", " ")
    assert token() == "saved"
    Path(".env").write_text("DISCORD_TOKEN=here\n")
    assert token() == "here"
    monkeypatch.setenv("DISCORD_TOKEN", '"exported"')
    assert token() == "exported"
    assert "exported" not in repr(load_settings())


@pytest.mark.parametrize(
    "text",
    [
        "DISCORD_TOKEN=a.b-c_d",
        "\ufeffDISCORD_TOKEN=a.b-c_d\r\n",
        "# Mine\rDISCORD_TOKEN=a.b-c_d\r",
        "\n\n  discord_token = a.b-c_d  \n\n",
        "export DISCORD_TOKEN='a.b-c_d' # from the portal\nOTHER=thing\n",
        'DISCORD_TOKEN=" a.b-c_d "',
        "DISCORD_TOKEN=“a.b-c_d”\u00a0",
        "DISCORD_TOKEN=old\nDISCORD_TOKEN=a.b-c_d\n",
    ],
)
def test_as_people_save_it(text):
    assert loaded(text).discord_token.get_secret_value() == "a.b-c_d"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("DISCORD_TOKEN=secret".encode("utf-16"), "not UTF-8"),
        ("DISCORD_TOKEN=secret".encode("utf-16-le"), "Line 1 "),
        ("# Mine\n\n\nsecret\n", "Line 4 "),
        ("DISCORD_TOKEN: secret", "NAME=value"),
        ('DISCORD_TOKEN="secret', "NAME=value"),
        pytest.param("DISCORD_TOKEN=" + "secret" * 20_000, "over 100 KB", id="oversized"),
        ("CAMELUP_DATABASE=secret.db", "CAMELUP_DB"),
        ('CAMELUP_DB="C:\\new\\secret.db"', "single quotes"),
        ("CAMELUP_DB=$NO_SUCH_VARIABLE/secret.db", "full path"),
        ("CAMELUP_DB=~no-such-user/secret.db", "full path"),
        *((f"CAMELUP_COMPUTER_DELAY={delay}", "0 to 60") for delay in ("1,5", "-1", "nan", "61")),
        *(
            (f"CAMELUP_BACKUPS={count}", "CAMELUP_BACKUPS .* 0 to make none")
            for count in ("off", "-1", "1.5")
        ),
    ],
)
def test_what_is_unclear_is_refused_by_place_and_never_quoted(text, words, tmp_path):
    with pytest.raises(BadSetting, match=words) as refusal:
        loaded(text)
    assert str(tmp_path / ".env") in str(refusal.value)
    assert "secret" not in str(refusal.value).replace(str(tmp_path), "")


@pytest.mark.parametrize("written", [None, "games.db", "~/games.db", "${HOME}/games.db"])
def test_the_database_is_the_same_from_any_directory(written, tmp_path, monkeypatch):
    save_token("saved")
    saved_file().write_text(f"CAMELUP_DB={written or ''}")
    expected = {None: data_folder() / "camelup.db", "games.db": data_folder() / "games.db"}
    for directory in (tmp_path, data_folder().parent):
        monkeypatch.chdir(directory)
        assert load_settings().camelup_db == expected.get(written, tmp_path / "games.db")


def test_saving_a_token_keeps_the_other_lines_and_makes_the_file_private():
    data_folder().mkdir(parents=True)
    saved_file().write_text("\ufeffDISCORD_TOKEN=old\nCAMELUP_COMPUTER_DELAY=5", encoding="utf-8")
    saved_file().chmod(0o644)
    save_token("new")
    assert (token(), load_settings().camelup_computer_delay) == ("new", 5)
    assert WINDOWS or stat.S_IMODE(saved_file().stat().st_mode) == 0o600


def test_the_example_file_gives_the_defaults_and_names_every_setting():
    example, defaults = (Path(__file__).parents[2] / ".env.example").read_text(), load_settings()
    assert loaded(example) == defaults
    assert all(f"{name.upper()}=" in example for name in type(defaults).model_fields)


def test_a_virtual_environment_named_dot_env_is_no_obstacle():
    Path(".env").mkdir()
    assert load_settings().discord_token is None


def test_each_new_bot_reads_the_environment_and_needs_no_token(monkeypatch, tmp_path):
    for name in ("one.db", "two.db"):
        monkeypatch.setenv("CAMELUP_DB", os.fspath(tmp_path / name))
        assert assemble().db.path == tmp_path / name
