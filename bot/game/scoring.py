"""Paying out at the end of a leg and of the race."""

from dataclasses import replace

from bot.game import track
from bot.game.events import Event, LegSettled, Payout, RaceFinished, Reveal
from bot.game.pieces import FINISH_PRIZES, Pile, ticket_pays
from bot.game.state import Game, Player, seen_by


def finish_prize(right_before: int) -> int:
    """What a right finish card pays after so many right ones on its pile."""
    return FINISH_PRIZES[min(right_before, len(FINISH_PRIZES) - 1)]


def payout(game: Game, seat: int) -> Payout:
    """What a seat would be paid if the leg ended now."""
    player, ranking = game.players[seat], game.ranking
    tickets = tuple((t, ticket_pays(t.value, ranking.index(t.camel))) for t in player.tickets)
    return Payout(tickets, player.pyramid_tickets, player.copied or 0, player.coins)


def rewards(game: Game, seat: int) -> tuple[int, ...]:
    """The amounts that a seat could copy from its partner, best first."""
    partner = game.players[seat].partner
    if partner is None:
        return ()
    theirs = payout(game, partner)
    amounts = {paid for _, paid in theirs.tickets if paid > 0} | ({1} if theirs.pyramid_tickets else set())
    return tuple(sorted(amounts, reverse=True))


def settle_leg(game: Game) -> tuple[Game, list[Event]]:
    payouts = tuple(payout(game, seat) for seat in range(len(game.players)))
    settled = LegSettled(seen_by(game), payouts)
    if not track.line_crossed(game.stacks):
        players = tuple(Player(paid.after) for paid in payouts)
        return replace(game, players=players, leg=game.leg + 1, runs=()), [settled]
    coins = [paid.after for paid in payouts]
    finished = RaceFinished(_turn_over(game, coins))
    # The last leg's dice, tickets and tiles stay where they are, for the finish picture.
    players = tuple(replace(player, coins=n) for player, n in zip(game.players, coins, strict=True))
    return replace(game, players=players, over=True), [settled, finished]


def _turn_over(game: Game, coins: list[int]) -> tuple[Reveal, ...]:
    """Pay both piles into `coins`, card by card."""
    reveals = []
    for pile, answer in ((Pile.WINNER, game.ranking[0]), (Pile.LOSER, game.ranking[-1])):
        right = 0
        for card in game.pile(pile):
            assert card.camel, "a view cannot be scored"
            prize = finish_prize(right) if card.camel is answer else -1
            right += card.camel is answer
            paid = max(prize, -coins[card.seat])
            coins[card.seat] += paid
            reveals.append(Reveal(card.seat, pile, card.camel, prize, paid))
    return tuple(reveals)
