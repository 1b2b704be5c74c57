from dataclasses import replace

from bot.game.pieces import RACERS, Camel, Card, Pile
from rendering.alt_text import describe
from tests.rendering.positions import NAMES, after, finished


def test_it_describes_the_position():
    view, names, _ = after("3:red,blue 5:green,yellow 12:white,purple 15:black", "7:cheer 10:boo", "black 2")
    assert describe(replace(view, cards=(Card(0, Pile.LOSER, Camel.RED),)), names) == (
        "Camel Up board, leg 1. Race order: purple, yellow, green, blue, red. Space 15: black. "
        "Space 11: purple on white. Space 5: yellow on green. Space 3: blue on red. "
        "Tiles: Maya cheers on 7, Oliver boos on 10. Dice out: grey 2 (moved white). "
        "In the pyramid: red, blue, green, yellow, purple. "
        "Leg tickets: red 5, blue 5, green 5, yellow 5, purple 5. Winner bets: 0. Loser bets: 1."
    )


def test_it_describes_the_finish():
    assert describe(finished((9, 20, 20)), ["\0", "Bo", "Cy\nD"]) == (
        "The race is over. Bo, Cy D share the win. Coins: Bo 20, Cy D 20, Seat 1 9. "
        "The camels finished: green, purple, yellow, blue, red."
    )


def test_it_fits_discord_at_a_full_table_with_the_longest_names():
    sides = " ".join(f"{space}:cheer" for space in range(2, 17, 2))
    view, _, run = after("1:white 3:red 5:blue 9:green 11:yellow 13:purple 15:black", sides, "white 3")
    runs = (*(replace(run, face=camel, camel=camel) for camel in RACERS[1:]), run)
    busiest = replace(view, runs=runs, leg=100, cards=tuple(Card(0, pile, None) for pile in Pile) * 20)
    for each in (busiest, finished((100,) * 8)):
        assert len(describe(each, ["🐪" * 32] * len(NAMES)).encode("utf-16-le")) // 2 <= 1024
