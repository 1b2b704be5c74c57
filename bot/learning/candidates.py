"""Quick games between simple players, and cheap signs that a position in them might make a puzzle.

Weighing a position takes far longer than playing it, and few positions make a puzzle of a given kind.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from random import Random
from typing import NamedTuple

from bot.game.legal import tile_spaces
from bot.game.moves import Bet, Choice, Move, PlaceTile, Shake, TakeTicket
from bot.game.pieces import RACERS, Camel, Die, Pile, Side
from bot.game.record import Record
from bot.game.rules import play, resolve
from bot.game.state import Game, View, seen_by
from bot.game.track import line_up, ranking
from bot.odds.leg import LegOdds, leg_odds
from bot.odds.race import race_odds
from bot.players.computer import choose, rng_for_move
from bot.players.levels import Level

LEAD = 0.7
"""The coins by which a puzzle's best action leads the next."""
_LEFTOVER = 0.25
"""A ticket or a tile that is worth less than this is hardly worth a turn."""
_GOOD_TICKET = 3.0
"""A ticket that is worth more than this is seldom missed, and seldom beaten."""
_EVEN_RACE = 0.27
"""While no racer's chance on either pile is above this, even the first finish card is a poor bet."""
_NO_FAVOURITE, _OPEN_RACE, _CLEAR_RACE = 0.32, 0.45, 0.6
"""The favourite's chance, when a finish bet starts to tempt, when it can still wait, and when it can't."""


def candidates(kind: type[Choice], rng: Random) -> Iterator[tuple[Record, View]]:
    """Play one game, and yield the positions in it that might make a puzzle of this kind."""
    search = _SEARCHES[kind]
    start, names = line_up(rng), tuple(f"Player {n + 1}" for n in range(rng.randint(3, search.most_players)))
    game, moves = Game.begin(start, len(names)), list[Move]()
    while not game.over and game.leg <= search.legs:
        view = seen_by(game, game.turn)
        if search.promising(view):
            yield Record(names, start, tuple(moves), game.coins), view
        moves.append(resolve(game, search.player(view), rng))
        game, _ = play(game, moves[-1])


def _medium(view: View) -> Choice:
    return choose(view, view.turn, Level.MEDIUM, 0)


def _easy(view: View) -> Choice:
    return choose(view, view.turn, Level.EASY, sum(view.stacks))


def _greedy(view: View, roll: float = 1) -> Choice:
    """Plays for this leg alone. It keeps its finish cards, so one played too soon is still a temptation."""
    worth = _leg_worth(view) | {Shake(view.turn): roll}
    return max(worth, key=worth.__getitem__)


def _eager(view: View) -> Choice:
    """Rolls only when no ticket or tile is left that is worth anything."""
    return _greedy(view, _LEFTOVER)


def _leg_worth(view: View) -> dict[Choice, float]:
    """What each ticket, and a tile still in hand, would pay in this leg."""
    odds, seat = _odds(view), view.turn
    spaces = () if view.players[seat].tile else tile_spaces(view, seat)
    worth: dict[Choice, float] = {PlaceTile(seat, at, Side.BOO): odds.landings[at] for at in spaces}
    return worth | {TakeTicket(seat, c): odds.worth(ticket) for c in RACERS if (ticket := view.top_ticket(c))}


def _only_a_roll_pays(view: View) -> bool:
    """Whether a young leg has nothing left to take, and any finish bet would be a guess."""
    if len(view.runs) not in (1, 2) or not isinstance(_eager(view), Shake):
        return False
    return max(_race(view).values()) <= _EVEN_RACE and isinstance(_medium(view), Bet)


def _ticket_stands_out(view: View) -> bool:
    """Whether one ticket beats the rest of the leg's actions, while the race is open."""
    worth = _leg_worth(view) | {Shake(view.turn): 1}
    *_, second, first = sorted(worth, key=worth.__getitem__)
    if not isinstance(first, TakeTicket) or not worth[second] + LEAD <= worth[first] <= _GOOD_TICKET:
        return False
    return _NO_FAVOURITE <= max(_race(view).values()) <= _OPEN_RACE and isinstance(_medium(view), Bet)


def _pile_misleads(view: View) -> bool:
    """Whether the cards on a pile were all played before its favourite looked right for it."""
    for pile, place in ((Pile.WINNER, 0), (Pile.LOSER, -1)):
        camel, cards = view.ranking[place], view.pile(pile)
        if len(cards) >= 2 and all(camel not in ranking(card.stacks)[:: place or 1][:2] for card in cards):
            no_good_ticket = max(_leg_worth(view).values(), default=0) <= _GOOD_TICKET
            return no_good_ticket and _race(view)[pile] >= _CLEAR_RACE and not isinstance(_medium(view), Bet)
    return False


def _race(view: View) -> dict[Pile, float]:
    """Roughly the chance of each pile's favourite."""
    odds = race_odds(view.stacks, view.tiles, view.pyramid, 500, rng_for_move(view, 0))
    return {Pile.WINNER: max(odds.winner.values()), Pile.LOSER: max(odds.loser.values())}


def _tile_stands_out(view: View) -> bool:
    """Whether its side makes a difference to the seat's tickets, on the space that is landed on most."""
    if len(view.runs) < 3:
        return False
    landings = _odds(view).landings
    space = max(tile_spaces(view, view.turn), key=landings.__getitem__, default=None)
    if not space or landings[space] < _LEFTOVER:
        return False
    cheer, boo = (
        _ticket_lead(view, _odds(play(view, PlaceTile(view.turn, space, side))[0])) for side in Side
    )
    return (
        abs(cheer - boo) >= LEAD
        and max(cheer, boo) - _ticket_lead(view, _odds(view)) + landings[space] >= 1 + LEAD
    )


def _odds(game: Game) -> LegOdds:
    return _cached_odds(tuple(game.stacks.items()), tuple(game.tiles.items()), game.pyramid)


@lru_cache(maxsize=8)
def _cached_odds(
    stacks: tuple[tuple[int, tuple[Camel, ...]], ...],
    tiles: tuple[tuple[int, Side], ...],
    pyramid: tuple[Die, ...],
) -> LegOdds:
    """Most turns take a ticket, which leaves the odds as they were."""
    return leg_odds(dict(stacks), dict(tiles), pyramid)


def _ticket_lead(view: View, odds: LegOdds) -> float:
    """What the tickets of the seat on turn are worth above an average rival's."""
    held = [sum(map(odds.worth, player.tickets)) for player in view.players]
    return held[view.turn] - (sum(held) - held[view.turn]) / (len(held) - 1)


class _Search(NamedTuple):
    """Where puzzles of one kind are common: in whose games, how early, and by what cheap sign."""

    player: Callable[[View], Choice]
    legs: int
    promising: Callable[[View], bool]
    most_players: int = 5


_SEARCHES: dict[type[Choice], _Search] = {
    TakeTicket: _Search(_greedy, 1, _ticket_stands_out),
    PlaceTile: _Search(_greedy, 1, _tile_stands_out),
    Bet: _Search(_easy, 9, _pile_misleads),
    Shake: _Search(_eager, 1, _only_a_roll_pays, most_players=3),
}
