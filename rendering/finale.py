"""The end of a race, played out: the last roll, then the finish cards one by one, then the standings."""

from collections.abc import Iterator, Sequence

from bot.game.events import Reveal
from bot.game.pieces import RACERS, Pile
from bot.game.state import View
from rendering import board, finish, roll
from rendering.art import camels, ceremony, panels, tokens
from rendering.art.fonts import HEAVY
from rendering.art.gif import HELD, Frame, gif
from rendering.art.palette import WHITE
from rendering.art.sprites import Sprite, Stamp
from rendering.art.text import label

_OPENING, _SLOW_HOP, _CROSSED, _NEW_PILE, _HALF_TURN, _CLOSING = 600, 360, 500, 600, 40, 800
_LONGEST_CARD, _ALL_CARDS = 800, 5200
_STEP, _STEP_WIDTH = 84 + 470j, 130
_ROW_WIDTH, _FIRST_CARD, _CARD_PITCH = 916, 314, 104


def draw_finale(view: View, names: Sequence[str], reveals: Sequence[Reveal]) -> bytes:
    """A GIF of a game that is over, which plays once. Its first frame gives nothing away."""
    run = view.runs[-1]
    opening = board.scene(roll.before(view, run), names), _OPENING
    *rolling, (crossed, time) = roll.roll(view, names, run, 6, _SLOW_HOP)
    shots = [opening, *rolling, (crossed, time + _CROSSED)]
    ending = Frame(finish.backdrop(), finish.scene(view, names), HELD)
    return gif([*(Frame(board.backdrop(), *shot) for shot in shots), *_cards(view, names, reveals), ending])


def finale_seconds(view: View, reveals: Sequence[Reveal]) -> float:
    """How long `draw_finale` plays before it shows who won."""
    piles = len({card.pile for card in reveals})
    cards = piles * _NEW_PILE + len(reveals) * _card_time(reveals) + _CLOSING if reveals else 0
    return (_OPENING + roll.roll_time(view.runs[-1], _SLOW_HOP) + _CROSSED + cards) / 1000


def _card_time(reveals: Sequence[Reveal]) -> int:
    return min(_LONGEST_CARD, _ALL_CARDS // len(reveals) // 10 * 10)


def _cards(view: View, names: Sequence[str], reveals: Sequence[Reveal]) -> Iterator[Frame]:
    """The frames in which the finish cards are turned over, each in its player's row."""
    coins = [n - sum(card.paid for card in reveals if card.seat == seat) for seat, n in enumerate(view.coins)]
    # The order from before the cards, as the final one would tell who wins.
    rows = finish.rows(sorted(range(len(names)), key=lambda seat: -coins[seat]), _ROW_WIDTH)
    spots = [
        rows[card.seat] + _FIRST_CARD + _CARD_PITCH * sum(other.seat == card.seat for other in reveals[:n])
        for n, card in enumerate(reveals)
    ]
    lying = [tokens.card_back(card.pile).at(spot) for card, spot in zip(reveals, spots, strict=True)]

    def frame(pile: Pile, cards: list[Stamp], milliseconds: int) -> Frame:
        players = finish.players(rows, _ROW_WIDTH, names, coins, indent=18)
        backdrop = ceremony.backdrop(_STEP - 76j, _STEP_WIDTH, (_place(pile), _STEP))
        return Frame(backdrop, _heading(view, pile) + players + cards, milliseconds)

    for n, (card, spot) in enumerate(zip(reveals, spots, strict=True)):
        if n == 0 or card.pile is not reveals[n - 1].pile:
            yield frame(card.pile, lying, _NEW_PILE)
        others, face = lying[:n] + lying[n + 1 :], tokens.card_face(card.camel, card.paid)
        for side in (lying[n].sprite, face):
            yield frame(card.pile, [*others, _edge_on(side).at(spot)], _HALF_TURN)
        coins[card.seat] += card.paid
        raised = tokens.card_face(card.camel, card.paid, 1.45).at(spot)
        yield frame(card.pile, [*others, raised], _card_time(reveals) - 2 * _HALF_TURN)
        lying[n] = face.at(spot)
    if reveals:
        yield frame(reveals[-1].pile, lying, _CLOSING)


def _heading(view: View, pile: Pile) -> list[Stamp]:
    """The pile's name, and the camel that its cards had to name."""
    place = _place(pile)
    return [
        label(panels.pile_name(pile), 60, WHITE, HEAVY, room=ceremony.BANNER_ROOM).at(ceremony.BANNER),
        ceremony.step_label(_STEP, _STEP_WIDTH, place),
        *camels.stack([view.ranking[place - 1]], _STEP),
    ]


def _place(pile: Pile) -> int:
    return 1 if pile is Pile.WINNER else len(RACERS)


def _edge_on(card: Sprite) -> Sprite:
    return Sprite(card.pixels[::2], complex(card.corner.real, card.corner.imag / 2))
