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


def die_name(die: Die) -> str:
    return pgettext("die", "Grey") if die is Die.GREY else camel_name(Camel(die))
