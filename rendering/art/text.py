"""Text as sprites."""

from functools import lru_cache

from rendering.art.fonts import BOLD
from rendering.art.palette import Colour
from rendering.art.pen import fitted_size, offset, text_width
from rendering.art.sprites import Sketch, Sprite


def text_sprite(
    text: str, size: int, colour: Colour, weight: int = BOLD, align: str = "m", *, room: float
) -> Sprite:
    """One line, shrunk if it is wider than `room`. It is placed as `Pen.text` places it."""
    width = text_width(text, fitted_size(text, size, weight, room), weight)
    left = round(offset(width, align))
    sketch = Sketch(left - 8, -size, left + round(width) + 8, size)
    sketch.pen.text(0, text, size, colour, weight, align, room=room)
    return sketch.sprite()


label = lru_cache(maxsize=1024)(text_sprite)
"""A cached `text_sprite`, for text that keeps coming up. The text is the key, so languages can't mix."""
