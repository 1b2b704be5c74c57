from dataclasses import replace

import numpy as np
import pytest

from bot.game.events import Rolled
from bot.game.pieces import Camel
from rendering import board, roll
from rendering.art import camels, ceremony, tiles, tokens
from rendering.art.gif import Frame, gif
from rendering.art.palette import GOLD, PALETTE
from rendering.art.sprites import HEIGHT, compose
from rendering.art.track import BOARD, PITCH
from rendering.art.trail import route
from rendering.board import draw_board
from rendering.roll import before, draw_roll, roll_seconds
from tests.rendering.looking import bounds, durations, frames, opened, pixels
from tests.rendering.positions import after, played, scattered

OTHERS = "1:green,yellow,purple 14:black"
HARD = {
    "alone": (f"4:red 6:blue 12:white {OTHERS}", "", "red 1"),
    "booed under others": (f"4:red 6:blue,white {OTHERS}", "7:boo", "red 3"),
    "booed back under its carrier": (f"4:red,blue 12:white {OTHERS}", "5:boo", "blue 1"),
    "cheered round the turn": (f"6:red,blue 12:white {OTHERS}", "8:cheer", "red 2"),
    "crazy, booed round the turn": (f"9:red 10:white,blue {OTHERS}", "8:boo", "black 2"),
    "cheered over the line": (f"15:red,blue 10:white {OTHERS}", "16:cheer", "red 1"),
    "backwards over the line": (f"4:red 2:white,blue {OTHERS}", "", "white 3"),
}


def shots(view, names, run):
    return [stamps for stamps, _ in roll.roll(view, names, run, 3, 210)]


def where(camel, stamps):
    """The middle of a camel's mark."""
    marks = [camels._mark(camel, flat) for flat in (False, True)]
    (stamp,) = (stamp for stamp in stamps if stamp.sprite in marks)
    return complex(stamp.left, stamp.top) - stamp.sprite.corner


def test_the_position_before_a_roll_is_worked_out_from_the_one_after():
    steps = [step for seed in range(8) for step in played(seed, 8, rolling=0.3).steps()]
    rolls = [(step, event.run) for step in steps for event in step.events if isinstance(event, Rolled)]
    assert any(run.start == run.end for _, run in rolls)
    for step, run in rolls:
        old = before(replace(step.after, runs=(*step.before.runs, run)), run)
        assert (old.stacks, old.runs) == (step.before.stacks, step.before.runs)


@pytest.mark.parametrize("position", [*(after(*each) for each in HARD.values()), *map(scattered, range(25))])
def test_a_roll_plays_once_from_the_new_position_to_the_new_position(position):
    data, still = draw_roll(*position), pixels(draw_board(*position))
    picture, (first, *playing, last) = opened(data), durations(data)
    assert "loop" not in picture.info
    assert np.array_equal(picture.convert("RGB"), still)
    picture.seek(picture.n_frames - 1)
    assert np.array_equal(picture.convert("RGB"), still)
    assert first == min(first, *playing) == 20
    assert last >= 300_000
    assert (first + sum(playing)) / 1000 == roll_seconds(position[2]) < 2
    assert len(data) <= 250_000


def test_storing_only_what_changes_loses_nothing():
    scenes = shots(*after(*HARD["crazy, booed round the turn"]))
    data = gif(Frame(board.backdrop(), stamps, 50) for stamps in scenes)
    for shown, stamps in zip(frames(data), scenes, strict=True):
        assert np.array_equal(shown, PALETTE[compose(board.backdrop(), stamps)])


@pytest.mark.parametrize("case", HARD)
def test_the_unit_touches_each_space_of_its_route_in_turn_and_stays_together(case):
    view, names, run = after(*HARD[case])
    scenes = shots(view, names, run)
    spots = [where(run.camel, stamps) for stamps in scenes]
    start = next(n for n, spot in enumerate(spots) if spot != spots[0]) - 1
    for hop, space in enumerate(route(run)):
        offset = spots[start + 3 * hop] - BOARD.feet(space)
        assert abs(offset.real) < PITCH / 4 and -230 < offset.imag < 0
    for stamps, spot in zip(scenes, spots, strict=True):
        assert all(where(rider, stamps).imag < spot.imag for rider in run.riders)


def test_every_camel_is_in_the_picture_once_throughout():
    for position in map(scattered, range(100)):
        for stamps in shots(*position):
            assert all(0 < where(camel, stamps).imag < HEIGHT for camel in Camel)


def test_those_that_a_booed_unit_goes_under_jump_out_of_its_way():
    heights = [where(Camel.BLUE, stamps).imag for stamps in shots(*after(*HARD["booed under others"]))]
    assert min(heights) < heights[-1] < heights[0]


def test_a_tile_lights_up_when_the_unit_lands_on_it_and_not_when_it_passes():
    view, names, run = after(f"4:red 2:blue 12:white {OTHERS}", "5:boo 7:cheer", "red 3")
    lit = {space: tiles.tile(side, "", BOARD.feet(space), hit=True)[0] for space, side in view.tiles.items()}
    scenes = shots(view, names, run)
    first = next(stamps for stamps in scenes if lit[7] in stamps)
    assert abs(where(Camel.RED, first).real - BOARD.feet(7).real) < PITCH / 4
    assert not any(lit[5] in stamps for stamps in scenes)


def test_the_die_that_is_held_up_is_the_one_rolled_though_the_other_crazy_camel_moves():
    view, names, run = after(*HARD["crazy, booed round the turn"])
    stamps, _ = max(roll._throw(before(view, run), view, names, run), key=lambda shot: shot[1])
    assert run.camel is Camel.WHITE
    assert stamps[-1].sprite is tokens.rolled_die(Camel.BLACK, 2, 2.1)


@pytest.mark.parametrize(
    ("position", "die", "crowned"),
    [
        ("4:red 5:blue 12:white", "red 1", Camel.RED),
        ("4:red 6:blue 12:white", "red 1", None),
        ("4:red 6:blue 12:white", "blue 1", None),
        ("10:red 11:white,blue", "white 3", Camel.RED),
    ],
)
def test_only_a_new_leader_is_crowned(position, die, crowned):
    stamps = shots(*after(f"{position} {OTHERS}", "", die))[-1]
    crowns = [stamp for stamp in stamps if stamp.sprite is ceremony.crown(GOLD, 1.4)]
    assert len(crowns) == bool(crowned)
    if crowned:
        left, _, _, bottom = bounds(crowns)
        assert abs(complex(left, bottom) - where(crowned, stamps)) < 70


def test_a_roll_that_comes_out_too_large_is_drawn_again_with_fewer_frames(monkeypatch):
    position = after(*HARD["cheered round the turn"])
    monkeypatch.setattr(roll, "MAX_BYTES", len(draw_roll(*position)) - 1)
    assert len(draw_roll(*position)) <= roll.MAX_BYTES


@pytest.mark.parametrize(
    ("position", "die"),
    [
        ("5:red,white,blue,green,yellow,purple,black", "red 3"),
        ("5:red,white,blue,green,yellow 7:purple,black", "red 3"),
        ("11:white,red,blue,green,yellow,black,purple", "white 3"),
    ],
)
@pytest.mark.parametrize("side", ["cheer", "boo"])
def test_the_heaviest_rolls_are_within_250_kb(position, die, side):
    view, _, run = after(position, f"2:cheer 4:boo 6:boo 8:{side} 10:boo 12:cheer 14:boo 16:cheer", die)
    earlier = tuple(replace(run, face=camel, camel=camel) for camel in list(Camel)[1:5])
    names = "齋藤麗華 鷲鸞鬱龘 김민준봟 प्रियंका Hường Αλέξης น้ำฝนสวย عبدالرحمن"
    data = draw_roll(replace(view, runs=(*earlier, run)), names.split(), run)
    assert len(route(run)) == 5
    assert len(data) <= 250_000
    assert sum(durations(data)[:-1]) / 1000 <= roll_seconds(run) < 2
