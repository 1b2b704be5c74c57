"""One roll, played out on the board. It is worked back from the position after it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from bot.game.pieces import PIPS, Side, Stacks
from bot.game.state import View
from bot.game.track import Run, space_of
from rendering import board
from rendering.art import camels, ceremony, panels, tiles, tokens
from rendering.art.gif import HELD, SHORTEST, Frame, gif
from rendering.art.palette import GOLD
from rendering.art.sprites import Stamp
from rendering.art.track import BOARD, PITCH
from rendering.art.trail import route

MAX_BYTES = 250_000

Shot = tuple[list[Stamp], int]
"""What is on the board's backdrop, and for how many milliseconds."""

HOP_TIME = 210
_THROW, _BOUNCE, _LANDING, _LONGEST = 650, 50, 600, 1920
"""In milliseconds. The landing is cut short to keep within the longest."""
_HOP_HEIGHT, _LEGS = 42, 36
_DIE_SHOWN = 566 + 410j


def draw_roll(view: View, names: Sequence[str], run: Run) -> bytes:
    """A GIF of the roll that led to `view`, which plays once. A tall stack may get fewer frames, to fit.

    It starts on the new position too, as Discord shows only the first frame when it isn't animating.
    """
    old, still = before(view, run), board.scene(view, names, run)
    # The track goes back a frame before the header, as two small changes cost less than a large one.
    track = panels.tray(view) + board.pieces(old, names)
    opening = [(shot, SHORTEST) for shot in (still, panels.header(view) + track, panels.header(old) + track)]
    for frames_per_hop in (3, 2, 1):
        shots = [*opening, *roll(view, names, run, frames_per_hop, HOP_TIME), (still, HELD)]
        if len(data := gif(Frame(board.backdrop(), *shot) for shot in shots)) <= MAX_BYTES:
            break
    return data


def roll_seconds(run: Run) -> float:
    """How long `draw_roll` plays."""
    return (3 * SHORTEST + roll_time(run, HOP_TIME)) / 1000


def roll_time(run: Run, hop_time: int) -> int:
    """How many milliseconds `roll` lasts."""
    return _time_to_land(run, hop_time) + _landing_time(run)


def before(view: View, run: Run) -> View:
    """The camels and the dice as they were before the last roll."""
    stacks = _without_unit(view, run)
    stacks = {**stacks, run.start: (*stacks.get(run.start, ()), run.camel, *run.riders)}
    return View(replace(view, stacks=stacks, runs=view.runs[:-1]))


def roll(view: View, names: Sequence[str], run: Run, frames_per_hop: int, hop_time: int) -> Iterator[Shot]:
    """Animate a roll: the die is thrown, the unit hops, and a crown drops on a new leader or the winner."""
    old, frame_time = before(view, run), hop_time // frames_per_hop
    yield from _throw(old, view, names, run)
    yield from hops(view, names, run, frames_per_hop, frame_time, _BOUNCE)
    yield panels.header(old) + panels.tray(view) + board.track(view, names, run), frame_time
    still, leader = board.scene(view, names, run), view.ranking[0]
    if leader is old.ranking[0] and not view.over:
        yield still, _landing_time(run)
        return
    space = space_of(view.stacks, leader)
    brow = camels.brow(view.stacks[space], leader, BOARD.feet(space))
    yield still, SHORTEST
    for height, time in ((34, 60), (14, _landing_time(run) - 60 - SHORTEST)):
        crown = ceremony.crown(GOLD, 1.4).at(complex(brow.real, max(brow.imag - height, 24)))
        yield [ceremony.sunburst().at(brow + 10j), *still, crown], time


def hops(
    view: View, names: Sequence[str], run: Run, frames_per_hop: int, frame_time: int, bounce: int = 0
) -> Iterator[Shot]:
    """The unit on its way, until just before it lands. A tile holds it `bounce` milliseconds longer."""
    unit, others = (run.camel, *run.riders), _without_unit(view, run)
    around = panels.header(before(view, run)) + panels.tray(view)

    def standing(stacks: Stacks, hit: int | None) -> list[Stamp]:
        return around + board.pieces(View(replace(view, stacks=stacks)), names, hit)

    def foothold(space: int) -> complex:
        if space in view.tiles:
            return BOARD.feet(space) - 1j * tiles.HEIGHT
        below = len(others.get(space, ()))
        return BOARD.feet(space) - 1j * (camels.lift(below, len(unit)) + _LEGS if below else 0)

    still, steps = standing(others, None), list(pairwise(route(run)))
    for n, (here, there) in enumerate(steps, 1):
        last = n == len(steps)
        booed = last and run.side is Side.BOO
        # Those that a booed unit goes under jump out of its way.
        if jumpers := others.get(there, ()) if booed else ():
            still = standing({space: stack for space, stack in others.items() if space != there}, here)
        start, end = foothold(here), BOARD.feet(there) if booed else foothold(there)
        for frame in range(1, frames_per_hop + (not last)):
            along = frame / frames_per_hop
            if on_tile := along == 1 and there == run.landed:
                still = standing(others, there)
            turning = (there - here) * BOARD.turns(here, there)
            flying = camels.leaping(unit, _flight(start, end, along, turning, 0 if booed else _HOP_HEIGHT))
            if jumpers:
                above = end - 1j * camels.lift(len(unit), len(jumpers))
                flying += camels.leaping(jumpers, _flight(end, above, along**0.5))
            yield still + flying, frame_time + bounce * on_tile


def _throw(old: View, view: View, names: Sequence[str], run: Run) -> Iterator[Shot]:
    """Animate the die, which tumbles out of the shaken pyramid, shows its face, and drops into the tray."""
    around = panels.header(old) + board.pieces(old, names)
    still = around + panels.tickets(view) + panels.dice_out(old.runs)
    for shake in (1, -1):
        yield still + panels.pyramid(old, shake), 60
    still += panels.pyramid(view)
    for n, (along, scale, tilt) in enumerate(((0.2, 0.9, -55), (0.7, 1.4, 30), (1.1, 1.8, -20))):
        die = tokens.rolled_die(run.face, PIPS[(run.pips + n) % len(PIPS)], scale, tilt)
        yield [*still, die.at(panels.TIP + (_DIE_SHOWN - panels.TIP) * along)], 50
    yield [*still, tokens.rolled_die(run.face, run.pips, 2.1).at(_DIE_SHOWN)], 290
    falling = _flight(_DIE_SHOWN, panels.DICE_OUT[len(old.runs)], 0.5)
    yield [*still, tokens.rolled_die(run.face, run.pips, 1.4, 30).at(falling)], 50
    yield around + panels.tray(view), 40


def _time_to_land(run: Run, hop_time: int) -> int:
    return _THROW + hop_time * (len(route(run)) - 1) + (_BOUNCE if run.side else 0)


def _landing_time(run: Run) -> int:
    return min(_LANDING, _LONGEST - _time_to_land(run, HOP_TIME))


def _without_unit(view: View, run: Run) -> Stacks:
    unit = (run.camel, *run.riders)
    return {
        at: rest for at, stack in view.stacks.items() if (rest := tuple(c for c in stack if c not in unit))
    }


def _flight(
    start: complex, end: complex, along: float, turning: int = 0, height: int = _HOP_HEIGHT
) -> complex:
    """Where a unit is during a hop. At the turn it leaves by one edge and enters by the other."""
    if turning:
        start, end = (start, start + turning * PITCH) if along < 0.5 else (end - turning * PITCH, end)
    return start + (end - start) * along - 4j * height * along * (1 - along)
