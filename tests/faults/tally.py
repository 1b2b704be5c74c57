"""What people saw in a channel, kept apart from the bot's own books, and held against them afterwards."""

import json
import re

from bot.game.record import Record, move_from_json
from bot.game.state import seen_by
from rendering.alt_text import describe
from tests import model
from tests.cogs.playing import seated
from tests.faults.watching import rows

PRIVATE = 64


def public_message(answer):
    """The little that a tally needs of Discord's answer to a request, if that is a message for all to see."""
    if not isinstance(answer, dict) or "content" not in answer or answer.get("flags", 0) & PRIVATE:
        return None
    buttons = " ".join(c.get("custom_id", "") for row in answer["components"] for c in row["components"])
    turn = re.search(r"\broll:\d+:(\d+)", buttons)
    return {
        "channel": int(answer["channel_id"]),
        "text": answer["content"],
        "turn": turn and int(turn[1]),
        "alt": next((file.get("description") for file in answer["attachments"]), None),
    }


def asks_for(control, value):
    """The slot and the move that a button or a menu's option stands for, if it stands for one."""
    verb, _, *rest = control["custom_id"].split(":")
    match verb, rest:
        case "roll", [turn]:
            return ("turn", int(turn)), {"action": "roll"}
        case "ticket", [turn, camel]:
            return ("turn", int(turn)), {"action": "ticket", "camel": camel}
        case "bet", [turn, pile, camel]:
            return ("turn", int(turn)), {"action": "bet", "pile": pile, "camel": camel}
        case "tile", [turn, side]:
            return ("turn", int(turn)), {"action": "tile", "side": side, "space": int(value)}
        case "partner", [turn]:
            return ("turn", int(turn)), {"action": "partner"}
        case "copy", [leg, reward]:
            return ("leg", int(leg)), {"action": "copy", "reward": int(reward)}
    return None


def saved_moves_of(path, game):
    """As in a record, each with whether the seat's owner chose it."""
    moves = rows(path, "SELECT number, move, by_owner FROM moves WHERE game = ? ORDER BY number", game)
    assert [number for number, *_ in moves] == list(range(1, len(moves) + 1))
    return [(json.loads(move), own) for _, move, own in moves]


def check_shown(shown, table, moves):
    """Replay the moves on the plain model: the snapshot and all that was shown must be on their way.

    Returns the model after the last move, and the leg of each.
    """
    moves = [move for move, _ in moves]
    game = model.Game(
        {space: list(map(str, stack)) for space, stack in table.race.start.items()}, len(table.seats)
    )
    coins, legs, leg = [list(game.coins)], [], 1
    for move in moves:
        assert move in game.legal_moves(), f"game {table.id}: {move} was not legal"
        legs.append(leg)
        dice = len(game.pyramid)
        game.play(move)
        leg += len(game.pyramid) > dice
        coins.append(list(game.coins))
    assert (table.game.moves_played, list(table.game.coins)) == (len(moves), game.coins)

    steps = list(Record(seated(table), table.race.start, tuple(map(move_from_json, moves))).steps())
    boards = [board for board in shown if board["turn"]]
    turns = [board["turn"] for board in boards]
    assert turns == sorted(turns), f"game {table.id}: a board went back in time"
    assert max(turns, default=0) <= len(moves), f"game {table.id}: a move that was shown is lost"
    for board in boards:
        assert list(map(int, re.findall(r"🪙 (\d+)", board["text"]))) == coins[board["turn"]]
        assert board["alt"] in (None, describe(seen_by(steps[board["turn"] - 1].after), seated(table)))
    return game, legs


def check_told(shown, game, legs):
    """A finished game has left every leg's receipt, and the right result."""
    texts = [message["text"] for message in shown]
    assert {int(leg) for text in texts for leg in re.findall(r"^### Leg (\d+):", text)} == set(legs)
    results = [text.split("**Final coins**")[1] for text in texts if text.startswith("## 🏆")]
    assert game.over and results
    for result in results:
        assert list(map(int, re.findall(r"🪙 (\d+)", result))) == sorted(game.coins, reverse=True)


def check_counted_once(path, table):
    movers = {move["seat"] for move, by_owner in saved_moves_of(path, table.id) if by_owner}
    people = [table.seats[seat].user for seat in movers]
    for user in people:
        assert rows(path, "SELECT games FROM careers WHERE user = ?", user) == [(1,)]
        assert rows(path, "SELECT games FROM ratings WHERE user = ?", user) == [(1,)] * (len(people) > 1)
