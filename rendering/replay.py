"""The whole race as an animated GIF, on the board's own sprites and layout."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, pairwise
from typing import NamedTuple

from bot.game.events import LegSettled, Rolled
from bot.game.pieces import Side
from bot.game.record import Record
from bot.game.state import View, seen_by
from bot.game.track import Run
from rendering import board, camels, finish, gif, panels, tiles
from rendering.sprites import compose
from rendering.track import BOARD, PITCH
from rendering.trail import route

MAX_BYTES, MAX_MILLISECONDS = 2_000_000, 40_000

_OPENING, _CROSSING, _CLOSING = 1000, 1400, 3000
_FRAME, _SHORTEST_REST, _LONGEST_REST = 50, 200, 600
_HOP_HEIGHT = 42
_BYTES_PER_FRAME = 4500
"""A little over the average, so that the first attempt nearly always fits."""


class _Roll(NamedTuple):
    before: View
    after: View
    run: Run

    @property
    def hops(self) -> int:
        return len(route(self.run)) - 1


class _Pace(NamedTuple):
    stride: int
    """Every roll is shown when this is 1."""
    frames_per_hop: int
    rest: int = 0
    """How long each roll's outcome stays."""

    def pick(self, rolls: Sequence[_Roll]) -> Sequence[_Roll]:
        """The rolls to show, always with the last."""
        return rolls[(len(rolls) - 1) % self.stride :: self.stride]


def draw_replay(record: Record) -> bytes:
    """A GIF of a finished game. The longer the race, the brisker: first fewer frames, then fewer rolls."""
    rolls = _rolls(record)
    ending = gif.Frame(finish.picture(seen_by(record.replay()), record.players), _CLOSING)
    budget = MAX_BYTES / _BYTES_PER_FRAME
    while True:
        pace = _pace(rolls, budget)
        replay = b"".join(gif.chunks(chain(_frames(rolls, record.players, pace), [ending])))
        if len(replay) <= MAX_BYTES:
            return replay
        budget = 0.9 * _cost(rolls, pace) * MAX_BYTES / len(replay)


def _rolls(record: Record) -> list[_Roll]:
    rolls = []
    for before, _, after, events in record.steps():
        match events:
            case [Rolled(run=run), LegSettled(board=settled), *_]:
                rolls.append(_Roll(seen_by(before), settled, run))
            case [Rolled(run=run)]:
                rolls.append(_Roll(seen_by(before), seen_by(after), run))
    return rolls


def _cost(rolls: Sequence[_Roll], pace: _Pace) -> float:
    """In frames of one camel. Each rider adds to a frame, and an outcome redraws the panels and the trail."""
    shown = pace.pick(rolls)
    return sum((roll.hops * pace.frames_per_hop + 2) * (1 + len(roll.run.riders) / 3) for roll in shown)


def _pace(rolls: Sequence[_Roll], budget: float) -> _Pace:
    """The smoothest that fits in the time, and in a budget of frames."""
    time = MAX_MILLISECONDS - _OPENING - _CROSSING - _CLOSING
    hops = sum(roll.hops for roll in rolls)
    hopping = (_Pace(1, frames) for frames in (4, 3, 2, 1))
    jumping = (_Pace(stride, 0) for stride in range(1, len(rolls) + 1))
    for pace in chain(hopping, jumping):
        rest = (time - hops * pace.frames_per_hop * _FRAME) // len(pace.pick(rolls))
        if rest >= _SHORTEST_REST and _cost(rolls, pace) <= budget:
            break
    return pace._replace(rest=min(rest, _LONGEST_REST))


def _frames(rolls: Sequence[_Roll], names: Sequence[str], pace: _Pace) -> Iterator[gif.Frame]:
    backdrop = board.backdrop()
    yield gif.Frame(compose(backdrop, board.scene(rolls[0].before, names)), _OPENING)
    for roll in pace.pick(rolls):
        if pace.frames_per_hop:
            yield from _hops(roll, names, pace.frames_per_hop)
        outcome = compose(backdrop, board.scene(roll.after, names, roll.run))
        yield gif.Frame(outcome, _CROSSING if roll is rolls[-1] else pace.rest)


def _hops(roll: _Roll, names: Sequence[str], frames_per_hop: int) -> Iterator[gif.Frame]:
    """The unit in the air. The die is already out, but the header keeps the old order until it lands."""
    before, run = roll.before, roll.run
    unit = (run.camel, *run.riders)
    left = {
        at: rest for at, stack in before.stacks.items() if (rest := tuple(c for c in stack if c not in unit))
    }
    waiting = View(replace(before, stacks=left, runs=roll.after.runs))
    still = compose(
        board.backdrop(), panels.header(before) + panels.tray(waiting) + board.pieces(waiting, names)
    )

    def foothold(space: int) -> complex:
        if space in before.tiles:
            return BOARD.feet(space) - 1j * tiles.HEIGHT
        return BOARD.feet(space) - 1j * camels.perch(len(left.get(space, ())), len(unit))

    hops = list(pairwise(route(run)))
    for n, (here, there) in enumerate(hops, 1):
        last = n == len(hops)
        start = foothold(here)
        end = BOARD.feet(there) if last and run.side is Side.BOO else foothold(there)
        # The last hop's landing is the outcome itself.
        for frame in range(1, frames_per_hop + (not last)):
            along = frame / frames_per_hop
            feet = _flight(start, end, along, (there - here) * BOARD.turns(here, there))
            feet = complex(feet.real, max(feet.imag, camels.height(unit)))
            yield gif.Frame(compose(still, camels.stack(unit, feet)), _FRAME)


def _flight(start: complex, end: complex, along: float, turning: int) -> complex:
    """Round the turn, a unit leaves one row by the picture's edge and enters the other by the far edge."""
    if turning:
        start, end = (start, start + turning * PITCH) if along < 0.5 else (end - turning * PITCH, end)
    return start + (end - start) * along - 4j * _HOP_HEIGHT * along * (1 - along)
