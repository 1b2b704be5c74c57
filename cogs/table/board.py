"""The live board: the one public message with a game's buttons."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from discord import ButtonStyle

from bot.crowd import Verdict
from bot.engine.delivery.state import TableView
from bot.engine.limits import PAUSED_LIFE
from bot.engine.table import hosting
from bot.engine.table.log import LogLine, SeatLine, TurnLine
from bot.engine.table.state import Pause, Phase
from bot.game.events import Rolled, TilePlaced
from bot.game.state import View
from bot.game.track import Run
from bot.i18n import _, duration, ngettext, pgettext, signed
from cogs.table import lobby, result, story
from cogs.table.call import whose_move
from cogs.transport.message import Item, Message, Rows
from cogs.ui import fmt
from cogs.ui.buttons import Verb, button, custom_id
from cogs.ui.controls import turn_buttons
from cogs.ui.names import NAME_WIDTHS, escaped, fits, names_of
from cogs.ui.picture import board_picture, roll_animation, text_track

FEWEST_TURNS_SHOWN = 3
MOST_LINES_IN_VIEW = 4
"""With more players, a phone shows too few of their lines above the picture, so the coins are repeated."""


def board(table: TableView, deadline: float | None, verdict: Verdict, *, animated: bool) -> Message:
    match table.phase:
        case Phase.LOBBY:
            return lobby.lobby_message(table, deadline)
        case Phase.FINISHED:
            return result.result(table, verdict)
        case Phase.ENDED:
            return Message(result.ending(table))
    view, recent, names = table.view(), _recent(table), names_of(table)
    text = partial(_text, table, view, recent, deadline)
    return Message(
        text(None),
        _buttons(table, view),
        roll_animation(view, names) if animated else board_picture(view, names, _last_run(view, recent)),
        text_alone=lambda: text(text_track(view)),
    )


def shows_a_roll(table: TableView) -> bool:
    """Whether the latest turn was a roll in this leg."""
    return any(isinstance(line.turn, Rolled) and line.leg == table.view().leg for line in table.turns[-1:])


def _text(
    table: TableView, view: View, recent: Sequence[LogLine], deadline: float | None, track: str | None
) -> str:
    """The board's text. If it is too long, names are cut, then the oldest lines, which the log keeps."""
    attempts = [(width, 0) for width in NAME_WIDTHS] + [(NAME_WIDTHS[-1], n + 1) for n in range(len(recent))]
    for width, dropped in attempts:
        names = escaped(names_of(table), width)
        lines = [story.with_icon(table, line, width) for line in recent[dropped:]] + list(
            _new_leg(table, view)
        )
        # The newest comes last, so that a phone shows it together with the picture and the buttons.
        text = fmt.lines(
            None if any(seat.moved for seat in table.seats) else small_print(table),
            *(f"-# {line}" for line in lines[:-1]),
            *(_player(table, view, seat, names) for seat in range(len(names))),
            track and f"\n{track}\n",
            _coins(view, escaped(names_of(table), min(width, NAME_WIDTHS[2])))
            if len(names) > MOST_LINES_IN_VIEW
            else None,
            *lines[-1:],
            _vote(table),
            _status(table, view, deadline, names),
        )
        if fits(text):
            break
    return text


def _new_leg(table: TableView, view: View) -> Iterator[str]:
    """The latest news, until somebody has moved in this leg."""
    assert table.race
    if not view.moves_played:
        yield _(
            "🐪 They’re off! Do one thing a turn: take a ticket, roll, place your tile or make a finish bet."
        )
    elif view.moves_played == table.race.leg_began:
        yield _(
            "🏁 Leg {leg} is paid out: see its receipt above. Leg {next} begins.",
            leg=view.leg - 1,
            next=view.leg,
        )


def _status(table: TableView, view: View, deadline: float | None, names: Sequence[str]) -> str:
    if not table.paused:
        if table.awaited:
            return whose_move(table, deadline)
        if table.seats[view.turn].level:
            return _("**{name}** is thinking…", name=names[view.turn])
        return _("**{name}’s stand-in** is thinking…", name=names[view.turn])
    match table.paused:
        case Pause.BREAK:
            why = _("**Paused** for a break.")
        case Pause.IDLE:
            why = _("**Paused**: nobody has moved for {time}.", time=duration(table.timing.idle_game))
        case Pause.DESERTED:
            why = _("**Paused** while everyone is away.")
    return fmt.sentences(
        "⏸️", why, _("Any player can resume. The game is kept for {time}.", time=duration(PAUSED_LIFE))
    )


def small_print(table: TableView) -> str:
    """The pace, the odds setting and how tickets pay."""
    longer = table.timing.first_game_turn != table.timing.turn and any(seat.novice for seat in table.seats)
    settings = fmt.dotted(
        _("No turn clock while you play alone") if table.solo else fmt.pace(table.options.pace),
        _("First-timers get {time}", time=duration(table.timing.first_game_turn or 0))
        if longer and not table.solo
        else None,
        fmt.odds(table.odds),
    )
    watching = _("Watching? Tap a colour to pick the leg’s winner.")
    return fmt.lines(f"-# {settings}", f"-# {fmt.sentences(fmt.how_tickets_pay(), watching)}")


def _player(table: TableView, view: View, seat: int, names: Sequence[str]) -> str:
    assert table.race
    player, race = view.players[seat], table.race
    name = f"**{names[seat]}**" if seat in view.awaited else names[seat]
    just_paid = race.last_paid and view.moves_played - race.leg_began < len(names)
    # Translators: what the last leg paid, as in "🪙 9 (+6 in leg 2)".
    paid = (
        _("({coins} in leg {leg})", coins=signed(race.last_paid[seat]), leg=view.leg - 1)
        if just_paid
        else None
    )
    return fmt.dotted(
        f"`{seat + 1}` {fmt.marked(table, seat, name)}",
        fmt.sentences(f"🪙 {player.coins}", paid),
        *fmt.holdings(view, seat, names),
    )


def _coins(view: View, names: Sequence[str]) -> str:
    return "🪙 " + fmt.dotted(*(f"{names[seat]} **{view.coins[seat]}**" for seat in view.standings))


def _vote(table: TableView) -> str | None:
    if not (votes := hosting.votes(table)):
        return None
    return ngettext(
        "🛑 {count} vote to end this game. `/camel end` from {missing} more in this leg ends it.",
        "🛑 {count} votes to end this game. `/camel end` from {missing} more in this leg ends it.",
        votes,
        missing=hosting.votes_missing(table),
    )


def _recent(table: TableView) -> Sequence[LogLine]:
    """All since the player on turn last moved, and that move too if it was their stand-in's."""
    missed = table.seats[table.view().turn].misses > 0
    wanted = max(FEWEST_TURNS_SHOWN, len(table.seats) - (not missed))
    log = [line for line in table.log if not (isinstance(line, SeatLine) and line.after_move is None)]
    turns = [number for number, line in enumerate(log) if isinstance(line, TurnLine)]
    return log[turns[-wanted - 1] + 1 :] if len(turns) > wanted else log


def _last_run(view: View, recent: Sequence[LogLine]) -> Run | None:
    """The roll to draw, unless a tile has moved since and would make its arrows wrong."""
    for line in reversed(recent):
        if isinstance(line, TurnLine):
            if line.leg != view.leg or isinstance(line.turn, TilePlaced):
                break
            if isinstance(line.turn, Rolled):
                return line.turn.run
    return None


def _buttons(table: TableView, view: View) -> Rows:
    game = table.id
    always = [
        button(_("My hand"), Verb.HAND, game),
        *([button(_("Odds"), Verb.HINT, game)] if table.odds else []),
        # Translators: a button for the list of moves so far.
        button(pgettext("button", "Log"), Verb.LOG, game),
        button(_("Help"), Verb.HELP, game),
        button(_("More…"), Verb.MENU, game),
    ]
    if table.paused:
        return [[button(_("Resume"), Verb.RESUME, game, style=ButtonStyle.success)], always]
    if view.copying:
        return [
            [button(_("Choose my reward"), Verb.COPY_PANEL, game, view.leg, style=ButtonStyle.primary)],
            always,
        ]

    def for_this_turn(label: str, verb: Verb, *arguments: object, **looks: Any) -> Item:
        return button(label, verb, game, view.moves_played, *arguments, **looks)

    return [*turn_buttons(view, for_this_turn), always]


def telltale_id(table: TableView) -> str:
    """The id of a button that tells the current board from any earlier one."""
    game = table.game
    if not table.is_open:
        return ""
    if not game or table.paused:
        return custom_id(Verb.RESUME if game else Verb.JOIN, table.id)
    if game.copying:
        return custom_id(Verb.COPY_PANEL, table.id, game.leg)
    return custom_id(Verb.ROLL, table.id, game.moves_played)
