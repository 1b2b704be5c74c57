"""A table as JSON, in this version and in those that earlier releases wrote."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pydantic import TypeAdapter

from bot.engine.delivery.state import SavedTable
from bot.game.moves import Copy
from bot.storage.games import Played

VERSION = 4
"""A new field with a default needs no new version. Nor does a renamed one with an alias."""

_TABLE = TypeAdapter(SavedTable)

Json = dict[str, Any]


def dump(table: SavedTable) -> str:
    return _TABLE.dump_json(table, by_alias=True).decode()


def load(snapshot: bytes | str) -> SavedTable:
    return _TABLE.validate_json(snapshot)


def upgrade(version: int, snapshot: bytes, moves: Sequence[Played]) -> SavedTable:
    if version not in range(1, VERSION):
        raise ValueError(version)
    old = json.loads(snapshot)
    new = _from_version_1(old, moves) if version == 1 else _from_version_2(old)
    table = _with_turns_counted(load(json.dumps(new)), moves if version < 3 else ())
    if table.awaited and not table.called and table.timers.deadline is not None:
        # In version 1, the only person with a seat had a turn clock.
        return replace(table, timers=replace(table.timers, deadline=None, reminded=False)).redrawn()
    return table


def _with_turns_counted(table: SavedTable, moves: Sequence[Played]) -> SavedTable:
    """Count each seat's turns. A race that is over or out of time keeps the rule of its day."""
    seats = list(table.seats)
    for number, move, by_owner in moves if table.is_open and not table.out_of_time else ():
        seat = seats[move.seat]
        if not isinstance(move, Copy) and seat.owned_at(number):
            seats[move.seat] = seat.after_turn(by_owner=by_owner)
    return replace(table, seats=tuple(seats))


def _from_version_2(old: Json) -> Json:
    """A request was dropped from the notices once it was posted. The recap and the replay were notices."""
    pending, posted = old["pending"], old["posted"]
    notices = {n: each for n, each in pending["notices"].items() if each["kind"] not in ("recap", "replay")}
    for seat in old["latecomers"]:
        if (number := str(seat["request"]["notice"])) in posted["requests"]:
            notices[number] = {"kind": "request", "user": seat["user"], "move": seat["request"]["move"]}
    posted["notices"] = posted["requests"] | posted.get("alerts", {})
    return {**old, **pending, "notices": notices, "failures": posted["trouble"]}


def _from_version_1(old: Json, moves: Sequence[Played]) -> Json:
    game, finished = old["game"], old["phase"] == "finished"
    # A finished game was counted by the rule of its day, for every seat that was "in".
    movers = range(len(old["seats"])) if finished else {p.move.seat for p in moves if p.by_owner}
    turns = [played for played in moves if played.is_turn]
    log = [
        entry | {"kind": "turn", "move": played.number}
        for entry, played in zip(old["log"], turns[len(turns) - len(old["log"]) :], strict=True)
    ]
    notices = [_notice(each, old, moves) for each in old["notices"]]
    return {
        **{key: old[key] for key in ("id", "host", "phase", "paused", "ending", "end_votes")},
        "place": {"server": old["server"], "channel": old["channel"]},
        "options": old["options"],
        "seats": [_seat(seat, number in movers) for number, seat in enumerate(old["seats"])],
        "latecomers": [_seat(seat, moved=False) for seat in old["latecomers"]],
        "log": log,
        "timers": {key: old[key] for key in ("since", "active_at", "deadline", "reminded")}
        | {"host_active_at": old["active_at"]},
        "race": game and {"start": old["start"], "game": game, "odds": old["odds"]},
        "result": {key: old[key] for key in ("reveals", "luck", "recap_tries")} if finished else None,
        "notices": dict(enumerate(notices, 1)),
        "notices_queued": len(notices),
        "failures": old["trouble"] and _trouble(old["trouble"]),
        "repost": int(old["redraw"] == 2),
        "deletions": old["deletions"],
        "posted": {
            "revision": int(old["redraw"] == 0),
            "board": old["board"],
            # The board itself was the call.
            "call": {"wait": 0, "reminder": old["reminded"]} if old["redraw"] < 2 else None,
        },
    }


def _seat(old: Json, moved: bool) -> Json:
    return {
        **{key: old[key] for key in ("name", "user", "level", "novice", "misses", "tickets", "tickets_paid")},
        "preferences": {"always_best": old["always_best"]},
        "presence": "removed" if old["kicked"] else old["presence"],
        "from_start": old["stake"] != "out",
        "moved": moved and not old["level"] and old["stake"] != "unasked",
    }


def _notice(old: Json, table: Json, moves: Sequence[Played]) -> Json:
    if old["kind"] != "leg":
        return old | {"kind": {"copy": "reward", "knock": "request"}.get(old["kind"], old["kind"])}
    board = old["board"]
    roll, run = [played for played in moves[: board["moves_played"]] if played.is_turn][-1], board["runs"][-1]
    tiles = {player["tile"]["space"]: seat for seat, player in enumerate(board["players"]) if player["tile"]}
    rolled = {"kind": "roll", "seat": roll.move.seat, "run": run, "tile_owner": tiles.get(run["landed"])}
    stand_in = not roll.by_owner and not table["seats"][roll.move.seat]["level"]
    line = {"turn": rolled, "move": roll.number, "leg": board["leg"], "stand_in": stand_in}
    return {"kind": "receipt", "leg": old, "roll": line}


def _trouble(old: Json) -> Json:
    """The cause was a sentence. The next try finds it out again."""
    return old | {"obstacle": {"cause": "refused" if old["retry_at"] is None else "outage"}}
