from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from bot.game.pieces import RACERS, SPACES, Camel, Card, Pile, Side
from bot.game.state import Game, seen_by
from rendering import board
from rendering.art import camels, panels, tiles, tokens, track, trail
from rendering.art.palette import COATS, SIDES
from rendering.art.sprites import HEIGHT, WIDTH, Sketch
from rendering.art.track import BOARD, NUMBER
from rendering.board import draw_board
from rendering.names import short_names
from tests.rendering.languages import forget_words
from tests.rendering.looking import bounds, opened, overlap, pixels
from tests.rendering.positions import NAMES, after, boards, played, scattered, stacks

POSITIONS = [scattered(seed) for seed in range(200)]
OTHERS = "1:green,yellow,purple 14:black"


def plate(picture, space):
    """The colour beside a space's number."""
    spot = BOARD.feet(space) + NUMBER + (-21 if space in SPACES else 12j)
    return tuple(picture[round(spot.imag), round(spot.real)])


def test_the_random_positions_include_the_hard_ones():
    runs = [run for _, _, run in POSITIONS]
    assert {len(stack) for view, _, _ in POSITIONS for stack in view.stacks.values()} == set(range(1, 8))
    assert {(run.side, run.camel.crazy) for run in runs} == {
        (s, c) for s in (*Side, None) for c in (True, False)
    }
    assert any(run.end > 16 and 16 in view.stacks for view, _, run in POSITIONS)
    assert any(run.end < 1 and 1 in view.stacks for view, _, run in POSITIONS)
    assert any({8, 9} <= set(trail.route(run)) for run in runs)
    assert any(run.start == run.end for run in runs)


def test_nothing_overlaps_or_is_clipped_in_200_random_positions(monkeypatch):
    finish_sprite = Sketch.sprite

    def checked(sketch):
        left, top, right, bottom = sketch.pen.sheet.getbbox()
        assert min(left, top, sketch.pen.sheet.width - right, sketch.pen.sheet.height - bottom) > 0
        return finish_sprite(sketch)

    monkeypatch.setattr(Sketch, "sprite", checked)
    for module in (camels, panels, tiles, tokens, track, trail):
        for cached in vars(module).values():
            getattr(cached, "cache_clear", lambda: None)()
    forget_words()
    short = short_names(NAMES, tiles.NAME_ROOM, tiles.NAME_SIZE, tiles.NAME_WEIGHT)

    for view, _, run in POSITIONS:
        pieces = {space: camels.stack(stack, BOARD.feet(space)) for space, stack in view.stacks.items()}
        for space, seat in view.tile_owners.items():
            pieces[space] = tiles.tile(view.tiles[space], short[seat], BOARD.feet(space), space == run.landed)
        for space, stamps in pieces.items():
            left, top, right, bottom = bounds(stamps)
            feet = BOARD.feet(space)
            ceiling = panels.HEADER_BOTTOM if space <= 8 else BOARD.feet(8).imag + 38
            assert feet.real - track.PITCH / 2 <= left < right <= feet.real + track.PITCH / 2, view.stacks
            assert ceiling <= top < bottom <= feet.imag + 3, view.stacks
        marks = trail.trail(BOARD, run)
        streaks = trail.streaks(BOARD, run, view.stacks, view.tiles)
        standing = [stamp for stamps in pieces.values() for stamp in stamps]
        assert not overlap(streaks, standing), run
        for one, other in combinations([*panels.header(view), *panels.tray(view)], 2):
            assert not overlap([one], [other])
        plates = marks[-len({run.start, track.shown_space(run.landed), track.shown_space(run.end)}) :]
        assert overlap(marks[: -len(plates)], plates) < 12, run
        left, top, right, bottom = bounds(marks + streaks)
        assert 0 <= left < right <= WIDTH and bottom <= panels.TRAY_TOP + 2, run


def test_no_letter_covers_another_in_a_stack():
    for view, _, _ in POSITIONS:
        for stack in view.stacks.values():
            letters = camels.stack(stack, 0)[-len(stack) :]
            assert not any(overlap([one], [other]) for one, other in combinations(letters, 2))


@pytest.mark.parametrize(
    ("position", "sides", "roll", "route"),
    [
        ("4:red,blue 12:white", "", "red 3", [4, 5, 6, 7]),
        ("6:red,blue 12:white", "8:cheer", "blue 2", [6, 7, 8, 9]),
        ("7:red,blue 12:white", "9:boo", "blue 2", [7, 8, 9, 8]),
        ("4:red,blue 12:white", "5:boo", "blue 1", [4, 5, 4]),
        ("4:red,blue 11:white", "9:cheer", "white 2", [11, 10, 9, 8]),
        ("4:red,blue 10:white", "8:boo", "white 2", [10, 9, 8, 9]),
        ("16:red,blue 10:white", "", "red 3", [16, 17]),
        ("15:red,blue 10:white", "16:cheer", "red 1", [15, 16, 17]),
        ("4:red 2:white,blue", "", "white 3", [2, 1, 0]),
    ],
)
def test_a_move_is_marked_step_by_step(position, sides, roll, route):
    view, names, run = after(f"{position} {OTHERS}", sides, roll)
    picture = pixels(draw_board(view, names, run))
    assert trail.route(run) == route
    assert plate(picture, run.end) == COATS[run.camel].body
    if run.side:
        assert plate(picture, run.landed) == SIDES[run.side]
    assert plate(pixels(draw_board(view, names)), run.end) != COATS[run.camel].body


def test_the_tray_shows_the_crazy_camel_that_moved_and_not_the_colour_rolled():
    view, _, run = after(f"4:red 12:white,blue {OTHERS}", "", "black 2")
    shown = [stamp.sprite for stamp in panels.tray(view)]
    assert run.camel is Camel.WHITE
    assert tokens.rolled_die(Camel.BLACK, 2) in shown
    assert tokens.portrait(Camel.WHITE) in shown
    assert tokens.portrait(Camel.BLACK) not in shown


def test_a_leg_starts_with_six_dice_in_the_pyramid():
    view = seen_by(Game.begin(stacks(f"2:red,blue 16:white {OTHERS}"), 3))
    dice = panels.tray(view)[len(RACERS) :]
    assert len({die.sprite for die in dice}) == 6
    assert not any(overlap([one], [other]) for one, other in combinations(dice, 2))


def test_a_bet_shows_but_its_colour_never_does():
    view, names, _ = POSITIONS[0]
    pictures = {draw_board(replace(view, cards=(Card(0, Pile.WINNER, camel),)), names) for camel in RACERS}
    assert len(pictures) == 1
    assert draw_board(view, names) not in pictures


@pytest.mark.parametrize(
    "names",
    [
        "Bartholomew Gwendolyn Maximilian Quasimodo Sigrún Владимир @everyone Wolfgang",
        "齋藤麗華 鷲鸞鬱龘 김민준봟 प्रियंका Hường Αλέξης น้ำฝนสวย عبدالرحمن",
    ],
    ids=["alphabets", "dense scripts"],
)
def test_the_busiest_board_is_within_70_kb(names):
    position = "1:red 3:blue 5:green 7:yellow 9:purple 11:white 15:black"
    view, _, run = after(position, "2:cheer 4:boo 6:boo 8:cheer 10:boo 12:cheer 14:boo 16:cheer", "purple 3")
    earlier = tuple(replace(run, face=camel, camel=camel) for camel in (Camel.WHITE, *RACERS[:3]))
    data = draw_board(replace(view, runs=(*earlier, run)), names.split(), run)
    assert len(data) <= 70_000
    assert opened(data).size == (WIDTH, HEIGHT)


def test_threads_draw_what_one_thread_draws():
    board.warm_up()
    moves = list(boards(played(2, players=8)))[::4]
    blank = board.backdrop().copy()
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda move: draw_board(*move), moves))
    assert together == [draw_board(*move) for move in moves]
    assert np.array_equal(board.backdrop(), blank)
