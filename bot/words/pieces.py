"""The names of the game's pieces."""

from bot.game.pieces import Camel, Die
from bot.i18n import pgettext


def camel_name(camel: Camel) -> str:
    """A colour used as a proper name, so that it fits any sentence unchanged."""
    return {
        Camel.RED: pgettext("camel", "Red"),
        Camel.BLUE: pgettext("camel", "Blue"),
        Camel.GREEN: pgettext("camel", "Green"),
        Camel.YELLOW: pgettext("camel", "Yellow"),
        Camel.PURPLE: pgettext("camel", "Purple"),
        Camel.WHITE: pgettext("camel", "White"),
        Camel.BLACK: pgettext("camel", "Black"),
    }[camel]


def camel_mark(camel: Camel) -> str:
    """The one character that a camel wears in pictures. Both crazy camels wear an arrow."""
    return {
        # Translators: the one character that Red wears. The five marks must all differ.
        Camel.RED: pgettext("mark of Red", "R"),
        Camel.BLUE: pgettext("mark of Blue", "B"),
        Camel.GREEN: pgettext("mark of Green", "G"),
        Camel.YELLOW: pgettext("mark of Yellow", "Y"),
        Camel.PURPLE: pgettext("mark of Purple", "P"),
    }.get(camel, "←")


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


def die_name(die: Die) -> str:
    return pgettext("die", "Grey") if die is Die.GREY else camel_name(Camel(die))
