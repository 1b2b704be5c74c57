import numpy as np
from PIL import ImageSequence

from bot.game.state import seen_by
from rendering import replay
from rendering.art.trail import route
from rendering.board import draw_board
from rendering.finish import draw_finish
from rendering.replay import draw_replay
from tests.rendering.looking import durations, opened, pixels
from tests.rendering.positions import boards, endless, played, stacks

SPRINT = played(11, start=stacks("8:red,blue 10:white,green 12:yellow,purple 9:black"))


def test_every_roll_hops_and_comes_to_rest_on_its_board():
    data = draw_replay(SPRINT)
    rolls = [move for move in boards(SPRINT) if move[2]]
    frames = ImageSequence.Iterator(opened(data))
    rests = {
        frame.tell(): np.asarray(frame.convert("RGB")) for frame in frames if frame.info["duration"] > 100
    }
    _, *outcomes, ending = rests.values()
    assert len(rolls) > 3
    for outcome, roll in zip(outcomes, rolls, strict=True):
        assert np.array_equal(outcome, pixels(draw_board(*roll)))
    assert np.diff(list(rests))[:-1].tolist() == [4 * (len(route(run)) - 1) for _, _, run in rolls]
    assert np.array_equal(ending, pixels(draw_finish(seen_by(SPRINT.replay()), SPRINT.players)))


def test_a_very_long_race_keeps_within_the_limits():
    data = draw_replay(endless(legs=40))
    assert len(data) <= 2_000_000
    assert 20_000 < sum(durations(data)) <= 40_000


def test_a_replay_that_comes_out_too_large_is_drawn_again_with_fewer_frames(monkeypatch):
    monkeypatch.setattr(replay, "MAX_BYTES", 300_000)
    monkeypatch.setattr(replay, "_BYTES_PER_FRAME", 1)
    assert len(draw_replay(SPRINT)) <= 300_000
