import json
import os
import re
from pathlib import Path

import pytest

from tests.cli.calls import MANUAL, check_examples, in_a_new_process, output, refusal, result

RECORD = json.loads(re.search(r"```json\n(.*?)```", MANUAL, re.DOTALL)[1])
HOME_STRAIGHT = {"2": ["purple", "yellow", "green", "blue"], "9": ["white", "black"], "16": ["red"]}


@pytest.fixture(autouse=True)
def plain_terminal_in_an_empty_folder(monkeypatch, tmp_path):
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("TTY_COMPATIBLE", "0")
    monkeypatch.chdir(tmp_path)


def saved(**changes):
    Path("game.json").write_text(json.dumps(RECORD | changes), encoding="utf-8")
    return "game.json"


def finished(*moves, **changes):
    roll = {"seat": len(moves), "action": "roll", "die": "red", "pips": 2}
    return saved(start=HOME_STRAIGHT, moves=[*moves, roll], coins=None, **changes)


def test_the_manuals_examples():
    saved()
    check_examples("replay")


def test_json_gives_the_game_after_its_last_move():
    assert result("replay", saved()) == {
        "over": False,
        "leg": 1,
        "turn": 1,
        "awaited": [1],
        "coins": [3, 3, 3],
        "stacks": {
            "1": ["green"],
            "3": ["blue", "red", "yellow", "purple"],
            "13": ["black"],
            "15": ["white"],
        },
        "ranking": ["purple", "yellow", "red", "blue", "green"],
        "winners": [],
    }


def test_a_finished_game_names_its_winner():
    file = finished({"seat": 0, "action": "bet", "pile": "winner", "camel": "red"})
    got = result("replay", file)
    assert (got["over"], got["coins"], got["winners"], got["stacks"]["18"]) == (
        True,
        [11, 4, 3],
        [0],
        ["red"],
    )
    assert "after 2 moves. Ada wins." in output("replay", file)
    assert "18  red (over the line)" in output("replay", file)


def test_a_tie_is_a_shared_win():
    assert "Ada and Bo share the win." in output(
        "replay", finished({"seat": 0, "action": "ticket", "camel": "blue"})
    )


def test_a_record_may_stop_before_a_partner_has_copied():
    file = finished({"seat": 0, "action": "partner", "with": 1}, players=list("ABCDEF"))
    assert "A must copy a reward" in output("replay", file)
    assert "partner B" in output("replay", file)


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("[bold]Bo[/red]", "[bold]Bo[/red]"),
        (":camel: 陈 🐫", ":camel: 陈 🐫"),
        ("\x1b[2JBo\r\n", r"\x1b[2JBo\r\n"),
        ("\x9bBo\u202e", r"\x9bBo\u202e"),
    ],
)
def test_a_name_is_only_ever_text(name, shown):
    printed = output("replay", saved(players=["Ada", name, "Cy"]))
    assert printed.count(shown) == 3  # On turn, on the tile, and among the players.


def test_an_illegal_move_is_refused_with_its_number_and_its_rule():
    file = saved(moves=[*RECORD["moves"], {"seat": 1, "action": "tile", "space": 1, "side": "boo"}])
    assert refusal("replay", file, "--json") == "Move 5 is illegal. A tile can't go on space 1.\n"


def test_a_refusal_spells_out_control_codes_from_the_file():
    assert r"start.\x1b[2j" in refusal("replay", saved(start={"\x1b[2J": ["red"]}))


def test_a_file_that_is_missing_or_is_no_record_is_refused():
    Path("big.json").write_bytes(b" " * 2_000_000)
    Path("board.png").write_bytes(b"\x89PNG\r\n\x1a\n")
    assert "Can't read nowhere.json: No such file" in refusal("replay", "nowhere.json")
    assert "Can't read ." in refusal("replay", ".")
    assert "at most 1,000,000 bytes" in refusal("replay", "big.json")
    assert "not a record" in refusal("replay", "board.png")


def test_replay_needs_no_discord_and_writes_utf_8_to_any_pipe():
    file = finished(players=["陈", "Bo", "Cy"])
    out, modules = in_a_new_process("replay", file, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert "陈 wins.".encode() in out
    assert modules & {"pydantic", "discord", "PIL"} == {"pydantic"}
