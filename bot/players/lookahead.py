"""What a position holds for a seat's later turns, as the numbers that the fitted network reads.

The network turns them into the coins that the seat will go on to gain on its rivals. Each number is scaled to
lie near 0 to 1. After any change here, remake the weights with `scripts/fit_hard.py`.
"""

from math import sqrt

from bot.game.legal import tile_rule
from bot.game.pieces import RACERS, ROLLS_PER_LEG, TICKET_VALUES, Camel, Pile
from bot.game.scoring import finish_prize
from bot.game.state import Game
from bot.players.payouts import Piles
from bot.players.rollouts import Rollouts

_ROLL = 1
"""What a roll pays. A ticket that is worth more will not be left for long."""


def features(game: Game, seat: int, rollouts: Rollouts, piles: Piles, *, rolling: bool) -> list[float]:
    """For the moment after the seat's action. If it is `rolling`, the die has yet to come out."""
    hand = game.hand(seat)
    return [
        3 / (len(game.players) - 1),
        len(hand) / 3,
        *_time(game, rollouts, rolling),
        *_tickets(game, rollouts, rolling),
        *_tiles(game, seat, rollouts),
        *_partners(game, seat, rollouts),
        *_pile(game, Pile.WINNER, hand, rollouts, piles),
        *_pile(game, Pile.LOSER, hand, rollouts, piles),
    ]


def _time(game: Game, rollouts: Rollouts, rolling: bool) -> list[float]:
    """How long the leg and the race have left to run."""
    in_leg = ROLLS_PER_LEG - len(game.runs)
    return [
        rolling,
        rolling and in_leg == 1,
        *[in_leg == rolls for rolls in range(1, ROLLS_PER_LEG + 1)],
        *[rollouts.over_within[rolls] for rolls in (1, 2, 4, 7, 11, in_leg)],
        rollouts.mean_rolls / 20,
    ]


def _tickets(game: Game, rollouts: Rollouts, rolling: bool) -> list[float]:
    """The tickets left: the best few, who would get them in turn, and what a die could make of them."""
    taken = [ticket.camel for player in game.players for ticket in player.tickets]
    left = [TICKET_VALUES[taken.count(camel) :] for camel in RACERS]
    offers = [
        _worth(value, *chances)
        for values, chances in zip(left, rollouts.leg_chances, strict=True)
        for value in values
    ]
    # After a roll, nobody gets a ticket at its present worth.
    best = [] if rolling else sorted(offers, reverse=True)
    surplus = [offer - _ROLL for offer in best if offer > _ROLL]
    rivals = len(game.players) - 1
    own = sum(surplus[rivals :: rivals + 1])
    tops = [
        (values[0], first) for values, (first, _) in zip(left, rollouts.leg_chances, strict=True) if values
    ]
    return [
        *[max(offer - _ROLL / 2, 0) for offer in [*best, 0, 0, 0, 0][:4]],
        own,
        (sum(surplus) - own) / rivals,
        sum([value * first for value, first in tops]) / 3,
        sum([value * sqrt(first * (1 - first)) for value, first in tops]) / 3,
        sum([first**2 for first, _ in rollouts.leg_chances]),
    ]


def _tiles(game: Game, seat: int, rollouts: Rollouts) -> list[float]:
    """Who still has a tile in hand, and the landings on the seat's own and on the best free space."""
    landings, own = rollouts.expected_landings, game.players[seat].tile
    others = [space for space, owner in game.tile_owners.items() if owner != seat]
    free = (
        landings[space]
        for space in sorted(landings, key=landings.__getitem__, reverse=True)
        if not (own and own.space == space) and not tile_rule(game.stacks, others, space)
    )
    return [
        not own,
        1 - len(others) / (len(game.players) - 1),
        landings[own.space] if own else 0,
        next(free, 0),
    ]


def _partners(game: Game, seat: int, rollouts: Rollouts) -> list[float]:
    """Whether the seat has yet to get a partner, and the best ticket that it and a free rival could share."""
    if not game.has_partnerships:
        return [0, 0, 0, 0]
    chances = dict(zip(RACERS, rollouts.leg_chances, strict=True))
    best = {
        free: max(
            [min(player.pyramid_tickets, 1), *[_worth(t.value, *chances[t.camel]) for t in player.tickets]]
        )
        for free, player in enumerate(game.players)
        if player.partner is None
    }
    return [1, seat in best, best.pop(seat, 0) / 2, max(best.values(), default=0) / 2]


def _pile(game: Game, pile: Pile, hand: tuple[Camel, ...], rollouts: Rollouts, piles: Piles) -> list[float]:
    """How full a pile is, what its two favourites would fetch, and how much of that is in the seat's hand."""
    played, chances, prizes = len(game.pile(pile)), rollouts.race_chances[pile], piles.next_prizes(pile)
    cards = sorted(zip(chances, prizes, [camel in hand for camel in RACERS], strict=True), reverse=True)
    numbers = [played > 0, played > 1, played > 2, played > 3, played / 4]
    for chance, prize, held in cards[:2]:
        numbers += [2 * chance, prize / 3, held * 2 * chance, held * prize / 3]
    # A rival who takes the earlier cards to be right sees this in the favourite.
    at_face_value = cards[0][0] * (finish_prize(played) + 1) - 1
    return [
        *numbers,
        sum([chance for chance, _, held in cards if held]),
        sum([prize for _, prize, held in cards if held]) / 3,
        sum(prizes) / 3,
        max(at_face_value - _ROLL, 0) / 2,
    ]


def _worth(value: int, first: float, second: float) -> float:
    """What a leg ticket pays on average."""
    return value * first + second - (1 - first - second)
