"""What the search knows of a language besides its pages. Each language has a TOML file in this folder."""

import tomllib
from importlib.resources import files

from pydantic import BaseModel


class Leads(BaseModel, extra="forbid"):
    """What people type to find one page."""

    keywords: str = ""
    questions: str = ""
    """One a line."""


class Vocabulary(BaseModel, extra="forbid"):
    """One language's file."""

    filler: str = ""
    """Words that say nothing of a question's subject."""
    synonyms: str = ""
    """On each line, words that mean the same here."""
    pages: dict[str, Leads] = {}
    """By a topic's key."""


def vocabulary(code: str) -> Vocabulary:
    """Empty for a language that has no file, whose pages are then found by their own words."""
    file = files(__name__) / f"{code}.toml"
    return Vocabulary.model_validate(tomllib.loads(file.read_text("utf-8-sig")) if file.is_file() else {})
