"""The names of the game's pieces."""

from bot.game.pieces import Camel, Die
from bot.i18n import cache_by_language, pgettext


@cache_by_language
def camel_name(camel: Camel) -> str:
    """A colour used as a proper name. What is bet on takes `backed_camel`, and a die takes `die_name`."""
    return {
        Camel.RED: pgettext("camel", "Red"),
        Camel.BLUE: pgettext("camel", "Blue"),
        Camel.GREEN: pgettext("camel", "Green"),
        Camel.YELLOW: pgettext("camel", "Yellow"),
        Camel.PURPLE: pgettext("camel", "Purple"),
        Camel.WHITE: pgettext("camel", "White"),
        Camel.BLACK: pgettext("camel", "Black"),
    }[camel]


@cache_by_language
def backed_camel(camel: Camel) -> str:
    """A racer's name in the form that follows "bet on" or "a ticket for". Messages call it `{backed}`."""
    return {
        # Translators: the name as it stands for {backed}, in the case that "bet on" and "a ticket for" take.
        Camel.RED: pgettext("camel that is bet on", "Red"),
        Camel.BLUE: pgettext("camel that is bet on", "Blue"),
        Camel.GREEN: pgettext("camel that is bet on", "Green"),
        Camel.YELLOW: pgettext("camel that is bet on", "Yellow"),
        Camel.PURPLE: pgettext("camel that is bet on", "Purple"),
    }.get(camel, camel_name(camel))


@cache_by_language
def camel_mark(camel: Camel) -> str:
    """The letter or two that a camel wears in pictures. Both crazy camels wear an arrow."""
    return {
        # Translators: the name's first letter, and a second where two names begin alike. The five marks
        # must each fit one name only.
        Camel.RED: pgettext("mark of Red", "R"),
        Camel.BLUE: pgettext("mark of Blue", "B"),
        Camel.GREEN: pgettext("mark of Green", "G"),
        Camel.YELLOW: pgettext("mark of Yellow", "Y"),
        Camel.PURPLE: pgettext("mark of Purple", "P"),
    }.get(camel, "←")


def name_and_mark(camel: Camel) -> str:
    """A button's label, to match with the picture. An initial is not repeated: a phone has no room."""
    name, mark = camel_name(camel), camel_mark(camel)
    return name if mark in (name, name[0]) else f"{name} ({mark})"


def ordinal(place: int) -> str:
    """From 1st to 8th."""
    return (
        # Translators: a place in a race. Pictures have room for about 4 letters.
        pgettext("place", "1st"),
        pgettext("place", "2nd"),
        pgettext("place", "3rd"),
        pgettext("place", "4th"),
        pgettext("place", "5th"),
        pgettext("place", "6th"),
        pgettext("place", "7th"),
        pgettext("place", "8th"),
    )[place - 1]


@cache_by_language
def die_name(die: Die | Camel) -> str:
    """The colour of a die, or of the number that it shows. Messages call it `{colour}`."""
    return {
        # Translators: the adjective for {colour}, as in "the Red die" and "a Red 3".
        "red": pgettext("die", "Red"),
        "blue": pgettext("die", "Blue"),
        "green": pgettext("die", "Green"),
        "yellow": pgettext("die", "Yellow"),
        "purple": pgettext("die", "Purple"),
        "white": pgettext("die", "White"),
        "black": pgettext("die", "Black"),
        "grey": pgettext("die", "Grey"),
    }[die]
