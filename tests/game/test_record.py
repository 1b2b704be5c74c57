import json

import pytest

from bot.game.errors import DieAlreadyOut
from bot.game.pieces import Die
from bot.game.record import MAX_BYTES, BadRecord, IllegalRecord, Record

FIELDS = {
    "format": 1,
    "players": ["Ada", " BO ", "陈"],
    "start": {"1": ["green"], "3": ["blue", "red", "yellow", "purple"], "15": ["white", "black"]},
    "moves": [
        {"seat": 0, "action": "ticket", "camel": "red"},
        {"seat": 1, "action": "tile", "space": 5, "side": "boo"},
        {"seat": 2, "action": "bet", "pile": "winner", "camel": "blue"},
        {"seat": 0, "action": "roll", "die": "white", "pips": 2},
    ],
    "coins": [3, 3, 3],
}
TEXT = json.dumps(FIELDS, indent=1, ensure_ascii=False)


def changed(**fields):
    return json.dumps({key: value for key, value in (FIELDS | fields).items() if value is not None})


def then(**move):
    return changed(moves=[*FIELDS["moves"], {"seat": 1, **move}])


@pytest.mark.parametrize(
    "text", [TEXT, changed(coins=None), changed(moves=[]), then(action="partner", **{"with": 2})]
)
def test_a_record_is_written_as_it_was_read(text):
    assert json.loads(Record.from_json(text).to_json()) == json.loads(text)


def test_the_grey_die_is_recorded_by_the_colour_shown_not_the_camel_that_moved():
    assert Record.from_json(TEXT).replay().stacks[13] == ("black",)


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.replace("\n", "\r\n").encode(),
        TEXT.replace('"red"', '" Red "').replace('"action"', '"Action"').replace('"boo"', '"BOO"'),
        TEXT.replace('"pips": 2', '"pips": "2"').replace('"space": 5', '"space": 5.0'),
        changed(note="Friday", finished=False),
    ],
    ids=["byte order mark", "utf-16", "windows line ends", "case and spaces", "numbers", "other fields"],
)
def test_a_record_is_read_as_people_save_it(data):
    assert Record.from_json(data) == Record.from_json(TEXT)


REFUSALS = [
    (b" \n", "the file is empty"),
    (f"```json\n{TEXT}\n```", "it begins with '```json"),
    (TEXT[:-9], "not a record in JSON"),
    (b'{"players": ["Zo\xeb"]}', "UTF-8"),
    ("[" * 100_000, "not a record in JSON"),
    (" " * (MAX_BYTES + 1), "at most 1,000,000 bytes"),
    ("[]", "should begin with"),
    ('{"format": 1, "Format": 1}', "'format' is given twice"),
    (changed(format=None), "should begin with"),
    (changed(format=2), "format 1, not 2"),
    (changed(players=None), '"players" is missing'),
    (changed(players=["Ada", "Bo"]), "3 to 8 players, not 2"),
    (changed(players=["Ada", "Bo", 3]), '"players.2"'),
    (changed(start={"1": ["red"]}), "missing: blue, green"),
    (changed(start=FIELDS["start"] | {"2": ["red"]}), "more than once: red"),
    (changed(start=FIELDS["start"] | {"17": ["red"]}), "no space 17"),
    (changed(start={"1": ["pink"]}), "not 'pink'"),
    (changed(moves=["roll"]), '"moves.0"'),
    (changed(coins=[3, 3, 4]), r"give coins \[3, 3, 3\], but the record says \[3, 3, 4\]"),
    (then(action="pass"), "Move 5 .* one of ticket, tile, roll, bet, partner, copy, not 'pass'"),
    (then(action="ticket"), 'Move 5 .* "camel" is missing'),
    (then(action="partner"), 'Move 5 .* "with" is missing'),
    (then(action="roll", die="grey", pips=1), "Move 5 .* white or black"),
    (then(action="roll", die="red", pips=1.5), 'Move 5 .* "pips"'),
    (then(action="roll", die="red", pips=True), 'Move 5 .* "pips"'),
]


@pytest.mark.parametrize(("data", "cause"), REFUSALS, ids=[cause for _, cause in REFUSALS])
def test_a_bad_record_is_refused_with_the_cause(data, cause):
    with pytest.raises(BadRecord, match=cause):
        Record.from_json(data).replay()


def test_an_illegal_move_is_refused_with_its_number_and_rule():
    with pytest.raises(IllegalRecord) as refusal:
        Record.from_json(then(action="roll", die="black", pips=1)).replay()
    assert (refusal.value.number, refusal.value.rule) == (5, DieAlreadyOut(Die.GREY))


def with_each_value(fields, value):
    """Copies of some JSON with one key or value, at any depth, swapped for this one."""
    yield value
    if isinstance(fields, list):
        for at, item in enumerate(fields):
            yield from (
                [*fields[:at], swapped, *fields[at + 1 :]] for swapped in with_each_value(item, value)
            )
    if isinstance(fields, dict):
        for key, item in fields.items():
            yield from (fields | {key: swapped} for swapped in with_each_value(item, value))
            if key != "coins":
                yield {str(value) if k == key else k: v for k, v in fields.items()}


@pytest.mark.parametrize(
    "value", ["x y" * 3000, "9" * 4000, 10**4000, [7] * 3000], ids=["text", "digits", "number", "list"]
)
def test_a_long_value_anywhere_is_refused_with_a_short_excerpt(value):
    for fields in with_each_value(FIELDS, value):
        with pytest.raises(BadRecord) as refusal:
            Record.from_json(json.dumps(fields)).replay()
        assert len(str(refusal.value)) < 250
