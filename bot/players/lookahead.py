"""What a position holds for a seat's later turns, as the numbers that the fitted network reads.

The network turns them into the coins that the seat will go on to gain on its rivals. Each number is scaled to
lie near 0 to 1. The weights are stored under the features' names, so a feature whose meaning changes needs a
new name, and new weights from `scripts/fit_hard.py`.
"""

from math import sqrt

from bot.game.pieces import RACERS, ROLLS_PER_LEG, TICKET_VALUES, Camel, Pile
from bot.game.scoring import finish_prize
from bot.game.state import Game
from bot.game.track import tile_rule
from bot.players.payouts import Piles
from bot.players.rollouts import Rollouts

Named = dict[str, float]

_HORIZONS = (1, 2, 4, 7, 11)
_FAVOURITES = ("favourite", "second")
_OF_A_PILE = (
    *("cards", "held_chances", "held_prizes", "prizes", "face_value"),
    *(f"cards_over_{count}" for count in range(4)),
    *(f"{card}_{part}" for card in _FAVOURITES for part in ("chance", "prize", "held_chance", "held_prize")),
)
FEATURES = (
    *("rival_share", "hand", "rolling", "ending_leg", "over_in_leg", "rolls_in_race"),
    *(f"rolls_in_leg_{rolls}" for rolls in range(1, ROLLS_PER_LEG + 1)),
    *(f"over_within_{rolls}" for rolls in _HORIZONS),
    *(f"ticket_{rank}" for rank in range(1, 5)),
    *("own_surplus", "rival_surplus", "top_tickets", "ticket_spread", "leg_certainty"),
    *("tile_in_hand", "rival_tiles_in_hand", "own_landings", "free_landings"),
    *("partnerships", "unpartnered", "own_reward", "rival_reward"),
    *(f"{pile}_{name}" for pile in Pile for name in _OF_A_PILE),
)
"""The names of the numbers, in the order that `features` gives them."""

_ROLL = 1
"""What a roll pays. A ticket that is worth more will not be left for long."""


def features(game: Game, seat: int, rollouts: Rollouts, piles: Piles, *, rolling: bool) -> list[float]:
    """The network's inputs just after the seat's action. If it is `rolling`, the die is yet to come."""
    hand = game.hand(seat)
    numbers = {
        "rival_share": 3 / (len(game.players) - 1),
        "hand": len(hand) / 3,
        **_time(game, rollouts, rolling),
        **_tickets(game, rollouts, rolling),
        **_tiles(game, seat, rollouts),
        **_partners(game, seat, rollouts),
        **_pile(game, Pile.WINNER, hand, rollouts, piles),
        **_pile(game, Pile.LOSER, hand, rollouts, piles),
    }
    return [numbers[name] for name in FEATURES]


def _time(game: Game, rollouts: Rollouts, rolling: bool) -> Named:
    """How long the leg and the race have left to run."""
    in_leg = ROLLS_PER_LEG - len(game.runs)
    return {
        "rolling": rolling,
        "ending_leg": rolling and in_leg == 1,
        **{f"rolls_in_leg_{rolls}": in_leg == rolls for rolls in range(1, ROLLS_PER_LEG + 1)},
        **{f"over_within_{rolls}": rollouts.over_within[rolls] for rolls in _HORIZONS},
        "over_in_leg": rollouts.over_within[in_leg],
        "rolls_in_race": rollouts.mean_rolls / 20,
    }


def _tickets(game: Game, rollouts: Rollouts, rolling: bool) -> Named:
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
    return {
        **{f"ticket_{n}": max(offer - _ROLL / 2, 0) for n, offer in enumerate([*best, 0, 0, 0, 0][:4], 1)},
        "own_surplus": own,
        "rival_surplus": (sum(surplus) - own) / rivals,
        "top_tickets": sum([value * first for value, first in tops]) / 3,
        "ticket_spread": sum([value * sqrt(first * (1 - first)) for value, first in tops]) / 3,
        "leg_certainty": sum([first**2 for first, _ in rollouts.leg_chances]),
    }


def _tiles(game: Game, seat: int, rollouts: Rollouts) -> Named:
    """Who still has a tile in hand, and the landings on the seat's own and on the best free space."""
    landings, own = rollouts.expected_landings, game.players[seat].tile
    others = [space for space, owner in game.tile_owners.items() if owner != seat]
    free = (
        landings[space]
        for space in sorted(landings, key=landings.__getitem__, reverse=True)
        if not (own and own.space == space) and not tile_rule(game.stacks, others, space)
    )
    return {
        "tile_in_hand": not own,
        "rival_tiles_in_hand": 1 - len(others) / (len(game.players) - 1),
        "own_landings": landings[own.space] if own else 0,
        "free_landings": next(free, 0),
    }


def _partners(game: Game, seat: int, rollouts: Rollouts) -> Named:
    """Whether the seat has yet to get a partner, and the best ticket that it and a free rival could share."""
    chances = dict(zip(RACERS, rollouts.leg_chances, strict=True))
    best = {
        free: max(
            [min(player.pyramid_tickets, 1), *[_worth(t.value, *chances[t.camel]) for t in player.tickets]]
        )
        for free, player in enumerate(game.players)
        if game.has_partnerships and player.partner is None
    }
    return {
        "partnerships": game.has_partnerships,
        "unpartnered": seat in best,
        "own_reward": best.get(seat, 0) / 2,
        "rival_reward": max([reward for free, reward in best.items() if free != seat], default=0) / 2,
    }


def _pile(game: Game, pile: Pile, hand: tuple[Camel, ...], rollouts: Rollouts, piles: Piles) -> Named:
    """How full a pile is, what its two favourites would fetch, and how much of that is in the seat's hand."""
    played, chances, prizes = len(game.pile(pile)), rollouts.race_chances[pile], piles.next_prizes(pile)
    cards = sorted(zip(chances, prizes, [camel in hand for camel in RACERS], strict=True), reverse=True)
    # A rival who takes the earlier cards to be right sees this in the favourite.
    at_face_value = cards[0][0] * (finish_prize(played) + 1) - 1
    numbers = {
        "cards": played / 4,
        **{f"cards_over_{count}": played > count for count in range(4)},
        "held_chances": sum([chance for chance, _, held in cards if held]),
        "held_prizes": sum([prize for _, prize, held in cards if held]) / 3,
        "prizes": sum(prizes) / 3,
        "face_value": max(at_face_value - _ROLL, 0) / 2,
    }
    for card, (chance, prize, held) in zip(_FAVOURITES, cards, strict=False):
        numbers |= {f"{card}_chance": 2 * chance, f"{card}_held_chance": held * 2 * chance}
        numbers |= {f"{card}_prize": prize / 3, f"{card}_held_prize": held * prize / 3}
    return {f"{pile}_{name}": number for name, number in numbers.items()}


def _worth(value: int, first: float, second: float) -> float:
    """What a leg ticket pays on average."""
    return value * first + second - (1 - first - second)
