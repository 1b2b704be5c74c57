"""Playing a move: (game, move) -> (game, events)."""

from dataclasses import replace
from random import Random

from bot.game import track
from bot.game.events import BetPlaced, Event, Partnered, Rolled, TicketTaken, TilePlaced, Turn
from bot.game.legal import check
from bot.game.moves import Bet, Choice, Copy, Move, Partner, PlaceTile, Roll, Shake, TakeTicket
from bot.game.pieces import CRAZY, PIPS, Camel, Card, Die, Tile
from bot.game.scoring import rewards, settle_leg
from bot.game.state import Game


def resolve(game: Game, choice: Choice, rng: Random) -> Move:
    """Turn a choice into a move, drawing a die from the caller's `rng` if it is to roll."""
    if not isinstance(choice, Shake):
        return choice
    die = rng.choice(game.pyramid)
    return Roll(choice.seat, rng.choice(CRAZY) if die is Die.GREY else Camel(die), rng.choice(PIPS))


def play(game: Game, move: Move) -> tuple[Game, list[Event]]:
    check(game, move)
    events: list[Event] = []
    if isinstance(move, Copy):
        game = game.with_player(move.seat, replace(game.players[move.seat], copied=move.reward))
        turn, copying = game.turn, tuple(seat for seat in game.copying if seat != move.seat)
    else:
        game, event = _take_turn(game, move)
        events.append(event)
        seats = range(len(game.players))
        turn = (game.turn + 1) % len(seats)
        copying = tuple(seat for seat in seats if rewards(game, seat)) if game.leg_is_over else ()
    game = replace(game, turn=turn, copying=copying, moves_played=game.moves_played + 1)
    if game.leg_is_over and not copying:
        game, settlement = settle_leg(game)
        events += settlement
    return game, events


def _take_turn(game: Game, move: TakeTicket | PlaceTile | Roll | Bet | Partner) -> tuple[Game, Turn]:
    seat, player = move.seat, game.players[move.seat]
    match move:
        case TakeTicket(_, camel):
            ticket = game.top_ticket(camel)
            assert ticket
            game = game.with_player(seat, replace(player, tickets=(*player.tickets, ticket)))
            return game, TicketTaken(seat, ticket)
        case PlaceTile(_, space, side):
            tile = Tile(space, side)
            lifted_from = player.tile.space if player.tile else None
            return game.with_player(seat, replace(player, tile=tile)), TilePlaced(seat, tile, lifted_from)
        case Bet(_, pile, camel):
            card = Card(seat, pile, camel, game.stacks, game.pyramid)
            return replace(game, cards=(*game.cards, card)), BetPlaced(seat, pile)
        case Partner(_, partner):
            game = game.with_player(seat, replace(player, partner=partner))
            game = game.with_player(partner, replace(game.players[partner], partner=seat))
            return game, Partnered(seat, partner)
        case Roll(_, face, pips):
            stacks, run = track.run(game.stacks, game.tiles, face, pips)
            game = game.with_player(seat, replace(player, pyramid_tickets=player.pyramid_tickets + 1))
            if (owner := game.tile_owners.get(run.landed)) is not None:
                paid = game.players[owner]
                game = game.with_player(
                    owner, replace(paid, coins=paid.coins + 1, tile_coins=paid.tile_coins + 1)
                )
            return replace(game, stacks=stacks, runs=(*game.runs, run)), Rolled(seat, run, owner)
