"""Actions and amounts in words, for the command line and Discord alike."""

from collections.abc import Sequence

from bot.game.moves import Bet, Choice, Copy, Partner, PlaceTile, Shake, TakeTicket


def action(choice: Choice, names: Sequence[str]) -> str:
    """Finishes the sentence "You could …". A bet's colour is in it, so it is for that player's eyes."""
    match choice:
        case Shake():
            return "roll"
        case TakeTicket(_, camel):
            return f"take a {camel.title()} ticket"
        case PlaceTile(_, space, side):
            return f"put a {side}ing tile on {space}"
        case Bet(_, pile, camel):
            return f"bet on {camel.title()} as the {pile}"
        case Partner(_, partner):
            return f"partner with {names[partner]}"
        case Copy(_, reward):
            return f"copy a reward of {reward}" if reward else "copy nothing"


def percent(chance: float) -> str:
    """Rounding never turns a long shot into no chance, or a favourite into a certainty."""
    return f"{chance:.0%}" if min(chance, 1 - chance) < 1e-9 else f"{min(max(chance, 0.01), 0.99):.0%}"


def signed(coins: float) -> str:
    return f"{coins:+z.1f}".replace("-", "−")
