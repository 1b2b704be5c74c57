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
from rendering import board, finish
from rendering.art import camels, gif, panels, tiles
from rendering.art.sprites import compose
from rendering.art.track import BOARD, PITCH
from rendering.art.trail import route

MAX_BYTES, MAX_MILLISECONDS = 2_000_000, 40_000

_OPENING, _CROSSING, _CLOSING = 1000, 1400, 3000
_FRAME, _SHORTEST_REST, _LONGEST_REST = 50, 200, 600
_HOP_HEIGHT = 42
_BYTES_PER_FRAME = 4500
"""A little over the average, so that the first attempt nearly always fits."""


class _Clip(NamedTuple):
    """One roll, with the positions before and after it."""

    before: View
    after: View
    run: Run

    @property
    def hops(self) -> int:
        return len(route(self.run)) - 1


class _Speed(NamedTuple):
    """How fast a replay runs. With no frames per hop, camels jump straight to where they land."""

    stride: int
    """One roll in this many is shown."""
    frames_per_hop: int
    rest: int = 0
    """How long each roll's outcome stays."""

    def pick(self, rolls: Sequence[_Clip]) -> Sequence[_Clip]:
        """The rolls to show, always with the last."""
        return rolls[(len(rolls) - 1) % self.stride :: self.stride]


def draw_replay(record: Record) -> bytes:
    """A GIF of a finished game. To fit the limits, a long race gets fewer frames, then fewer rolls."""
    rolls = _rolls(record)
    ending = gif.Frame(finish.picture(seen_by(record.replay()), record.players), _CLOSING)
    budget = MAX_BYTES / _BYTES_PER_FRAME
    while True:
        speed = _speed(rolls, budget)
        replay = b"".join(gif.chunks(chain(_frames(rolls, record.players, speed), [ending])))
        if len(replay) <= MAX_BYTES:
            return replay
        budget = 0.9 * _cost(rolls, speed) * MAX_BYTES / len(replay)


def _rolls(record: Record) -> list[_Clip]:
    rolls = []
    for before, _, after, events in record.steps():
        match events:
            case [Rolled(run=run), LegSettled(board=settled), *_]:
                rolls.append(_Clip(seen_by(before), settled, run))
            case [Rolled(run=run)]:
                rolls.append(_Clip(seen_by(before), seen_by(after), run))
    return rolls


def _cost(rolls: Sequence[_Clip], speed: _Speed) -> float:
    """The likely size, in frames of one camel. Riders add to it, and each outcome costs about two."""
    shown = speed.pick(rolls)
    return sum((roll.hops * speed.frames_per_hop + 2) * (1 + len(roll.run.riders) / 3) for roll in shown)


def _speed(rolls: Sequence[_Clip], budget: float) -> _Speed:
    """The smoothest that fits in the time, and in a budget of frames."""
    time = MAX_MILLISECONDS - _OPENING - _CROSSING - _CLOSING
    hops = sum(roll.hops for roll in rolls)
    hopping = (_Speed(1, frames) for frames in (4, 3, 2, 1))
    jumping = (_Speed(stride, 0) for stride in range(1, len(rolls) + 1))
    for speed in chain(hopping, jumping):
        rest = (time - hops * speed.frames_per_hop * _FRAME) // len(speed.pick(rolls))
        if rest >= _SHORTEST_REST and _cost(rolls, speed) <= budget:
            break
    return speed._replace(rest=min(rest, _LONGEST_REST))


def _frames(rolls: Sequence[_Clip], names: Sequence[str], speed: _Speed) -> Iterator[gif.Frame]:
    backdrop = board.backdrop()
    yield gif.Frame(compose(backdrop, board.scene(rolls[0].before, names)), _OPENING)
    for roll in speed.pick(rolls):
        if speed.frames_per_hop:
            yield from _hops(roll, names, speed.frames_per_hop)
        outcome = compose(backdrop, board.scene(roll.after, names, roll.run))
        yield gif.Frame(outcome, _CROSSING if roll is rolls[-1] else speed.rest)


def _hops(roll: _Clip, names: Sequence[str], frames_per_hop: int) -> Iterator[gif.Frame]:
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
        return BOARD.feet(space) - 1j * camels.lift(len(left.get(space, ())), len(unit))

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
