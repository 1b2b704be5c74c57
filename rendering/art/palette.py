"""The one palette of every picture. Working in its indices throughout is what makes a board cheap."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from bot.game.pieces import Camel, Die, Pile, Side

Colour = tuple[int, int, int]
Pixels = NDArray[np.uint8]

OPAQUE = 3
"""A sprite's pixel has an opacity, called its cover, from 0 to this."""

_COLOURS: list[Colour] = []


def _colour(code: str) -> Colour:
    """Add a colour to the palette."""
    red, green, blue = bytes.fromhex(code)
    _COLOURS.append((red, green, blue))
    return red, green, blue


INK, WHITE, CREAM = _colour("2B1A22"), _colour("FFFFFF"), _colour("FFF6E0")
GOLD, DARK_GOLD, SUN = _colour("FFBE3D"), _colour("E0922A"), _colour("FFF3B8")
NIGHT, DEEP_NIGHT, DUSK, MIST = _colour("17424F"), _colour("0F303B"), _colour("3E6E79"), _colour("A9D3D2")
SKY = (_colour("8FD8E0"), _colour("A9E2E2"), _colour("C6ECE2"), _colour("E4F4DE"))
PALE_SAND, SAND, DUNE, SHADOW = _colour("FDEBC0"), _colour("FBDFA6"), _colour("F6D090"), _colour("EFBF7C")
CLAY, BRICK, DARK_BRICK = _colour("C9743C"), _colour("A9572B"), _colour("7E3E22")
LEAF, DARK_LEAF, BIRD, CANVAS = _colour("8CC2A0"), _colour("6FAF92"), _colour("5FA9B5"), _colour("F0A585")
PINK, FUR, ORANGE = _colour("FF8FA3"), _colour("D9A066"), _colour("E8730C")
SIDES = {Side.CHEER: _colour("0A7A6D"), Side.BOO: _colour("C73E14")}
PILES = {Pile.WINNER: (GOLD, DARK_GOLD), Pile.LOSER: (MIST, DUSK)}


class Coat(NamedTuple):
    """The colours of a camel and of its die, tickets and cards."""

    body: Colour
    shade: Colour
    light: Colour
    lettering: Colour


COATS = {
    Camel.RED: Coat(_colour("C92A27"), _colour("961C20"), _colour("EE7B6B"), WHITE),
    Camel.BLUE: Coat(_colour("2479F9"), _colour("1756C2"), _colour("8ABBFF"), WHITE),
    Camel.GREEN: Coat(_colour("35CA8C"), _colour("1E9C6B"), _colour("A0EDC8"), INK),
    Camel.YELLOW: Coat(_colour("FFD914"), _colour("E0A90A"), _colour("FFF09A"), INK),
    Camel.PURPLE: Coat(_colour("66189A"), _colour("47106E"), _colour("C59BE6"), WHITE),
    Camel.WHITE: Coat(WHITE, _colour("CFCBD8"), _colour("F3DCD8"), INK),
    Camel.BLACK: Coat(_colour("26242B"), _colour("4A4753"), _colour("77737F"), WHITE),
}
DICE = {camel.die: coat for camel, coat in COATS.items()} | {
    Die.GREY: Coat(_colour("8B8D94"), _colour("6C6E78"), WHITE, WHITE)
}

_BODIES = [coat.body for coat in COATS.values()]
_EDGES = [
    *((INK, colour) for colour in (*_BODIES[:-1], *SIDES.values(), GOLD, SAND, SKY[1], FUR, PINK)),
    *((WHITE, colour) for colour in (*_BODIES[:2], _BODIES[4], *SIDES.values())),
    *((CREAM, colour) for colour in (NIGHT, BRICK)),
]
"""Colours that often meet get blends of their own. Any other edge uses the nearest colour there is."""

PALETTE: Pixels = np.array(
    _COLOURS + [np.average(edge, 0, (part, OPAQUE - part)) for edge in _EDGES for part in range(1, OPAQUE)]
).astype(np.uint8)


def nearest(rgb: Pixels) -> Pixels:
    """The palette index for each colour along the last axis."""
    return _indices().take(_cell(rgb))


@cache
def blends() -> Pixels:
    """The index to show for [cover, index in front, index behind]."""
    cover = np.arange(OPAQUE + 1).reshape(-1, 1, 1, 1) / OPAQUE
    mixed = cover * PALETTE[:, None] + (1 - cover) * PALETTE
    table = np.zeros((OPAQUE + 1, 256, 256), np.uint8)
    table[:, : len(PALETTE), : len(PALETTE)] = nearest(mixed.round().astype(np.uint8))
    return table


def _cell(rgb: Pixels) -> NDArray[np.integer]:
    red, green, blue = ((rgb[..., channel] >> 2).astype(np.uint32) for channel in range(3))
    return red << 12 | green << 6 | blue


@cache
def _indices() -> Pixels:
    """The palette index for each cell of the colour cube, at six bits a channel."""
    cube = np.indices((64, 64, 64), np.uint8).reshape(3, 512, 512).transpose(1, 2, 0) * 4
    palette = Image.new("P", (1, 1))
    palette.putpalette(PALETTE.tobytes())
    indices = np.array(Image.fromarray(cube).quantize(palette=palette, dither=Image.Dither.NONE)).ravel()
    indices[_cell(PALETTE)] = np.arange(len(PALETTE))  # Pillow may prefer a near neighbour to an exact match.
    return indices
