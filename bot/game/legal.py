"""Which moves are allowed, and the rule that forbids each of the others."""

from bot.game import errors
from bot.game.moves import Bet, Choice, Copy, Move, Partner, PlaceTile, Roll, Shake, TakeTicket
from bot.game.pieces import PIPS, RACERS, SPACES, Pile, Side
from bot.game.scoring import rewards
from bot.game.state import Game
from bot.game.track import tile_rule


def check(game: Game, move: Move | Choice) -> None:
    """Raise the `IllegalMove` that this would be."""
    if isinstance(move, Partner | Copy):
        require_partnerships(game)
    _check_turn(game, move)
    match move:
        case TakeTicket(camel=camel) | Bet(camel=camel) if camel.crazy:
            raise errors.NotARacer
        case TakeTicket(camel=camel) if not game.top_ticket(camel):
            raise errors.NoTicketLeft(camel)
        case Bet(seat, _, camel) if camel not in game.hand(seat):
            raise errors.CardAlreadyPlayed(camel)
        case PlaceTile(seat, space) if bad_space := _own_tile_rule(game, seat, space):
            raise bad_space
        case Partner(seat, partner) if bad_partner := _partner_rule(game, seat, partner):
            raise bad_partner
        case Roll(pips=pips) if pips not in PIPS:
            raise errors.ImpossiblePips(pips)
        case Roll(die=face) if face.die not in game.pyramid:
            raise errors.DieAlreadyOut(face.die)
        case Copy(seat, reward) if reward and reward not in rewards(game, seat):
            raise errors.NoSuchReward(reward, rewards(game, seat))


def require_partnerships(game: Game) -> None:
    if not game.has_partnerships:
        raise errors.NoPartnerships


def choices(game: Game, seat: int) -> list[Choice]:
    """Everything that a seat may do now."""
    if seat not in game.awaited:
        return []
    if game.copying:
        return [Copy(seat, reward) for reward in (*rewards(game, seat), 0)]
    return [
        Shake(seat),
        *(TakeTicket(seat, camel) for camel in RACERS if game.top_ticket(camel)),
        *(PlaceTile(seat, space, side) for space in tile_spaces(game, seat) for side in Side),
        *(Bet(seat, pile, camel) for pile in Pile for camel in game.hand(seat)),
        *(Partner(seat, partner) for partner in free_partners(game, seat)),
    ]


def tile_spaces(game: Game, seat: int) -> list[int]:
    return [space for space in SPACES if not _own_tile_rule(game, seat, space)]


def free_partners(game: Game, seat: int) -> list[int]:
    seats = range(len(game.players)) if game.has_partnerships else ()
    return [other for other in seats if not _partner_rule(game, seat, other)]


def _own_tile_rule(game: Game, seat: int, space: int) -> errors.TileNotAllowed | None:
    own = game.players[seat].tile
    if own and own.space == space:
        return errors.TileNotMoved(space)
    return tile_rule(game.stacks, [at for at, owner in game.tile_owners.items() if owner != seat], space)


def _partner_rule(game: Game, seat: int, partner: int) -> errors.IllegalMove | None:
    if partner == seat or partner not in range(len(game.players)):
        return errors.NoSuchPartner()
    if game.players[seat].partner is not None:
        return errors.SecondPartner()
    if game.players[partner].partner is not None:
        return errors.PartnerTaken()
    return None


def _check_turn(game: Game, move: Move | Choice) -> None:
    if game.over:
        raise errors.RaceOver
    if isinstance(move, Copy):
        if move.seat not in game.copying:
            raise errors.NothingToCopy
    elif game.copying:
        raise errors.RewardsFirst
    elif move.seat != game.turn:
        raise errors.OutOfTurn(move.seat, game.turn)
