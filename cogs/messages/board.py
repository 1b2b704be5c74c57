"""The live board: the one public message with a game's buttons."""

from collections.abc import Iterator, Sequence
from functools import partial

from discord import ButtonStyle

from bot.engine import hosting
from bot.engine.clock import Clock
from bot.engine.limits import PAUSED_LIFE, in_words
from bot.engine.table import Entry, Pause, Phase, Table
from bot.game.events import Rolled, TilePlaced
from bot.game.pieces import RACERS
from bot.game.state import View
from bot.game.track import Run, line_crossed
from cogs.buttons import Item, Rows, Verb, button
from cogs.messages import lobby, result, story, words
from cogs.messages.picture import board_picture, text_track
from cogs.names import fitted
from cogs.post import Post

RECENT_MOVES = 3
OPENING = "🐪 They’re off! Do one thing a turn: take a ticket, roll, place your tile or make a finish bet."
TICKETS_PAY = "Tap a colour for its ticket. It pays its number if 1st when the leg ends, 1 if 2nd, else −1. "


def board(table: Table, clock: Clock, *, pictures: bool) -> Post:
    match table.phase:
        case Phase.LOBBY:
            return lobby.lobby(table)
        case Phase.FINISHED:
            return result.result(table, pictures=pictures)
        case Phase.ENDED:
            return result.ended(table)
    view, recent = table.view(), _recent(table)
    pings = [user for seat in table.awaited if (user := table.seats[seat].user)]
    ends = f"<t:{round(clock.to_unix(table.deadline))}:R>" if table.deadline is not None else None
    return Post(
        fitted(partial(_text, table, view, recent, _call(table, view, pings, ends), pictures), table.names),
        _buttons(table, view),
        board_picture(view, table.names, _last_run(view, recent)) if pictures else None,
        pings,
    )


def _text(
    table: Table, view: View, recent: Sequence[Entry], call: str | None, pictures: bool, names: Sequence[str]
) -> str:
    *earlier, latest = list(_log(view, recent, names)) or [OPENING]
    return words.lines(
        call or f"**{words.marked(table, view.turn, names[view.turn])}** is thinking…",
        *(f"-# {line}" for line in earlier),
        latest,
        "",
        *(_player(table, view, seat, names) for seat in range(len(names))),
        None if pictures else f"\n{text_track(view)}",
        _vote(table),
        f"-# {'' if table.paused or view.copying else TICKETS_PAY}Odds are {'on' if table.odds else 'off'}.",
    )


def _log(view: View, recent: Sequence[Entry], names: Sequence[str]) -> Iterator[str]:
    """The moves, with the end of a leg where it fell, as that is when coins change."""
    legs = [*(entry.leg for entry in recent), view.leg]
    for entry, next_leg in zip(recent, legs[1:], strict=True):
        yield story.tell(entry.turn, names, stand_in=entry.stand_in)
        if next_leg > entry.leg:
            yield f"🏁 Leg {entry.leg} is paid out: see its receipt above. Leg {next_leg} begins."


def _call(table: Table, view: View, pings: Sequence[int], ends: str | None) -> str | None:
    """The first line, which is all that a phone's notification shows."""
    if table.paused:
        why = {
            Pause.BREAK: "for a break",
            Pause.IDLE: f"after {in_words(table.timing.idle_game)} without a move",
            Pause.DESERTED: "while everyone is away",
        }[table.paused]
        return f"⏸️ **Paused** {why}. Any player can resume within {in_words(PAUSED_LIFE)}."
    mentions = " ".join(f"<@{user}>" for user in pings)
    if view.copying:
        what = "The race" if line_crossed(view.stacks) else f"Leg {view.leg}"
        call = f"**{what} is over: choose a reward** from your partner. The best is taken {ends}."
        return f"{mentions} {call}".lstrip()
    if not pings:
        return None
    if table.reminded:
        return f"⏰ {mentions} **Still your turn!** A stand-in moves for you {ends}."
    return f"{mentions} **Your turn!**" + (f" Time is up {ends}." if ends else "")


def _player(table: Table, view: View, seat: int, names: Sequence[str]) -> str:
    player = view.players[seat]
    cards = sum(card.seat == seat for card in view.cards)
    name = f"**{names[seat]}**" if seat in view.awaited else names[seat]
    parts = [
        f"`{seat + 1}` {words.marked(table, seat, name)}",
        f"🪙 {player.coins}",
        player.tickets and f"🎟️ {', '.join(words.tickets(player))}",
        player.pyramid_tickets and f"🎲 +{player.pyramid_tickets}",
        player.partner is not None and f"🤝 {names[player.partner]}",
        cards and f"🃏 {cards}",
    ]
    return " · ".join(str(part) for part in parts if part)


def _vote(table: Table) -> str | None:
    if not hosting.votes(table) or hosting.vote_is_hopeless(table):
        return None
    votes, missing = words.count(hosting.votes(table), "vote"), max(1, hosting.votes_missing(table))
    return f"🛑 {votes} to end this game; `/camel end` from {missing} more ends it."


def _recent(table: Table) -> Sequence[Entry]:
    """The last few turns; where moves can pass unseen, all since the player on turn last moved."""
    if all(seat.attended and not seat.misses for seat in table.seats):
        return table.log[-RECENT_MOVES:]
    missed = table.seats[table.view().turn].misses
    return table.log[-max(RECENT_MOVES, len(table.seats) - (not missed)) :]


def _last_run(view: View, recent: Sequence[Entry]) -> Run | None:
    """The roll to draw, unless a tile has moved since and would make its arrows lie."""
    for entry in reversed(recent):
        if entry.leg != view.leg or isinstance(entry.turn, TilePlaced):
            break
        if isinstance(entry.turn, Rolled):
            return entry.turn.run
    return None


def _buttons(table: Table, view: View) -> Rows:
    game = table.id
    always = [
        button("My hand", Verb.HAND, game),
        *([button("Odds", Verb.HINT, game)] if table.odds else []),
        button("Help", Verb.HELP, game),
        button("More…", Verb.MENU, game),
    ]
    if table.paused:
        return [[button("Resume", Verb.RESUME, game, style=ButtonStyle.success)], always]
    if view.copying:
        return [
            [button("Choose my reward", Verb.COPY_PANEL, game, view.leg, style=ButtonStyle.primary)],
            always,
        ]
    turn = view.moves_played
    tickets: list[Item] = []
    for camel in RACERS:
        ticket = view.top_ticket(camel)
        label = f"{camel.title()} · {ticket.value if ticket else 'gone'}"
        tickets.append(
            button(label, Verb.TICKET, game, turn, camel, emoji=words.SQUARES[camel], disabled=not ticket)
        )
    actions = [
        button("Roll · +1", Verb.ROLL, game, turn, style=ButtonStyle.primary, emoji="🎲"),
        button("Tile", Verb.TILE_PANEL, game, turn, emoji="📣"),
        button("Finish bet", Verb.BET_PANEL, game, turn, emoji="🃏"),
        *([button("Partner", Verb.PARTNER_PANEL, game, turn, emoji="🤝")] if view.has_partnerships else []),
    ]
    return [tickets, actions, always]
