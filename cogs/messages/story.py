"""What just happened, in plain words."""

from collections.abc import Sequence

from bot.game.events import BetPlaced, Partnered, Rolled, TicketTaken, TilePlaced, Turn
from bot.game.pieces import SPACES, Side
from bot.game.track import Run
from cogs.messages.words import PILES, count, listed

SIDES = {Side.CHEER: "cheering", Side.BOO: "booing"}


def tell(turn: Turn, names: Sequence[str], *, stand_in: bool = False) -> str:
    who = f"{names[turn.seat]}’s stand-in" if stand_in else names[turn.seat]
    match turn:
        case TicketTaken(_, ticket):
            return f"🎟️ {who} took the {ticket.camel.title()} {ticket.value} ticket."
        case TilePlaced(_, tile, None):
            return f"📣 {who} put a {SIDES[tile.side]} tile on {tile.space}."
        case TilePlaced(_, tile, lifted_from):
            return f"📣 {who} moved their tile from {lifted_from} to {tile.space}, {SIDES[tile.side]}."
        case BetPlaced(_, pile):
            return f"🃏 {who} bet in secret on which camel will {PILES[pile]}."
        case Partnered(_, partner):
            return f"🤝 {who} picked {names[partner]} as partner for this leg."
        case Rolled(_, run, owner):
            die = f" a {run.face} {run.pips} on the grey die" if run.face.crazy else ""
            bounce = "" if owner is None else f" {_bounce(run, names[owner])}"
            return f"🎲 {who} rolled{die}: {_why_the_other(run)}{_moves(run)}.{bounce}"


def _why_the_other(run: Run) -> str:
    if run.camel is run.face:
        return ""
    why = (
        f"it sits right on top of {run.face.title()}"
        if run.on_other_crazy
        else "only it has a racer on its back"
    )
    return f"{run.camel.title()} goes instead, because {why}. "


def _moves(run: Run) -> str:
    verb = f"carries {listed([rider.title() for rider in run.riders])}" if run.riders else "moves"
    way = f"{count(run.pips, 'space')}{' back' if run.camel.crazy else ''}"
    return f"{run.camel.title()} {verb} {way} {_to(run.landed)}"


def _bounce(run: Run, owner: str) -> str:
    them = "them" if run.riders else "it"
    if run.side is Side.CHEER:
        return f"{owner}’s tile earns 1 coin and cheers {them} on {_to(run.end)}."
    return f"{owner}’s tile earns 1 coin and boos {them} {_to(run.end)}, under any camels there."


def _to(space: int) -> str:
    return f"to {space}" if space in SPACES else "over the line"
