"""An animated GIF, written a frame at a time: Pillow's own `save` would hold every frame in memory."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin

from rendering.art.palette import PALETTE, Pixels, as_image

_UNCHANGED = len(PALETTE)
_LEAVE_IN_PLACE = 1


class Frame(NamedTuple):
    """A whole picture, and how long it is shown."""

    picture: Pixels
    milliseconds: int


def chunks(frames: Iterable[Frame]) -> Iterator[bytes]:
    """The file, in pieces. Each frame holds only the pixels that changed."""
    shown = None
    for picture, milliseconds in frames:
        if shown is None:
            shown = np.full_like(picture, _UNCHANGED)
            first = as_image(picture)
            first.putpalette(PALETTE.tobytes().ljust(3 * 256, b"\0"))
            yield b"".join(GifImagePlugin.getheader(first, info={"loop": 0, "optimize": False})[0])
        changed = picture != shown
        rows = _span(changed.any(axis=1))
        columns = _span(changed[rows].any(axis=0))
        patch = np.where(changed[rows, columns], picture[rows, columns], np.uint8(_UNCHANGED))
        pieces = GifImagePlugin.getdata(
            as_image(patch),
            (columns.start, rows.start),
            duration=milliseconds,
            transparency=_UNCHANGED,
            disposal=_LEAVE_IN_PLACE,
        )
        yield b"".join(pieces)
        pieces.clear()  # Pillow keeps this list in a reference cycle.
        shown = picture
    yield b";"


def _span(changed: NDArray[np.bool_]) -> slice:
    where = np.flatnonzero(changed).tolist() or [0]
    return slice(where[0], where[-1] + 1)
