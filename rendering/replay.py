"""The whole race as an animated GIF, on the board's own sprites and layout."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from bot.game.events import LegSettled, Rolled
from bot.game.record import Record
from bot.game.state import View, seen_by
from bot.game.track import Run
from rendering import board, finish
from rendering.art.gif import Frame, gif
from rendering.art.trail import route
from rendering.roll import before, hops

MAX_BYTES, MAX_MILLISECONDS = 2_000_000, 40_000

_OPENING, _CROSSING, _CLOSING = 1000, 1400, 3000
_FRAME, _SHORTEST_REST, _LONGEST_REST = 50, 200, 600
_BYTES_PER_FRAME = 4500
"""A little over the average, so that the first attempt nearly always fits."""


class _Clip(NamedTuple):
    """One roll, with the position after it."""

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
    ending = Frame(finish.backdrop(), finish.scene(seen_by(record.replay()), record.players), _CLOSING)
    budget = MAX_BYTES / _BYTES_PER_FRAME
    while True:
        speed = _speed(rolls, budget)
        replay = gif(chain(_frames(rolls, record.players, speed), [ending]), loop=True)
        if len(replay) <= MAX_BYTES:
            return replay
        budget = 0.9 * _cost(rolls, speed) * MAX_BYTES / len(replay)


def _rolls(record: Record) -> list[_Clip]:
    rolls = []
    for _, _, after, events in record.steps():
        match events:
            case [Rolled(run=run), LegSettled(board=settled), *_]:
                rolls.append(_Clip(settled, run))
            case [Rolled(run=run)]:
                rolls.append(_Clip(seen_by(after), run))
    return rolls


def _cost(rolls: Sequence[_Clip], speed: _Speed) -> float:
    """The likely size, in frames of one camel. Riders add to it, and each outcome costs about two."""
    shown = speed.pick(rolls)
    return sum((roll.hops * speed.frames_per_hop + 2) * (1 + len(roll.run.riders) / 3) for roll in shown)


def _speed(rolls: Sequence[_Clip], budget: float) -> _Speed:
    """The smoothest speed that fits in the time, and in a budget of frames."""
    time = MAX_MILLISECONDS - _OPENING - _CROSSING - _CLOSING
    all_hops = sum(roll.hops for roll in rolls)
    hopping = (_Speed(1, frames) for frames in (4, 3, 2, 1))
    jumping = (_Speed(stride, 0) for stride in range(1, len(rolls) + 1))
    for speed in chain(hopping, jumping):
        rest = (time - all_hops * speed.frames_per_hop * _FRAME) // len(speed.pick(rolls))
        if rest >= _SHORTEST_REST and _cost(rolls, speed) <= budget:
            break
    return speed._replace(rest=min(rest, _LONGEST_REST))


def _frames(rolls: Sequence[_Clip], names: Sequence[str], speed: _Speed) -> Iterator[Frame]:
    backdrop = board.backdrop()
    yield Frame(backdrop, board.scene(before(*rolls[0]), names), _OPENING)
    for roll in speed.pick(rolls):
        for shot in hops(roll.after, names, roll.run, speed.frames_per_hop, _FRAME):
            yield Frame(backdrop, *shot)
        outcome = board.scene(roll.after, names, roll.run)
        yield Frame(backdrop, outcome, _CROSSING if roll is rolls[-1] else speed.rest)
