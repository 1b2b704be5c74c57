import numpy as np
import pytest

from bot.game.moves import Roll
from bot.game.pieces import Camel
from bot.game.record import Record
from bot.game.state import seen_by
from rendering import finale, finish
from rendering.art import tokens
from rendering.art.sprites import HEIGHT, WIDTH
from rendering.board import draw_board
from rendering.finale import draw_finale, finale_seconds
from rendering.finish import draw_finish
from tests.rendering.looking import bounds, durations, opened, pixels
from tests.rendering.positions import NAMES, all_cards_played, ending, played, stacks

BACKWARDS = Record(
    NAMES[:3], stacks("1:white,red 5:blue,green,yellow,purple 9:black"), (Roll(0, Camel.BLACK, 2),)
)


@pytest.mark.parametrize("record", [played(3, 6), played(4, 3), all_cards_played(), BACKWARDS])
def test_the_finale_plays_once_from_before_the_last_roll_to_the_standings(record):
    view, names, reveals = ending(record)
    *_, last_roll = (step for step in record.steps() if isinstance(step.move, Roll))
    data = draw_finale(view, names, reveals)
    picture, (*playing, last) = opened(data), durations(data)
    assert "loop" not in picture.info
    assert np.array_equal(picture.convert("RGB"), pixels(draw_board(seen_by(last_roll.before), names)))
    picture.seek(picture.n_frames - 1)
    assert np.array_equal(picture.convert("RGB"), pixels(draw_finish(view, names)))
    assert min(playing) >= 20
    assert last >= 300_000
    assert sum(playing) / 1000 == finale_seconds(view, reveals) <= 11
    assert len(data) <= 700_000


@pytest.mark.parametrize("record", [played(3, 6), all_cards_played()])
def test_cards_turn_over_in_order_in_their_owners_rows_and_the_coins_follow(record, monkeypatch):
    view, names, reveals = ending(record)
    *_, last = record.steps()
    coins = [payout.after for payout in last.events[-2].payouts]
    drawn, players = [], finish.players

    def noting(rows, width, names, coins, indent):
        drawn.append((rows, list(coins)))
        return players(rows, width, names, coins, indent)

    monkeypatch.setattr(finish, "players", noting)
    waiting = list(reveals)
    for frame in finale._cards(view, names, reveals):
        rows, shown = drawn[-1]
        card, top = waiting[0] if waiting else None, frame.stamps[-1]
        if card and top.sprite is tokens.card_face(card.camel, card.paid, 1.45):
            coins[card.seat] += waiting.pop(0).paid
            assert top.top - top.sprite.corner.imag == rows[card.seat].imag
        assert shown == coins
    assert not waiting
    assert tuple(coins) == view.coins
    left, top, right, bottom = bounds(frame.stamps)
    assert 0 <= left < right <= WIDTH and 0 <= top < bottom <= HEIGHT
