"""The game in words: the position, and the moves so far. It has no emoji, so that it can be read aloud."""

from collections.abc import Sequence
from dataclasses import replace

from bot.engine.delivery.state import TableView
from bot.engine.table.log import SeatLine, TurnLine
from bot.game.events import LegSettled
from bot.game.state import View
from bot.i18n import _, commas, listed, signed
from bot.wording.pieces import camel_name
from cogs.table import story
from cogs.transport.message import Message
from cogs.ui import fmt
from cogs.ui.buttons import Verb, button
from cogs.ui.names import NAME_WIDTHS, escaped, fits, fitted, names_of
from rendering.alt_text import describe

MOST_LINES = 12
NAME_WIDTH = NAME_WIDTHS[1]

Events = Sequence[TurnLine | SeatLine | LegSettled]


def with_comings_and_goings(table: TableView, events: Sequence[TurnLine | LegSettled]) -> Events:
    """Add who came, went or became host, each after the move that it followed."""

    def moment(event: TurnLine | SeatLine | LegSettled) -> float:
        if isinstance(event, SeatLine):
            return (event.after_move or 0) + 0.5
        return event.move if isinstance(event, TurnLine) else event.board.moves_played

    return sorted([*events, *(line for line in table.log if isinstance(line, SeatLine))], key=moment)


def latest(table: TableView, events: Events, seat: int | None, *, just_moved: bool = False) -> Message:
    """The position, and the moves since the seat's last. Right after a move, since the one before."""
    own = [
        number
        for number, event in enumerate(events)
        if isinstance(event, TurnLine)
        and event.turn.seat == seat
        and not event.stand_in
        and table.seats[event.turn.seat].owned_at(event.move)
    ]
    since = own[-1 - just_moved] + just_moved if len(own) > just_moved else 0
    position = fitted(lambda names: _position(table, table.view(), names), names_of(table))
    return replace(_page(table, events, since, len(events), position), is_position=True)


def earlier(table: TableView, events: Events, end: int) -> Message:
    return _page(table, events, 0, max(0, min(end, len(events))), None)


def _page(table: TableView, events: Events, since: int, end: int, position: str | None) -> Message:
    """As many of the events before `end` as there is room for."""
    start = max(since, end - MOST_LINES)
    told = [_tell(table, event) for event in events[start:end]]

    def text() -> str:
        more = (
            _("There are more since your last move: press **Earlier**.")
            if position and start > since
            else None
        )
        moves = fmt.lines("### " + _("Moves"), more, *told) if events else _("Nobody has moved yet.")
        return fmt.lines(moves, position)

    while told and not fits(text()):
        start, told = start + 1, told[1:]
    buttons = [
        button(_("Earlier"), Verb.LOG, table.id, start, disabled=start == 0),
        button(_("Latest"), Verb.LOG, table.id),
    ]
    return Message(text() if fits(text()) else position or "", [buttons])


def _tell(table: TableView, event: TurnLine | SeatLine | LegSettled) -> str:
    if isinstance(event, SeatLine):
        return story.tell(table, event, NAME_WIDTH)
    if isinstance(event, TurnLine):
        return f"{event.move}\\. {story.tell(table, event, NAME_WIDTH)}"
    view = event.board
    names = escaped(names_of(table, view.moves_played), NAME_WIDTH)
    return _(
        "**Leg {leg} ends**, with {first} first and {second} second. Payouts: {payouts}.",
        leg=view.leg,
        first=camel_name(view.ranking[0]),
        second=camel_name(view.ranking[1]),
        payouts=commas(f"{names[n]} {signed(gain)}" for n, gain in enumerate(event.gains)),
    )


def _position(table: TableView, view: View, names: Sequence[str]) -> str:
    # The picture's alt text, which cuts names as it likes, so it is given numbers to stand for them.
    track = describe(view, [f"{{{seat}}}" for seat in range(len(names))]).format(*names)
    players = () if view.over else (_player(view, seat, names) for seat in range(len(names)))
    return fmt.lines("### " + _("Position"), track, *players, _whose_move(table, view, names))


def _player(view: View, seat: int, names: Sequence[str]) -> str:
    player = view.players[seat]
    return fmt.sentences(
        _("{name} has {coins}.", name=names[seat], coins=fmt.coins(player.coins)),
        _("Tickets: {tickets}.", tickets=commas(fmt.tickets(player))) if player.tickets else None,
        _("Rolls: {rolls}.", rolls=player.pyramid_tickets) if player.pyramid_tickets else None,
        None if player.partner is None else _("Partner: {name}.", name=names[player.partner]),
    )


def _whose_move(table: TableView, view: View, names: Sequence[str]) -> str | None:
    if not table.running:
        return _("The game is paused.") if table.paused else None
    if view.copying:
        return _("Choosing a reward: {names}.", names=listed([names[seat] for seat in view.copying]))
    return _("It is {name}’s turn.", name=names[view.turn])
