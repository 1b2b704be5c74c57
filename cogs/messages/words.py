"""Small phrases that several messages share."""

from collections.abc import Sequence

from bot.engine.limits import TIMINGS, Pace, in_words
from bot.engine.table import Table
from bot.game.pieces import Camel, Pile
from bot.game.state import Player

SQUARES = dict(zip(Camel, "🟥🟦🟩🟨🟪⬜⬛", strict=True))
PILES = {Pile.WINNER: "win the race", Pile.LOSER: "come last"}


def camel(colour: Camel) -> str:
    return f"{SQUARES[colour]} {colour.title()}"


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def signed(coins: int) -> str:
    return f"{coins:+}".replace("-", "−") if coins else "0"


def listed(words: Sequence[str]) -> str:
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else "".join(words)


def lines(*parts: str | None) -> str:
    """One under the other, leaving out None."""
    return "\n".join(part for part in parts if part is not None)


def tickets(player: Player) -> list[str]:
    """Each colour once: "Red 5+3"."""
    colours = dict.fromkeys(ticket.camel for ticket in player.tickets)
    return [f"{c.title()} {'+'.join(str(t.value) for t in player.tickets if t.camel is c)}" for c in colours]


def rolls(number: int) -> str:
    """With what they pay."""
    return f"{'a roll' if number == 1 else count(number, 'roll')} +{number}"


def pace(chosen: Pace) -> str:
    turn = TIMINGS[chosen].turn
    return f"{in_words(turn)} a turn" if turn else "no turn clock"


def marked(table: Table, seat: int, name: str) -> str:
    """A name, with who really plays the seat."""
    who = table.seats[seat]
    if who.level:
        return f"{name} 🤖 {who.level}"
    if not who.attended:
        return f"{name} 💤 stand-in"
    return f"{name} (host)" if who.user == table.host else name


def channel_link(table: Table) -> str:
    return f"https://discord.com/channels/{table.server}/{table.channel}"
