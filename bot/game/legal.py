"""Which moves are allowed, and the rule that forbids each of the others."""

from collections.abc import Collection

from bot.game import errors
from bot.game.moves import Bet, Choice, Copy, Move, Partner, PlaceTile, Roll, Shake, TakeTicket
from bot.game.pieces import PARTNERSHIP_PLAYERS, PIPS, RACERS, SPACES, Pile, Side, Stacks
from bot.game.scoring import rewards
from bot.game.state import Game

NO_PARTNERSHIPS = f"Partnerships need {PARTNERSHIP_PLAYERS} or more players."


def check(game: Game, move: Move | Choice) -> None:
    """Raise the `IllegalMove` that this would be."""
    _check_turn(game, move)
    match move:
        case TakeTicket(camel=camel) | Bet(camel=camel) if camel.crazy:
            raise errors.NotARacer("Crazy camels are not in the race, so nobody can bet on them.")
        case TakeTicket(camel=camel) if not game.top_ticket(camel):
            raise errors.NoTicketLeft(f"All four {camel} tickets are taken for this leg.")
        case Bet(seat, _, camel) if camel not in game.hand(seat):
            raise errors.CardAlreadyPlayed(f"The {camel} finish card is already played; each is used once.")
        case PlaceTile(seat, space) if rule := _own_tile_rule(game, seat, space):
            raise errors.TileNotAllowed(rule)
        case Partner(seat, partner) if rule := _partner_rule(game, seat, partner):
            raise errors.PartnerNotAllowed(rule)
        case Roll(pips=pips) if pips not in PIPS:
            raise errors.ImpossibleRoll(f"A die shows 1, 2 or 3, not {pips}.")
        case Roll(die=face) if face.die not in game.pyramid:
            raise errors.ImpossibleRoll(f"The {face.die} die is already out in this leg.")
        case Copy(seat, reward) if reward and reward not in rewards(game, seat):
            amounts = ", ".join(map(str, rewards(game, seat)))
            raise errors.NothingToCopy(f"No ticket of the partner's pays {reward}: copy {amounts} or 0.")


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
    return [other for other in range(len(game.players)) if not _partner_rule(game, seat, other)]


def tile_rule(stacks: Stacks, other_tiles: Collection[int], space: int) -> str | None:
    """Why a tile may not be put on this space, if it may not."""
    if space not in SPACES:
        return f"There is no space {space}: a tile goes on a space from 2 to 16."
    if space == SPACES.start:
        return "A tile can't go on space 1."
    if space in stacks:
        return f"A tile needs an empty space, and a camel stands on {space}."
    if space in other_tiles:
        return f"A tile needs an empty space, and there is already one on {space}."
    for neighbour in (space - 1, space + 1):
        if neighbour in other_tiles:
            return f"A tile can't go on {space}, next to another player's tile on {neighbour}."
    return None


def _own_tile_rule(game: Game, seat: int, space: int) -> str | None:
    own = game.players[seat].tile
    if own and own.space == space:
        return f"A tile can't be flipped where it lies: move it off {space} to turn it over."
    return tile_rule(game.stacks, [at for at, owner in game.tile_owners.items() if owner != seat], space)


def _partner_rule(game: Game, seat: int, partner: int) -> str | None:
    if not game.has_partnerships:
        return NO_PARTNERSHIPS
    if partner == seat or partner not in range(len(game.players)):
        return "A partner must be another player at this table."
    if game.players[seat].partner is not None:
        return "A player has one partner per leg, and can't pick a second."
    if game.players[partner].partner is not None:
        return "That player already has a partner for this leg."
    return None


def _check_turn(game: Game, move: Move | Choice) -> None:
    if game.over:
        raise errors.RaceOver("The race is over.")
    if isinstance(move, Copy):
        if move.seat not in game.copying:
            raise errors.NothingToCopy("A partner copies one paying ticket, once, after a leg's last roll.")
    elif game.copying:
        raise errors.OutOfTurn("The leg has ended, and its partners must copy their rewards first.")
    elif move.seat != game.turn:
        raise errors.OutOfTurn(f"It is seat {game.turn}'s turn, not seat {move.seat}'s.")
