"""Players' names, made fit to draw."""

from rendering.labels import _legible


def can_draw(name: str) -> bool:
    """Whether pictures show this name. If not, they show the seat's label."""
    return bool(_legible(name))
