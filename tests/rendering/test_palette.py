from itertools import combinations

import numpy as np
import pytest

from bot.game.pieces import CAMELS, CRAZY, Camel, Die, Side
from rendering.art import camels, tiles, tokens
from rendering.art.palette import (
    BRICK,
    COATS,
    CREAM,
    DICE,
    NIGHT,
    OPAQUE,
    PALETTE,
    SAND,
    SIDES,
    WHITE,
    blends,
    nearest,
)
from rendering.art.sprites import compose
from tests.rendering.looking import EYES, contrast, light


def on_a_phone(stamps, eyes):
    """The lightness of some stamps on sand, at a third of the size."""
    sand = np.full((180, 120), nearest(np.array(SAND, np.uint8)))
    lightness = (light(PALETTE, eyes) @ EYES["greyscale"][0]) ** (1 / 2.2)
    return lightness[compose(sand, stamps)].reshape(60, 3, 40, 3).mean(axis=(1, 3))


def test_every_colour_survives_drawing_and_stamping():
    indices = np.arange(len(PALETTE))
    assert (PALETTE[nearest(PALETTE)] == PALETTE).all()
    assert (PALETTE[blends()[OPAQUE, indices, 0]] == PALETTE).all()
    assert (PALETTE[blends()[0, 0, indices]] == PALETTE).all()


@pytest.mark.parametrize("eyes", EYES)
def test_lettering_stands_out(eyes):
    pairs = [(coat.lettering, coat.body) for coat in (*COATS.values(), *DICE.values())]
    pairs += [(WHITE, colour) for colour in SIDES.values()] + [(CREAM, BRICK), (CREAM, NIGHT)]
    pairs += [(COATS[camel].body, DICE[Die.GREY].body) for camel in CRAZY]
    assert min(contrast(*pair, eyes) for pair in pairs) >= 3  # WCAG's level for large text.


@pytest.mark.parametrize("eyes", EYES)
def test_pieces_differ_on_a_phone_by_lightness_alone(eyes):
    feet = 60 + 170j
    families = [
        [camels.stack([camel], feet) for camel in CAMELS],
        [tiles.tile(side, "Maya", feet) for side in Side],
        [[tokens.portrait(camel).at(60 + 60j)] for camel in CRAZY],
        [[tokens.rolled_die(camel, 2).at(60 + 60j)] for camel in CRAZY],
    ]
    for family in families:
        for one, other in combinations(family, 2):
            assert (abs(on_a_phone(one, eyes) - on_a_phone(other, eyes)) > 0.25).sum() >= 20
    assert contrast(COATS[Camel.WHITE].body, COATS[Camel.BLACK].body, eyes) > 12
