"""Record format 1: a game as its start and its moves."""

import json
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from bot.game.errors import IllegalMove, ImpossiblePosition
from bot.game.events import Event
from bot.game.moves import Bet, Choice, Copy, Move, Partner, PlaceTile, Roll, Shake, TakeTicket
from bot.game.pieces import Camel, Stacks
from bot.game.rules import play
from bot.game.state import Game

FORMAT = 1
MAX_BYTES = 1_000_000
"""A long game of eight takes about 25,000."""
MAX_NAME = 200
_HUGE = 10**9
"""A number this large is refused when read, so that no later message has to quote it."""
_EXCERPT = 40

_MOVES: dict[str, type[Move]] = {
    "ticket": TakeTicket,
    "tile": PlaceTile,
    "roll": Roll,
    "bet": Bet,
    "partner": Partner,
    "copy": Copy,
}
_ACTIONS: dict[type, str] = {kind: action for action, kind in _MOVES.items()} | {Shake: "roll"}
_READERS = {action: TypeAdapter(kind) for action, kind in _MOVES.items()}


class BadRecord(ValueError):
    """A file that can't be read as a record. Its text names the cause."""


@dataclass
class IllegalRecord(ValueError):
    """A record with a move that the rules forbid."""

    number: int
    """Counted from 1."""
    rule: IllegalMove


class Step(NamedTuple):
    """One move of a record, with the game on either side of it."""

    before: Game
    move: Move
    after: Game
    events: list[Event]


class _File(BaseModel):
    """The shape of a record's JSON."""

    format: int
    players: list[Annotated[str, Field(max_length=MAX_NAME)]]
    start: dict[Annotated[int, Field(gt=-_HUGE, lt=_HUGE)], tuple[Camel, ...]]
    moves: list[dict[str, Any]]
    coins: tuple[int, ...] | None = None


@dataclass(frozen=True, slots=True)
class Record:
    """A game, finished or not, as its start and its moves."""

    players: tuple[str, ...]
    start: Stacks
    moves: tuple[Move, ...]
    coins: tuple[int, ...] | None = None

    def steps(self) -> Iterator[Step]:
        game = Game.begin(self.start, len(self.players))
        for number, move in enumerate(self.moves, 1):
            try:
                after, events = play(game, move)
            except IllegalMove as error:
                raise IllegalRecord(number, error) from error
            yield Step(game, move, after, events)
            game = after

    def replay(self) -> Game:
        """The game after the last move."""
        game = Game.begin(self.start, len(self.players))
        for step in self.steps():
            game = step.after
        if self.coins not in (None, game.coins):
            raise BadRecord(
                f"The moves give coins {list(game.coins)}, but the record says"
                f" {_quoted(list(self.coins or ()))}. "
                'Correct "coins" or leave it out.'
            )
        return game

    def to_json(self) -> str:
        """The record as JSON, with one move on each line for people to read and edit."""
        moves = ",".join(f"\n  {json.dumps(move_to_json(move))}" for move in self.moves)
        coins = "" if self.coins is None else f',\n "coins": {json.dumps(self.coins)}'
        return (
            f'{{"format": {FORMAT},\n "players": {json.dumps(self.players, ensure_ascii=False)},\n'
            f' "start": {json.dumps(self.start)},\n "moves": [{moves}]{coins}}}\n'
        )

    @classmethod
    def from_json(cls, data: bytes | str) -> "Record":
        if len(data) > MAX_BYTES:
            raise BadRecord(f"A record is at most {MAX_BYTES:,} bytes, and this is larger.")
        if not data.strip():
            raise BadRecord("This is not a record: the file is empty.")
        try:
            fields = json.loads(data, object_pairs_hook=_tidy)
        except (ValueError, RecursionError) as error:
            if isinstance(error, json.JSONDecodeError) and not error.doc[: error.pos].strip():
                raise BadRecord(
                    f"This is not a record: it begins with {error.doc[:12]!r}, not {{."
                ) from error
            raise BadRecord(f"This is not a record in JSON and UTF-8: {error}") from error
        if not isinstance(fields, dict) or fields.get("format") is None:
            raise BadRecord(f'This is not a record: it should begin with {{"format": {FORMAT}, …')
        if fields["format"] not in (FORMAT, str(FORMAT)):
            raise BadRecord(f"This version reads record format {FORMAT}, not {_quoted(fields['format'])}.")
        try:
            file = _File.model_validate(fields)
            Game.begin(file.start, len(file.players))
        except ValidationError as error:
            raise BadRecord(_complaint(error)) from error
        except ImpossiblePosition as error:
            raise BadRecord(str(error)) from error
        moves = []
        for number, move in enumerate(file.moves, 1):
            try:
                moves.append(move_from_json(move))
            except BadRecord as error:
                raise BadRecord(f"Move {number} can't be read. {error}") from error
        return cls(tuple(file.players), file.start, tuple(moves), file.coins)


def move_to_json(move: Move | Choice) -> dict[str, Any]:
    fields = {"with" if name == "partner" else name: value for name, value in asdict(move).items()}
    return {"seat": move.seat, "action": _ACTIONS[type(move)]} | fields


def move_from_json(fields: dict[str, Any]) -> Move:
    if fields.get("action") is None:
        raise BadRecord('"action" is missing.')
    reader = _READERS.get(str(fields["action"]))
    if not reader:
        raise BadRecord(f'"action" should be one of {", ".join(_MOVES)}, not {_quoted(fields["action"])}.')
    if fields.get("die") in ("grey", "gray"):
        raise BadRecord('For the grey die, "die" is the colour of the number shown: white or black.')
    try:
        move = reader.validate_python({"partner" if k == "with" else k: v for k, v in fields.items()})
    except ValidationError as error:
        raise BadRecord(_complaint(error).replace('"partner"', '"with"')) from error
    for name, value in move_to_json(move).items():
        if isinstance(value, int) and abs(value) >= _HUGE:
            raise BadRecord(f'"{name}" has too many digits: {_quoted(fields[name])}.')
    return move


def _tidy(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Ignore letter case and stray spaces everywhere but in the players' names."""
    fields: dict[str, Any] = {}
    for key, value in pairs:
        key = _word(key)
        if key in fields:
            raise ValueError(f"{_quoted(key)} is given twice")
        listed = isinstance(value, list) and key != "players"
        fields[key] = [_word(item) for item in value] if listed else _word(value)
    return fields


def _word(value: Any) -> Any:
    if isinstance(value, bool):
        return json.dumps(value)  # Or it would pass for the number 0 or 1.
    return value.strip().lower() if isinstance(value, str) else value


def _complaint(error: ValidationError) -> str:
    first = error.errors()[0]
    where = _excerpt(".".join(map(str, first["loc"])))
    if first["type"] == "missing":
        return f'"{where}" is missing.'
    return f'"{where}": {first["msg"].lower()}, not {_quoted(first["input"])}.'


def _quoted(value: object) -> str:
    return _excerpt(repr(value))


def _excerpt(text: str) -> str:
    return text if len(text) <= _EXCERPT else f"{text[:_EXCERPT]}…"
