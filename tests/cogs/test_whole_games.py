"""Whole games, with the result checked against the plain model."""

import json
import re
from collections import Counter
from random import Random

import pytest

from bot.game.record import Record
from tests import model

RACERS = ("red", "blue", "green", "yellow", "purple")


def replay_on_the_model(record):
    game = model.Game({int(space): stack for space, stack in record["start"].items()}, len(record["players"]))
    for move in record["moves"]:
        assert move in game.legal_moves()
        game.play(move)
    assert game.over
    return game.coins


async def by_buttons(world, person, rng):
    board = world.board()
    if "Choose my reward" in board.labels:
        prompt = rng.choice([await person.tap("Choose my reward"), person.dms[-1]])
        return await person.tap(rng.choice([x for x in prompt.labels if x.startswith("Take")]), prompt)
    tickets = [label for label in board.labels if label.lower().startswith(RACERS)]
    label = rng.choice(
        ["Roll"] * 7 + tickets[:2] + ["Tile", "Finish bet"] + ["Partner"] * ("Partner" in board.labels)
    )
    panel = await person.tap(label)
    if label == "Finish bet" and panel.labels:
        await person.tap("Confirm", await person.tap(rng.choice(panel.labels), panel))
    elif panel and panel.controls:
        which = rng.choice(["Cheer", "Boo"]) if label == "Tile" else ""
        await person.pick(rng.choice(list(panel.options(which))), panel, which)
    return None


async def by_commands(world, person, rng):
    if "choose a reward" in world.board().text:
        return await person.command("reward")
    name, options = rng.choice(
        [("roll", {})] * 4
        + [
            ("ticket", {"camel": rng.choice(RACERS)}),
            ("tile", {"space": rng.randint(2, 16), "side": rng.choice(["cheer", "boo"])}),
            ("bet", {"pile": rng.choice(["winner", "loser"]), "camel": rng.choice(RACERS)}),
            ("partner", {"player": str(rng.randint(1, 8))}),
        ]
    )
    return await person.command(name, **options)


@pytest.mark.parametrize("players", [3, 8])
@pytest.mark.parametrize("act", [by_buttons, by_commands])
async def test_a_whole_game(world, players, act):
    rng = Random(players)
    world.dice.shuffle_seats = True
    people = [world.person(f"Player{letter}") for letter in "ABCDEFGH"[:players]]
    await people[0].command("new")
    for person in people[1:]:
        await (person.tap("Join") if act is by_buttons else person.command("join"))
    await (people[0].tap("Start") if act is by_buttons else people[0].command("start"))

    while world.boards():
        board = world.board()
        [call] = world.calls()
        assert [m.id for m in world.messages()[-2:]] == [board.id, call.id] and call.pings >= board.mentions
        assert board.files["board.png"].startswith(b"\x89PNG") and board.alt
        assert len(board.mentions) == 1 or "choose a reward" in board.text
        await act(world, next(person for person in people if person.id in board.mentions), rng)

    result = world.said("🏆")
    answer = await (people[0].tap("Record", result) if act is by_buttons else people[0].command("record"))
    [file] = answer.files.values()
    record = json.loads(file)
    expected = replay_on_the_model(record)
    assert record["coins"] == expected == list(Record.from_json(file).replay().coins)
    winners = {
        name for name, coins in zip(record["players"], expected, strict=True) if coins == max(expected)
    }
    assert set(re.findall(r"Player\w", result.text.splitlines()[0])) == winners
    actions = Counter(move["action"] for move in record["moves"])
    assert set(actions) == {"roll", "ticket", "tile", "bet"} | (
        {"partner", "copy"} if players == 8 else set()
    )
    receipts = [message for message in world.messages() if message.text.startswith("### Leg")]
    assert len(receipts) == -(-actions["roll"] // 5)
