"""Running a table: its pace, breaks, and ending it early."""

from dataclasses import replace

from bot.engine.errors import Refused
from bot.engine.limits import Pace, in_words
from bot.engine.table import Ending, Pause, Phase, Presence, Seat, Stake, Table


def set_pace(table: Table, user: int, pace: Pace) -> Table:
    table.require_host(user, "change the pace")
    return replace(table, options=replace(table.options, pace=pace))


def pause(table: Table, user: int) -> Table:
    table.require_race()
    table.require_host(user, "pause the game")
    if table.paused:
        raise Refused("The game is already paused.")
    return replace(table, paused=Pause.BREAK)


def resume(table: Table, user: int) -> Table:
    table.require_race()
    seat = table.require_seat(user)
    table.require_access()
    # With no turn clock nobody is ever marked away, and only a host can get past an absent player.
    if table.paused is Pause.IDLE and table.timing.turn is None and seat not in table.view().awaited:
        table = replace(table, host=user)
    return replace(table, paused=None)


def end(table: Table, user: int, *, moderator: bool) -> Table:
    """End the game, or add a vote to end it where one person could otherwise dodge a loss."""
    table.require_open()
    if moderator and table.seat_of(user) is None:
        return close(table, Ending.ASKED)
    if not takes_a_vote(table):
        left_behind = table.host is None and table.seat_of(user) is not None
        table.require_host(user, "end this game (a moderator can too)", moderator=moderator or left_behind)
        return close(table, Ending.ASKED)
    if not table.seats[table.require_seat(user)].attended:
        raise Refused(
            "Only those still playing can vote to end this game. `/camel join` takes your seat back."
        )
    if vote_is_hopeless(table):
        raise Refused("Too few players are left to end this rated game. Finish it, or ask a moderator.")
    if user in table.end_votes and votes_missing(table):
        raise Refused(f"Your vote is in; ending this rated game takes {votes_missing(table)} more.")
    table = replace(table, end_votes=tuple({*table.end_votes, user}))
    return table if votes_missing(table) else close(table, Ending.ASKED)


def takes_a_vote(table: Table) -> bool:
    return table.rated and table.game is not None and table.game.leg > 1


def votes(table: Table) -> int:
    return sum(seat.attended and seat.user in table.end_votes for seat in table.seats)


def votes_missing(table: Table) -> int:
    return max(0, len(_voters(table)) // 2 + 1 - votes(table))


def vote_is_hopeless(table: Table) -> bool:
    return takes_a_vote(table) and _no_majority_left(_voters(table))


def too_many_kicked(table: Table) -> bool:
    """Of the rivals alone, as someone with nothing at stake may never finish the game."""
    rivals = [seat for seat in _voters(table) if seat.stake is Stake.IN]
    return takes_a_vote(table) and bool(rivals) and _no_majority_left(rivals)


def _no_majority_left(voters: list[Seat]) -> bool:
    return 2 * sum(seat.attended for seat in voters) <= len(voters)


def _voters(table: Table) -> list[Seat]:
    """Rivals kicked while playing still count, so that a host can't kick their way to a majority."""
    here = (seat for seat in table.seats if seat.user is not None and seat.presence is Presence.HERE)
    return [seat for seat in here if seat.attended or seat.stake is Stake.IN]


def make_way(table: Table, now: float) -> Table:
    """Close a long-paused game for a new one, so that no channel stays locked."""
    if not table.is_open:
        return table
    if table.phase is Phase.LOBBY:
        raise Refused("There is already a lobby in this channel: `/camel join` takes a seat.")
    if table.halted_since is None:
        raise Refused("A game is running in this channel. Start yours in another channel, or in a thread.")
    if (wait := table.halted_since + table.timing.replace_paused - now) > 0:
        raise Refused(
            f"A paused game is here: its host can `/camel end` it, or anyone replace it in {in_words(wait)}."
        )
    return close(table, Ending.REPLACED)


def close(table: Table, ending: Ending) -> Table:
    table.require_open()
    return replace(table, phase=Phase.ENDED, ending=ending)
