"""What each picture costs, against Pillow's default save of the same picture as an RGB PNG."""

from io import BytesIO
from statistics import median, quantiles
from time import process_time

import pytest

from bot.game.pieces import Camel
from bot.game.state import seen_by
from rendering.board import draw_board, warm_up
from rendering.chart import draw_chart
from rendering.example import draw_example
from rendering.finale import draw_finale
from rendering.finish import draw_finish
from rendering.podium import draw_podium
from rendering.replay import draw_replay
from rendering.roll import draw_roll
from tests.benchmarks.figures import SEED
from tests.rendering.looking import opened
from tests.rendering.positions import (
    NAMES,
    all_cards_played,
    boards,
    chances,
    ending,
    endless,
    played,
    stacks,
    tiles,
)


def cpu_time(function, *arguments):
    start = process_time()
    result = function(*arguments)
    return process_time() - start, result


def default_save(data):
    return cpu_time(opened(data).convert("RGB").save, BytesIO(), "PNG")[0]


def measure(benchmark, draw, calls):
    """Time each call from cold, then note its size and its cost in default saves once its sprites exist."""
    warm_up()
    waiting = iter(calls)
    benchmark.pedantic(lambda: draw(*next(waiting)), rounds=len(calls))
    ratios, sizes = [], []
    for arguments in calls:
        spent, data = cpu_time(draw, *arguments)
        ratios.append(spent / default_save(data))
        sizes.append(len(data))
    benchmark.extra_info.update(
        median_ratio=median(ratios),
        p99_ratio=quantiles(ratios, n=100, method="inclusive")[-1],
        median_bytes=median(sizes),
        most_bytes=max(sizes),
    )
    print(f"\n{benchmark.name}: {benchmark.extra_info}")
    return benchmark.extra_info


def games(players, count):
    return [played(1000 * SEED + seed, players, rolling=0.3) for seed in range(count)]


@pytest.mark.parametrize("players", [3, 8])
def test_board(benchmark, players):
    figures = measure(
        benchmark, draw_board, [move for game in games(players, 8) for move in boards(game)][::2]
    )
    assert figures["median_ratio"] <= 1 / 3
    assert figures["most_bytes"] <= 70_000


def test_board_with_names_in_fallback_fonts(benchmark):
    names = ("Phạm Hường", "Αλέξης", "齋藤麗華", "김민준", "น้ำฝน", "प्रियंका", "Alex ツ", "محمد")
    moves = [(view, names, run) for game in games(8, 8) for view, _, run in boards(game)]
    figures = measure(benchmark, draw_board, moves[::2])
    assert figures["median_ratio"] <= 1 / 3
    assert figures["most_bytes"] <= 70_000


def test_roll(benchmark):
    rolls = [move for players in (3, 8) for game in games(players, 4) for move in boards(game) if move[2]]
    assert measure(benchmark, draw_roll, rolls)["most_bytes"] <= 250_000


def test_finale(benchmark):
    measure(benchmark, draw_finale, [ending(game) for game in (*games(8, 10), all_cards_played())])


def test_podium(benchmark):
    cups = [[(place, name, "12 points") for place in (1, 2, 3) for name in NAMES[:n]] for n in range(1, 9)]
    measure(benchmark, draw_podium, [("Friday cup", places) for places in cups])


def test_finish(benchmark):
    measure(benchmark, draw_finish, [(seen_by(game.replay()), game.players) for game in games(8, 20)])


def test_example(benchmark):
    position = stacks("4:red,blue,green 6:yellow,purple 9:white 10:black")
    measure(benchmark, draw_example, [(position, tiles("7:boo"), camel, 3) for camel in Camel])


def test_chart(benchmark):
    measure(benchmark, draw_chart, [(game, chances(game)) for game in games(8, 10)])


@pytest.mark.parametrize("length", ["usual", "long"])
def test_replay(benchmark, length):
    records = games(8, 10) if length == "usual" else [endless(legs) for legs in (3, 8, 20, 200)]
    assert measure(benchmark, draw_replay, [(record,) for record in records])["most_bytes"] <= 2_000_000
