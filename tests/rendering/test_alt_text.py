from dataclasses import replace

from bot.game.pieces import RACERS, Camel, Card, Pile
from bot.i18n import speaking
from rendering.alt_text import describe
from tests.rendering.languages import made_up
from tests.rendering.positions import NAMES, after, finished


def test_it_describes_the_position():
    view, names, _ = after("3:red,blue 5:green,yellow 12:white,purple 15:black", "7:cheer 10:boo", "black 2")
    assert describe(replace(view, cards=(Card(0, Pile.LOSER, Camel.RED),)), names) == (
        "Camel Up board, leg 1. Race order: Purple, Yellow, Green, Blue and Red. Space 15: Black. "
        "Space 11, from the top: Purple and White. Space 5, from the top: Yellow and Green. "
        "Space 3, from the top: Blue and Red. Maya cheers on 7. Oliver boos on 10. "
        "Dice out: Grey 2 (moved White). In the pyramid: Red, Blue, Green, Yellow and Purple. "
        "Leg tickets: Red 5, Blue 5, Green 5, Yellow 5 and Purple 5. Winner bets: 0. Loser bets: 1."
    )


def test_it_describes_the_finish():
    assert describe(finished((9, 20, 20)), ["\0", "Bo", "Cy\nD"]) == (
        "The race is over. Bo and Cy D share the win! Coins: Bo 20, Cy D 20 and Seat 1 9. "
        "The camels finished in this order: Green, Purple, Yellow, Blue and Red."
    )


def test_it_fits_discord_at_a_full_table_with_the_longest_names():
    sides = " ".join(f"{space}:cheer" for space in range(2, 17, 2))
    view, _, run = after("1:white 3:red 5:blue 9:green 11:yellow 13:purple 15:black", sides, "white 3")
    runs = (*(replace(run, face=camel, camel=camel) for camel in RACERS[1:]), run)
    busiest = replace(view, runs=runs, leg=100, cards=tuple(Card(0, pile, None) for pile in Pile) * 20)
    for each, ending in ((busiest, "Loser bets: 20."), (finished((100,) * 8), "Blue and Red.")):
        text = describe(each, ["🐪" * 32] * len(NAMES))
        assert len(text.encode("utf-16-le")) // 2 <= 1024 and text.endswith(ending)
        with made_up("nl", lambda word: word * 4), speaking("nl"):
            assert len(describe(each, ["🐪" * 32] * len(NAMES)).encode("utf-16-le")) // 2 <= 1024
