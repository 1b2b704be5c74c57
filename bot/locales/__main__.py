"""`python -m bot.locales [CODE…]` brings these catalogues, or all, up to date, and starts any that is new.

With `--check` it writes nothing, lists what is missing or left over, and fails if there is any.
"""

import sys
import tomllib
from copy import deepcopy
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.pofile import read_po, write_po
from discord import Locale

from bot.i18n import ENGLISH, languages
from bot.locales.extract import ROOT, template

FOLDER = Path(__file__).parent
VOCABULARIES = ROOT / "cogs" / "help" / "vocabulary"
HEADER = "# Camel Up for Discord. See docs/languages.md.\n#\n# Glossary:\n#"


def updated(path: Path, messages: Catalog) -> Catalog:
    """A catalogue brought up to date. A new or changed message is left empty, as a guess would mislead."""
    if path.exists():
        catalogue = read_po(BytesIO(path.read_bytes()), abort_invalid=True)
    else:
        catalogue = Catalog(
            path.stem.replace("-", "_"), header_comment=HEADER, project="camelup", fuzzy=False
        )
        catalogue.revision_date = catalogue.creation_date
        catalogue.version = catalogue.msgid_bugs_address = ""
        catalogue.last_translator = catalogue.language_team = ""
    catalogue.update(deepcopy(messages), no_fuzzy_matching=True, update_creation_date=False)
    return catalogue


def is_translated(message: Message) -> bool:
    forms = message.string if isinstance(message.string, tuple | list) else [message.string]
    return all(forms) and not message.fuzzy


def to_do(catalogue: Catalog) -> list[str]:
    """What an updated catalogue lacks, and what it has that the source no longer does."""
    missing = [f"untranslated: {each.id!r}" for each in catalogue if each.id and not is_translated(each)]
    return missing + [f"no longer used: {each.id!r}" for each in catalogue.obsolete.values()]


def pages_with_questions(code: str) -> set[str]:
    """The keys of the help pages that a language's vocabulary leads to."""
    path = VOCABULARIES / f"{code}.toml"
    return set(tomllib.loads(path.read_text("utf-8-sig")).get("pages", ())) if path.exists() else set()


def save(path: Path, catalogue: Catalog) -> None:
    text = BytesIO()
    write_po(text, catalogue, width=0, include_lineno=False, ignore_obsolete=True)
    path.write_bytes(text.getvalue())


def main(arguments: list[str]) -> int:
    check, codes = "--check" in arguments, [each for each in arguments if each != "--check"]
    known = sorted(locale.value for locale in Locale if locale.value != ENGLISH)
    if unknown := set(codes) - set(known):
        sys.exit(f"{unknown.pop()} is not one of Discord's codes: {' '.join(known)}")
    messages, found = template(), []
    for code in codes or languages()[1:]:
        catalogue = updated(path := FOLDER / f"{code}.po", messages)
        if check:
            found += [f"{path.name}: {line}" for line in to_do(catalogue)]
            unasked = sorted(pages_with_questions(ENGLISH) - pages_with_questions(code))
            found += [f"{code}.toml: no questions lead to the help page {key!r}" for key in unasked]
        else:
            save(path, catalogue)
            left = sum(not is_translated(message) for message in catalogue if message.id)
            print(f"{path}: {left} of {len(catalogue)} messages to translate")
    if check:
        print("\n".join(found) or "Every message is translated.")
    return bool(found)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
