"""The rule that an illegal move breaks."""

from bot.game import errors
from bot.game.pieces import PARTNERSHIP_PLAYERS
from bot.i18n import _, commas
from bot.wording.pieces import backed_camel, die_name


def broken_rule(error: errors.IllegalMove) -> str:
    match error:
        case errors.RaceOver():
            return _("The race is over.")
        case errors.OutOfTurn(seat, turn):
            return _("It is seat {turn}'s turn, not seat {seat}'s.", turn=turn, seat=seat)
        case errors.RewardsFirst():
            return _("The leg has ended, and its partners must copy their rewards first.")
        case errors.NotARacer():
            return _("Crazy camels are not in the race, so nobody can bet on them.")
        case errors.NoTicketLeft(camel):
            return _("All four {backed} tickets are taken for this leg.", backed=backed_camel(camel))
        case errors.CardAlreadyPlayed(camel):
            return _(
                "The {backed} finish card is already played; each is used once.", backed=backed_camel(camel)
            )
        case errors.TileOffTrack(space):
            return _("There is no space {space}: a tile goes on a space from 2 to 16.", space=space)
        case errors.TileOnFirstSpace():
            return _("A tile can't go on space 1.")
        case errors.TileOnCamel(space):
            return _("A tile needs an empty space, and a camel stands on {space}.", space=space)
        case errors.TileOnTile(space):
            return _("A tile needs an empty space, and there is already one on {space}.", space=space)
        case errors.TileNextToTile(space, neighbour):
            return _(
                "A tile can't go on {space}, next to another player's tile on {neighbour}.",
                space=space,
                neighbour=neighbour,
            )
        case errors.TileNotMoved(space):
            return _(
                "A tile can't be flipped where it lies: move it off {space} to turn it over.", space=space
            )
        case errors.ImpossiblePips(pips):
            return _("A die shows 1, 2 or 3, not {pips}.", pips=pips)
        case errors.DieAlreadyOut(die):
            return _("The {colour} die is already out in this leg.", colour=die_name(die))
        case errors.NoPartnerships():
            return _("Partnerships need {players} or more players.", players=PARTNERSHIP_PLAYERS)
        case errors.NoSuchPartner():
            return _("A partner must be another player at this table.")
        case errors.SecondPartner():
            return _("A player has one partner per leg, and can't pick a second.")
        case errors.PartnerTaken():
            return _("That player already has a partner for this leg.")
        case errors.NothingToCopy():
            return _("A partner copies one paying ticket, once, after a leg's last roll.")
        case errors.NoSuchReward(reward, offered):
            return _(
                "No ticket of the partner's pays {reward}: copy {amounts} or 0.",
                reward=reward,
                amounts=commas(map(str, offered)),
            )
    raise TypeError(f"{error!r} has no wording.")
