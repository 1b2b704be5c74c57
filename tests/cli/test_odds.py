import os

import pytest
from pytest import approx

from tests import model
from tests.cli.calls import check_examples, in_a_new_process, output, refusal, result

CAMELS = "1:red,blue 2:green 3:yellow,purple 15:white 16:black"
CLEAN = {
    "--camels": CAMELS,
    "--tiles": "5:cheer 9:boo",
    "--rolled": "red,grey",
    "--races": "1000",
    "--seed": "1",
}


def odds(**changes):
    options = CLEAN | {f"--{option}": value for option, value in changes.items()}
    return ["odds", *(word for pair in options.items() for word in pair)]


@pytest.fixture(autouse=True)
def plain_terminal(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("TTY_COMPATIBLE", "0")


def test_the_manuals_examples():
    check_examples("odds")


def test_json_gives_the_leg_the_landings_and_the_race():
    track = {1: ["red", "blue"], 2: ["green"], 3: ["yellow", "purple"], 15: ["white"], 16: ["black"]}
    places, landings, _ = model.leg_odds(track, {5: "cheer", 9: "boo"}, ["blue", "green", "yellow", "purple"])
    got = result(*odds())
    assert got["leg"] == {camel: approx(chances) for camel, chances in places.items()}
    assert got["landings"] == approx({str(space): n for space, n in landings.items()})
    assert got["race"]["races"] == 1000
    for pile in ("winner", "loser"):
        assert list(got["race"][pile]) == model.RACERS
        assert sum(got["race"][pile].values()) == approx(1)


def test_only_the_camels_are_needed():
    got = result("odds", "--camels", CAMELS)
    assert (sum(got["landings"].values()), got["race"]["races"]) == approx((5, 20_000))


def test_no_races_skips_the_race_odds():
    assert result(*odds(races="0"))["race"] is None
    assert "Winner" not in output(*odds(races="0"))


def test_with_five_dice_out_the_leg_is_decided():
    shown = " ".join(output(*odds(rolled="red,blue,green,yellow,grey")).split())
    assert "purple +5.00 +3.00 +2.00 yellow +1.00 +1.00 +1.00 green -1.00 -1.00 -1.00" in shown
    assert "Landings" not in shown


def test_the_chance_of_an_early_finish_is_shown():
    camels = "1:green,yellow,purple,blue 12:white,black 15:red"
    shown = output(*odds(camels=camels, rolled="blue,green,yellow,grey"))
    assert "the race ends in this leg is 33.3%" in shown


def test_a_long_shot_is_not_rounded_to_no_chance():
    args = odds(
        camels="1:purple 3:blue 4:red 7:yellow,green 15:black 16:white", rolled="", tiles="", races="0"
    )
    shown, chances = output(*args), result(*args)
    long_shots = [chance for places in chances["leg"].values() for chance in places if 0 < chance < 0.0005]
    assert shown.count("<0.1%") == len(long_shots) > 0


@pytest.mark.parametrize(
    "typed",
    [
        {"camels": CAMELS.upper(), "tiles": "5:Cheer 9:BOO", "rolled": "Red,GRAY"},
        {"camels": f"  {CAMELS.replace(' ', '   ')}\r\n", "rolled": " red  grey "},
        {
            "camels": CAMELS.replace(",", ", ").replace(":", " : "),
            "tiles": "5: cheer, 9 :boo",
            "rolled": "red, grey,",
        },
        {"camels": CAMELS.replace(" ", ","), "tiles": "9:booing;5:cheering"},
        {"camels": CAMELS.replace(",", " ").replace("2:", "02:")},
        {"camels": CAMELS.replace(" ", "\N{NO-BREAK SPACE}")},
        {"camels": f"'{CAMELS}'", "tiles": "“5:cheer 9:boo”", "rolled": '"red","grey"', "races": "'1000'"},
        {"camels": " ".join(reversed(CAMELS.split())), "rolled": "black,red"},
        {"races": "1,000"},
        {"races": " 1_000 "},
    ],
    ids=str,
)
def test_a_position_is_read_as_people_type_it(typed):
    assert result(*odds(**typed)) == result(*odds())


def test_an_option_given_twice_adds_up():
    assert result(*odds(tiles="5:cheer", rolled="red"), "--tiles", "9:boo", "--rolled", "grey") == result(
        *odds()
    )


@pytest.mark.parametrize(
    ("option", "typed", "cause"),
    [
        ("camels", "", "missing: red, blue, green, yellow, purple, white, black"),
        ("camels", CAMELS.replace("2:green", ""), "missing: green"),
        ("camels", f"{CAMELS} 7:red", "more than once: red"),
        ("camels", CAMELS.replace("16:", "17:"), "no space 17"),
        ("camels", CAMELS.replace("1:", "0:"), "no space 0"),
        ("camels", CAMELS.replace("1:", "-1:"), "no space -1"),
        ("camels", CAMELS.replace("2:", "1:"), "space 1 twice"),
        ("camels", CAMELS.replace("green", "orange"), "'orange' is not a camel"),
        ("camels", CAMELS.replace("white", "grey"), "'grey' is not a camel"),
        ("camels", CAMELS.replace("green", "\x1b[2j"), r"'\x1b[2j' is not a camel"),
        ("camels", CAMELS.replace("1:", ""), "a colon before 'red'"),
        ("camels", CAMELS.replace("2:", "2 "), "the number 2 with no colon"),
        pytest.param("camels", "9" * 5000 + ":red", "a colon before '999", id="long number"),
        ("camels", f"{CAMELS} 7:", "nothing after '7:'"),
        ("tiles", "1:boo", "space 1"),
        ("tiles", "17:boo", "no space 17"),
        ("tiles", "15:boo", "a camel stands on 15"),
        ("tiles", "5:boo 6:cheer", "next to"),
        ("tiles", "5:boo 5:cheer", "space 5 twice"),
        ("tiles", "5:boo,cheer", "already one on 5"),
        ("tiles", "5:oasis", "cheer or boo"),
        ("tiles", "5", "the number 5 with no colon"),
        ("rolled", "pink", "'pink' is not a die"),
        ("rolled", "red,red", "red one twice"),
        ("rolled", "white,black", "grey one twice"),
        ("rolled", ",".join(model.DICE), "one stays in"),
        *(("races", n, "0 to 10,000,000") for n in ("-1", "10000001", "1.000", "1,5", "many", "", "9" * 30)),
        ("seed", "-1", "--seed"),
    ],
)
def test_an_impossible_position_is_refused_with_the_cause(option, typed, cause):
    assert cause in refusal(*odds(**{option: typed}))


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["odds"], "Missing option '--camels'. (See camelup odds --help.)"),
        (["odds", "--camels", *CAMELS.split()], "Put double quotes"),
        (["odds", "--camels", CAMELS, "--tile", "5:boo"], "--tiles"),
        (["odd"], "Did you mean 'odds'?"),
    ],
)
def test_a_mistyped_call_is_refused_with_the_way_out(args, cause):
    assert cause in refusal(*args)


def test_odds_need_neither_discord_nor_a_terminal_that_knows_unicode():
    out, modules = in_a_new_process(*odds(), env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert b"Winner" in out
    assert b"?" not in out
    assert modules & {"numpy", "discord", "PIL"} == {"numpy"}


def test_help_imports_nothing_heavy():
    out, modules = in_a_new_process("--help")
    assert b"odds" in out
    assert modules & {"typer", "numpy", "discord", "PIL"} == {"typer"}
