import json
from dataclasses import replace

import pytest

from bot.game.record import Record
from bot.players.review import review
from bot.wording.advice import highlights
from tests.cli.calls import in_a_new_process, output, refusal, result
from tests.game.table import QUIET_LEG, SPREAD
from tests.players.games import record_of

DECIDED = "1:purple 2:yellow 3:green 4:blue 16:red 9:white,black"


@pytest.fixture
def saved(tmp_path, monkeypatch):
    monkeypatch.setenv("COLUMNS", "120")
    monkeypatch.setenv("TTY_COMPATIBLE", "0")

    def save(record):
        (tmp_path / "game.json").write_text(record.to_json(), encoding="utf-8")
        return tmp_path / "game.json"

    return save


def test_the_move_is_one_that_the_record_can_go_on_with(saved):
    file = saved(record_of(DECIDED, "ticket red"))
    move = result("hint", file)["move"]
    assert move == {"seat": 1, "action": "bet", "pile": "winner", "camel": "red"}
    fields = json.loads(file.read_text())
    assert Record.from_json(json.dumps(fields | {"moves": [*fields["moves"], move]})).replay().turn == 2


def test_a_roll_has_no_die_and_a_level_may_be_typed_in_any_case(saved):
    file = saved(record_of(SPREAD))
    moves = [result("hint", file, "--level", " Easy ", "--seed", seed)["move"] for seed in range(6)]
    assert {"seat": 0, "action": "roll"} in moves


def test_text_gives_the_move_and_reasons_with_names_as_text(saved):
    printed = output("hint", saved(replace(record_of(DECIDED), players=("[b]\x1b", "B", "C"))))
    assert r"Playing for [b]\x1b, hard chooses: Bet on Red as the winner." in printed
    assert "Red leads this leg 100% of the time" in printed


def test_an_awaited_partner_gets_the_hint(saved):
    record = record_of(
        SPREAD, "ticket red", "partner 0", "ticket blue", "ticket blue", *QUIET_LEG, "0: copy 1", players=6
    )
    assert result("hint", saved(record))["move"] == {"seat": 1, "action": "copy", "reward": 5}


def test_refusals_name_the_cause(saved):
    assert "race in this record is over" in refusal("hint", saved(record_of(DECIDED, "roll red 1")))
    assert "'expert' is not a level. Use easy, medium, hard." in refusal(
        "hint", "game.json", "--level", "expert"
    )
    assert "Can't read nowhere.json" in refusal("hint", "nowhere.json")


def test_hint_does_not_import_discord(saved):
    assert "discord" not in in_a_new_process("hint", saved(record_of(DECIDED)))[1]


def test_replay_prints_the_review_of_a_finished_record(saved):
    record = record_of(DECIDED, "bet winner red", "ticket red", "roll red 1")
    printed, got = output("replay", saved(record)), result("replay", saved(record))
    assert ["A", "3", "+8.0", "+0.0", "11"] in [line.split() for line in printed.splitlines()]
    assert got["accounts"] == [{"judgement": coins, "luck": 0} for coins in (8, 5, 1)]
    assert got["highlights"] == highlights(review(record), record.players) == printed.splitlines()[-3:]
    assert "accounts" not in result("replay", saved(record_of(DECIDED)))


def test_replay_leaves_out_the_review_of_an_endless_game(saved):
    shuffling = [f"tile {space} boo" for _ in range(170) for space in (5, 10, 13, 6, 11, 14)]
    assert "games of up to 1,000 moves" in output(
        "replay", saved(record_of(DECIDED, *shuffling, "roll red 1"))
    )
