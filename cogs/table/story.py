"""What happened, in plain words."""

from collections.abc import Sequence

from bot.engine.delivery.state import TableView
from bot.engine.table.log import LogLine, PaceLine, SeatEvent, SeatLine, TurnLine
from bot.game.events import BetPlaced, Partnered, Rolled, TicketTaken, TilePlaced, Turn
from bot.game.pieces import SPACES, Pile, Side
from bot.game.track import Run
from bot.i18n import _, listed, ngettext
from bot.wording.pieces import backed_camel, camel_name, die_name
from cogs.ui import fmt
from cogs.ui.names import NAME_WIDTHS, escaped, names_of

_ICONS = {
    "ticket": "🎟️",
    "tile": "📣",
    "bet": "🃏",
    "partner": "🤝",
    "roll": "🎲",
    "pace": "⏱️",
    SeatEvent.LEFT: "🚪",
    SeatEvent.RETURNED: "👋",
    SeatEvent.REMOVED: "🚫",
    SeatEvent.TOOK_OVER: "👋",
    SeatEvent.BECAME_HOST: "🔑",
}


def with_icon(table: TableView, line: LogLine, width: int) -> str:
    kind = (
        line.turn.kind
        if isinstance(line, TurnLine)
        else line.event
        if isinstance(line, SeatLine)
        else line.kind
    )
    return f"{_ICONS[kind]} {tell(table, line, width)}"


def tell(table: TableView, line: LogLine, width: int = NAME_WIDTHS[0]) -> str:
    """A line of the log as a sentence, with names of at most `width` characters."""
    match line:
        case TurnLine(move=move, new_leader=leader):
            lead = _("**{camel} takes the lead!**", camel=camel_name(leader)) if leader else None
            return fmt.sentences(
                turn_told(line.turn, escaped(names_of(table, move), width), stand_in=line.stand_in), lead
            )
        case SeatLine(event, user, name):
            name = name if (seat := table.seat_of(user)) is None else names_of(table)[seat]
            return _seat_event(event, *escaped([name], width))
        case PaceLine(pace):
            return _("The pace is now {name}: {clock}.", name=fmt.pace_name(pace), clock=fmt.turn_time(pace))


def _seat_event(event: SeatEvent, name: str) -> str:
    match event:
        case SeatEvent.LEFT:
            return _("{name} left.", name=name)
        case SeatEvent.RETURNED:
            return _("{name} is back.", name=name)
        case SeatEvent.REMOVED:
            return _("{name} was removed from the game.", name=name)
        case SeatEvent.TOOK_OVER:
            return _("{name} took over a computer’s seat.", name=name)
        case SeatEvent.BECAME_HOST:
            return _("{name} is now the host.", name=name)


def turn_told(turn: Turn, names: Sequence[str], *, stand_in: bool = False) -> str:
    # Translators: an absent player, for whom a computer moved. It is the {name} in the lines of the log.
    who = _("{name} (by stand-in)", name=names[turn.seat]) if stand_in else names[turn.seat]
    match turn:
        case TicketTaken(ticket=ticket):
            return _(
                "{name} took the {backed} {value} ticket.",
                name=who,
                backed=backed_camel(ticket.camel),
                value=ticket.value,
            )
        case TilePlaced() as placed:
            return _tile(placed, who)
        case BetPlaced(pile=pile):
            if pile is Pile.WINNER:
                return _("{name} bet in secret on which camel will win the race.", name=who)
            return _("{name} bet in secret on which camel will come last.", name=who)
        case Partnered(partner=partner):
            return _("{name} picked {partner} as partner for this leg.", name=who, partner=names[partner])
        case Rolled(run=run, tile_owner=owner):
            bounce = None if owner is None else _bounce(run, names[owner])
            return fmt.sentences(_roll(run, who), _why_the_other(run), _moves(run), bounce)


def _tile(placed: TilePlaced, who: str) -> str:
    values = {"name": who, "space": placed.tile.space, "old": placed.lifted_from}
    if placed.lifted_from is None:
        if placed.tile.side is Side.CHEER:
            return _("{name} put a cheering tile on {space}.", **values)
        return _("{name} put a booing tile on {space}.", **values)
    if placed.tile.side is Side.CHEER:
        return _("{name} moved their tile from {old} to {space}, cheering.", **values)
    return _("{name} moved their tile from {old} to {space}, booing.", **values)


def _roll(run: Run, who: str) -> str:
    if run.face.crazy:
        return _(
            "{name} rolled a {colour} {pips} on the grey die.",
            name=who,
            colour=die_name(run.face),
            pips=run.pips,
        )
    return _("{name} rolled.", name=who)


def _why_the_other(run: Run) -> str | None:
    if run.camel is run.face:
        return None
    values = {"camel": camel_name(run.camel), "other": camel_name(run.face)}
    if run.on_other_crazy:
        return _("{camel} goes instead, because it sits right on top of {other}.", **values)
    return _("{camel} goes instead, because only it has a racer on its back.", **values)


def _moves(run: Run) -> str:
    values = {
        "camel": camel_name(run.camel),
        "space": run.landed,
        "riders": listed([*map(camel_name, run.riders)]),
    }
    if run.landed not in SPACES:
        if run.riders:
            return _("{camel} carries {riders} over the line.", **values)
        return _("{camel} crosses the line.", **values)
    match bool(run.riders), run.camel.crazy:
        case True, True:
            return ngettext(
                "{camel} carries {riders} {count} space back to {space}.",
                "{camel} carries {riders} {count} spaces back to {space}.",
                run.pips,
                **values,
            )
        case True, False:
            return ngettext(
                "{camel} carries {riders} {count} space to {space}.",
                "{camel} carries {riders} {count} spaces to {space}.",
                run.pips,
                **values,
            )
        case False, True:
            return ngettext(
                "{camel} moves {count} space back to {space}.",
                "{camel} moves {count} spaces back to {space}.",
                run.pips,
                **values,
            )
    return ngettext(
        "{camel} moves {count} space to {space}.",
        "{camel} moves {count} spaces to {space}.",
        run.pips,
        **values,
    )


def _bounce(run: Run, owner: str) -> str:
    values = {"name": owner, "camel": camel_name(run.camel), "space": run.end}
    if run.end not in SPACES:
        return _("{name}’s tile earns 1 coin and sends {camel} over the line.", **values)
    if run.side is Side.CHEER:
        return _("{name}’s tile earns 1 coin and cheers {camel} on to {space}.", **values)
    return _("{name}’s tile earns 1 coin and boos {camel} to {space}, under any camels there.", **values)
