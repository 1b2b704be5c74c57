"""The one palette of every picture. Working in its indices throughout is what makes a board cheap."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from bot.game.pieces import Camel, Die, Side

Colour = tuple[int, int, int]
Pixels = NDArray[np.uint8]

OPAQUE = 3
"""A sprite's pixel covers what is behind it in thirds."""

_FLAT: list[Colour] = []


def _flat(code: str) -> Colour:
    red, green, blue = bytes.fromhex(code)
    _FLAT.append((red, green, blue))
    return red, green, blue


INK, WHITE, CREAM = _flat("2B1A22"), _flat("FFFFFF"), _flat("FFF6E0")
GOLD, DARK_GOLD, SUN = _flat("FFBE3D"), _flat("E0922A"), _flat("FFF3B8")
NIGHT, DEEP_NIGHT, DUSK, MIST = _flat("17424F"), _flat("0F303B"), _flat("3E6E79"), _flat("A9D3D2")
SKY = (_flat("8FD8E0"), _flat("A9E2E2"), _flat("C6ECE2"), _flat("E4F4DE"))
PALE_SAND, SAND, DUNE, SHADOW = _flat("FDEBC0"), _flat("FBDFA6"), _flat("F6D090"), _flat("EFBF7C")
CLAY, BRICK, DARK_BRICK = _flat("C9743C"), _flat("A9572B"), _flat("7E3E22")
LEAF, DARK_LEAF, BIRD, CANVAS = _flat("8CC2A0"), _flat("6FAF92"), _flat("5FA9B5"), _flat("F0A585")
PINK, FUR, ORANGE = _flat("FF8FA3"), _flat("D9A066"), _flat("E8730C")
SIDES = {Side.CHEER: _flat("0A7A6D"), Side.BOO: _flat("C73E14")}


class Coat(NamedTuple):
    body: Colour
    shade: Colour
    light: Colour
    lettering: Colour


COATS = {
    Camel.RED: Coat(_flat("C92A27"), _flat("961C20"), _flat("EE7B6B"), WHITE),
    Camel.BLUE: Coat(_flat("2479F9"), _flat("1756C2"), _flat("8ABBFF"), WHITE),
    Camel.GREEN: Coat(_flat("35CA8C"), _flat("1E9C6B"), _flat("A0EDC8"), INK),
    Camel.YELLOW: Coat(_flat("FFD914"), _flat("E0A90A"), _flat("FFF09A"), INK),
    Camel.PURPLE: Coat(_flat("66189A"), _flat("47106E"), _flat("C59BE6"), WHITE),
    Camel.WHITE: Coat(WHITE, _flat("CFCBD8"), _flat("F3DCD8"), INK),
    Camel.BLACK: Coat(_flat("26242B"), _flat("4A4753"), _flat("77737F"), WHITE),
}
DICE = {camel.die: coat for camel, coat in COATS.items()} | {
    Die.GREY: Coat(_flat("8B8D94"), _flat("6C6E78"), WHITE, WHITE)
}

_BODIES = [coat.body for coat in COATS.values()]
_EDGES = [
    *((INK, colour) for colour in (*_BODIES[:-1], *SIDES.values(), GOLD, SAND, SKY[1], FUR, PINK)),
    *((WHITE, colour) for colour in (*_BODIES[:2], _BODIES[4], *SIDES.values())),
    *((CREAM, colour) for colour in (NIGHT, BRICK)),
]
"""The colours that often meet. Any other edge borrows the nearest of their blends."""

PALETTE: Pixels = np.array(
    _FLAT + [np.average(edge, 0, (part, OPAQUE - part)) for edge in _EDGES for part in range(1, OPAQUE)]
).astype(np.uint8)


def as_image(pixels: Pixels) -> Image.Image:
    image = Image.fromarray(pixels)
    image.putpalette(PALETTE.tobytes())
    return image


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
    palette = as_image(np.zeros((1, 1), np.uint8))
    indices = np.array(Image.fromarray(cube).quantize(palette=palette, dither=Image.Dither.NONE)).ravel()
    indices[_cell(PALETTE)] = np.arange(len(PALETTE))  # Pillow may prefer a near neighbour to an exact match.
    return indices
