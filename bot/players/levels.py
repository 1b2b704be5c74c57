"""How well a computer plays."""

from enum import StrEnum


class Level(StrEnum):
    """The levels that a computer player can be seated at."""

    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
