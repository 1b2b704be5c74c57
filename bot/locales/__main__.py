"""`python -m bot.locales [CODE…]` brings these catalogues, or all, up to date, and starts any that is new."""

import sys
from copy import deepcopy
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.pofile import read_po, write_po
from discord import Locale

from bot.i18n import ENGLISH, languages
from bot.locales.extract import template

FOLDER = Path(__file__).parent
HEADER = "# Camel Up for Discord. See docs/languages.md.\n#\n# Glossary:\n#"


def updated(path: Path, messages: Catalog) -> Catalog:
    """Where the English has changed a little, the old translation is kept and marked fuzzy."""
    if path.exists():
        catalogue = read_po(BytesIO(path.read_bytes()), abort_invalid=True)
    else:
        catalogue = Catalog(
            path.stem.replace("-", "_"), header_comment=HEADER, project="camelup", fuzzy=False
        )
        catalogue.revision_date = catalogue.creation_date
        catalogue.version = catalogue.msgid_bugs_address = ""
        catalogue.last_translator = catalogue.language_team = ""
    catalogue.update(deepcopy(messages), update_creation_date=False)
    return catalogue


def is_translated(message: Message) -> bool:
    forms = message.string if isinstance(message.string, tuple | list) else [message.string]
    return all(forms) and not message.fuzzy


def save(path: Path, catalogue: Catalog) -> None:
    text = BytesIO()
    write_po(text, catalogue, width=0, include_lineno=False, ignore_obsolete=True, include_previous=True)
    path.write_bytes(text.getvalue())


def main(codes: list[str]) -> None:
    known = sorted(locale.value for locale in Locale if locale.value != ENGLISH)
    if unknown := set(codes) - set(known):
        sys.exit(f"{unknown.pop()} is not one of Discord's codes: {' '.join(known)}")
    messages = template()
    for code in codes or languages()[1:]:
        path = FOLDER / f"{code}.po"
        save(path, catalogue := updated(path, messages))
        left = sum(not is_translated(message) for message in catalogue if message.id)
        print(f"{path}: {left} of {len(catalogue)} messages to translate")


if __name__ == "__main__":
    main(sys.argv[1:])
