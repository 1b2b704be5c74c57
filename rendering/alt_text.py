"""The pictures in words, for screen readers."""

from collections.abc import Sequence

from bot.game.pieces import RACERS, SPACES, Camel, Pile, Side
from bot.game.state import View
from bot.game.track import Run

_LONGEST_NAME = 20
"""Short enough for eight tiles to fit in Discord's 1,024 characters, which count an emoji as two."""


def describe(view: View, names: Sequence[str]) -> str:
    """What the board shows, or the finish picture once the race is over."""
    names = [_plain(name) or f"Seat {seat}" for seat, name in enumerate(names, 1)]
    return " ".join(_finish(view, names) if view.over else _board(view, names))


def _board(view: View, names: Sequence[str]) -> list[str]:
    sentences = [f"Camel Up board, leg {view.leg}.", f"Race order: {', '.join(view.ranking)}."]
    sentences += [_stack(space, view.stacks[space]) for space in sorted(view.stacks, reverse=True)]
    if view.tiles:
        tiles = (
            f"{names[seat]} {'cheers' if view.tiles[space] is Side.CHEER else 'boos'} on {space}"
            for space, seat in sorted(view.tile_owners.items())
        )
        sentences.append(f"Tiles: {', '.join(tiles)}.")
    tickets = (f"{camel} {top.value if (top := view.top_ticket(camel)) else 'none'}" for camel in RACERS)
    return [
        *sentences,
        f"Dice out: {', '.join(map(_die, view.runs)) or 'none'}.",
        f"In the pyramid: {', '.join(view.pyramid)}.",
        f"Leg tickets: {', '.join(tickets)}.",
        *(f"{pile.title()} bets: {len(view.pile(pile))}." for pile in Pile),
    ]


def _finish(view: View, names: Sequence[str]) -> list[str]:
    winners = [names[seat] for seat in view.winners]
    seats = sorted(range(len(names)), key=lambda seat: -view.coins[seat])
    return [
        "The race is over.",
        f"{winners[0]} wins." if len(winners) == 1 else f"{', '.join(winners)} share the win.",
        f"Coins: {', '.join(f'{names[seat]} {view.coins[seat]}' for seat in seats)}.",
        f"The camels finished: {', '.join(view.ranking)}.",
    ]


def _stack(space: int, camels: Sequence[Camel]) -> str:
    where = (
        f"Space {space}" if space in SPACES else "Over the line" if space > 0 else "Over the line backwards"
    )
    return f"{where}: {' on '.join(reversed(camels))}."


def _die(run: Run) -> str:
    return f"grey {run.pips} (moved {run.camel})" if run.camel.crazy else f"{run.camel} {run.pips}"


def _plain(name: str) -> str:
    name = " ".join("".join(c for c in name if c.isprintable() or c.isspace()).split())
    return name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"
