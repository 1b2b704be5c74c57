"""Finding the faults of a catalogue that an owner has edited, before they reach a player."""

from functools import partial
from pathlib import Path

from bot.i18n import _, in_language, languages

FOLDER = Path(__file__).parent / "locales"


class BadCatalogue(Exception):
    """Its text names the file, the fault and the way out."""

    def __init__(self, code: str, fault: str) -> None:
        super().__init__(f"Can't use {FOLDER / f'{code}.po'}, because {fault}. Fix it, or move it away.")


def compile_catalogues() -> None:
    """Call this on a thread, so that no language's first message has to wait for its catalogue."""
    for code in languages():
        try:
            in_language(code, partial(_, "Help"))
        except OSError as error:
            raise BadCatalogue(code, f"it can't be read ({error.strerror})") from error
        except UnicodeError as error:
            raise BadCatalogue(code, "it must be saved as UTF-8, and say so in its header") from error
        except (ValueError, LookupError, AttributeError) as error:
            raise BadCatalogue(code, f"its header or its syntax is wrong ({error})") from error
