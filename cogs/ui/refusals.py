"""Every refusal in words: its cause, and the way out."""

from typing import Any

from bot.cups.limits import MOST_ENTRANTS
from bot.engine.limits import LATECOMERS_PER_TABLE, TABLES_PER_SERVER
from bot.engine.obstacles import Cause, Obstacle
from bot.engine.refusals import Reason, Refused
from bot.game.errors import IllegalMove
from bot.game.pieces import MAX_PLAYERS, MIN_PLAYERS
from bot.i18n import N_, _, duration, listed
from bot.permissions import NAMES
from bot.storage.errors import ErrorKind, StorageError
from bot.wording.rules import broken_rule
from cogs.transport.message import Message
from cogs.ui.buttons import NO_GAME, Verb, button
from cogs.ui.fmt import sentences

THREADS_NAMED = 5


_REASONS = {
    Reason.RESTARTING: N_("The bot is restarting. Nothing is lost: try again in a moment."),
    Reason.NO_GAME_HERE: N_("There is no game in this channel. `/camel new` opens one."),
    Reason.GAME_GONE: N_("That game is no longer available. `/camel new` opens another."),
    Reason.GAME_DAMAGED: N_("That game’s saved data is damaged, sorry. `/camel new` opens another."),
    Reason.GAME_OVER: N_("That game has ended. `/camel new` opens another."),
    Reason.NO_FINISHED_GAME: N_(
        "No game has finished in this channel yet. A record shows every card, so it waits for the end."
    ),
    Reason.SERVER_FULL: N_("This server is at its limit of {most_games} games: `/camel end` frees one."),
    Reason.LOBBY_HERE: N_("There is already a lobby in this channel: `/camel join` takes a seat."),
    Reason.RACE_HERE: N_(
        "A game is running in this channel. Start yours in a thread, or in another channel."
    ),
    Reason.PAUSED_RACE_HERE: N_(
        "A paused game is here. Its players can `/camel end` it. Time until anyone may replace it: {wait}."
    ),
    Reason.NOT_STARTED: N_("The race hasn’t started yet: the host starts it from the lobby."),
    Reason.ALREADY_STARTED: N_("The race has already started."),
    Reason.TOO_FEW: N_("A race needs {fewest_players} players."),
    Reason.TABLE_FULL: N_("This game is full at {most_players} players. You can watch, or start another."),
    Reason.NO_COMPUTER: N_("There is no computer in this lobby."),
    Reason.ALREADY_INVITED: N_("This lobby has had its invitation. Each gets one."),
    Reason.INVITED_LATELY: N_("This server gets one invitation an hour. Time until the next: {wait}."),
    Reason.NOBODY_TO_INVITE: N_(
        "There is nobody to invite just now. Only those who pressed **Notify me** are pinged, once a day."
    ),
    Reason.NOT_SEATED: N_("You aren’t playing in this game. `/camel join` asks for a seat."),
    Reason.ALREADY_SEATED: N_("You already have a seat in this game."),
    Reason.ALREADY_LEFT: N_("You have already left. `/camel join` takes your seat back."),
    Reason.REMOVED: N_("You were removed from this game. `/camel new` opens one of your own."),
    Reason.NO_SEAT_TO_TAKE: N_(
        "This race has started and has no computer’s seat to take. Join the next one!"
    ),
    Reason.NOBODY_TO_ASK: N_("Nobody is playing, so nobody can let you in. `/camel new` starts afresh."),
    Reason.TOO_MANY_WAITING: N_("{most_waiting} people are already waiting for the host’s answer."),
    Reason.REQUEST_CLOSED: N_("That request has already been answered, or withdrawn."),
    Reason.SEAT_TAKEN: N_("A person has taken that seat since. Pick another, or say no."),
    Reason.NOT_HOST: N_("Only the host can do that."),
    Reason.HOST_STARTS: N_(
        "Only the host can start the race. If they stay away, you can. Time until then: {wait}."
    ),
    Reason.NOT_HOST_OR_MODERATOR: N_("Only the host or a moderator can do that."),
    Reason.NO_HOST: N_(
        "This table runs by itself. Only a moderator with no seat can end it or remove a player."
    ),
    Reason.REMOVING_SELF: N_("To give up your own seat, use `/camel leave`."),
    Reason.REMOVING_COMPUTER: N_("A computer already plays that seat, and a race keeps all of its seats."),
    Reason.ALREADY_REMOVED: N_("That player is already out of this game."),
    Reason.STILL_PLAYING: N_(
        "After a rated race’s first leg, only a moderator with no seat can remove someone who is"
        " still playing. For someone absent, a turn clock brings in a stand-in: `/camel pace`."
    ),
    Reason.VOTE_NOT_PLAYING: N_(
        "Only those still playing can vote to end this game. `/camel join` takes your seat back."
    ),
    Reason.ALREADY_VOTED: N_("Your vote is in. Votes still needed to end this game: {missing}."),
    Reason.NO_REMATCH: N_("Only its players can call a rematch. `/camel new` opens a game of your own."),
    Reason.BLOCKED: N_("The game is paused."),
    Reason.PAUSED: N_("The game is paused. Any player can carry on with **Resume** or `/camel resume`."),
    Reason.ALREADY_PAUSED: N_("The game is already paused."),
    Reason.OUT_OF_TIME: N_("Time is up at this table, and stand-ins are finishing the race."),
    Reason.TURN_OVER: N_("That turn has already been played. The board shows where the game is now."),
    Reason.NOT_YOUR_TURN: N_("It isn’t your turn yet. The foot of the board says whose it is."),
    Reason.REWARDS_FIRST: N_("The leg has ended: partners are choosing their rewards first."),
    Reason.LEG_SETTLED: N_("That leg is already settled; its receipt shows what you got."),
    Reason.NO_REWARD: N_("You have no reward left to choose in this leg."),
    Reason.NOTHING_TO_COPY: N_(
        "There is nothing for you to copy: none of your partner’s tickets pays in this leg."
    ),
    Reason.ODDS_OFF: N_(
        "Odds and hints are off at this table. `/camel new odds:True` opens a game with them."
    ),
    Reason.ALREADY_SHARED: N_("Someone has already shared that in this channel."),
    Reason.TOO_LATE_TO_PICK: N_(
        "🔮 That leg is over. Pick the next leg’s winner on its board, at the foot of the channel."
    ),
    Reason.NO_CUP: N_("There is no cup in this channel. `/camel-cup new` announces one."),
    Reason.CUP_GONE: N_("That cup is no longer available. `/camel-cup new` announces another."),
    Reason.CUP_DAMAGED: N_("That cup’s saved data is damaged, sorry. `/camel-cup new` announces another."),
    Reason.CUP_OVER: N_("That cup is over. `/camel-cup new` announces another."),
    Reason.CUP_HERE: N_(
        "This channel already has a cup. `/camel-cup end` ends it, or announce yours in another channel."
    ),
    Reason.WEEKLY_CUP_HERE: N_(
        "This channel has a weekly cup. `/camel-cup end` stops it, or announce yours in another channel."
    ),
    Reason.CUP_FULL: N_("This cup is full at {most_people} people. You can join if somebody leaves."),
    Reason.ALREADY_IN_CUP: N_("You are already in this cup."),
    Reason.NOT_IN_CUP: N_("You aren’t in this cup. `/camel-cup join` enters you."),
    Reason.REMOVED_FROM_CUP: N_("You were removed from this cup, and can’t join it again."),
    Reason.LAST_ROUND: N_("The last round has begun, so it is too late to join. You can watch any table."),
    Reason.NOT_ORGANISER: N_(
        "Only the cup’s organiser, or someone with Manage Events or Manage Messages, can do that."
    ),
    Reason.CUP_STARTED: N_("The cup has already started. Each round begins by itself."),
    Reason.TOO_FEW_ENTRANTS: N_("A cup needs at least {fewest_people} people."),
    Reason.NO_ROOM_FOR_CUP: N_(
        "The cup’s tables would take this server past its limit of {most_games} games."
        " `/camel end` frees one."
    ),
    Reason.NOT_AN_ENTRANT: N_("That person isn’t in this cup. `/camel-cup standings` lists who is."),
}
_LIMITS = {
    "most_games": TABLES_PER_SERVER,
    "fewest_players": MIN_PLAYERS,
    "most_people": MOST_ENTRANTS,
    "fewest_people": MIN_PLAYERS,
    "most_players": MAX_PLAYERS,
    "most_waiting": LATECOMERS_PER_TABLE,
}
_NO_ROOM = (
    Reason.LOBBY_HERE,
    Reason.RACE_HERE,
    Reason.PAUSED_RACE_HERE,
    Reason.TABLE_FULL,
    Reason.NO_SEAT_TO_TAKE,
)

_CAUSES = {
    Cause.OUTAGE: N_("Discord is not answering. The bot keeps trying."),
    Cause.BUG: N_("Something went wrong in the bot. It keeps trying."),
    Cause.PERMISSIONS: N_("The bot needs {permissions} in this channel."),
    Cause.NOT_IN_SERVER: N_("The bot was removed from the server."),
    Cause.NOT_IN_THREAD: N_("The bot is not in this private thread. Mention it (@) there to let it in."),
    Cause.THREAD_LOCKED: N_(
        "This thread is archived or locked, and someone with Manage Threads has to reopen it."
    ),
    Cause.TIMED_OUT: N_("The bot is timed out on this server. It carries on when that ends."),
    Cause.REFUSED: N_(
        "Discord won’t let the bot post here. It needs View Channel and Send Messages,"
        " and must not be timed out."
    ),
    Cause.BOARD_DELETED: N_("Something here keeps deleting the board."),
    Cause.TOO_MANY_THREADS: N_("This server has as many active threads as Discord allows. Close a few."),
    Cause.FEW_ENTRANTS: _REASONS[Reason.TOO_FEW_ENTRANTS],
    Cause.NO_ROOM: _REASONS[Reason.NO_ROOM_FOR_CUP],
    Cause.THREAD_NAME: N_("Discord or this server’s AutoMod refuses the thread’s name."),
}
_FAULTS = {
    ErrorKind.FULL: N_("The bot’s disk is full."),
    ErrorKind.FAILING: N_("The bot’s disk is full or failing."),
    ErrorKind.LOCKED: N_("Another program has locked the bot’s database."),
    ErrorKind.UNWRITABLE: N_("The bot’s database can’t be written to."),
    ErrorKind.CLOSED: N_("The bot is restarting."),
}


def explain(error: Exception, *, thread_possible: bool) -> Message:
    match error:
        case Refused(reason=Reason() as reason, values=values):
            offer = button(_("New game in a thread"), Verb.NEW, NO_GAME, True, emoji="🧵")
            return Message(
                refusal(reason, **values), [[offer]] if thread_possible and reason in _NO_ROOM else []
            )
        case Refused():
            return Message(str(error))
        case IllegalMove():
            return Message(broken_rule(error))
        case StorageError():
            way_out = _("That wasn’t saved, and nothing changed. Try again, or tell the bot’s owner.")
            return Message(sentences(storage_fault(error), way_out))
    return Message(_("Something went wrong in the bot. Your game is safe: `/camel board` shows it."))


def obstacle(found: Obstacle) -> str:
    return _(_CAUSES[found.cause], **_LIMITS, permissions=listed([_(NAMES[name]) for name in found.missing]))


def storage_fault(error: StorageError) -> str:
    return _(_FAULTS.get(error.kind, N_("The bot’s database is damaged.")))


def saved_but_not_shown(found: Obstacle) -> str:
    return sentences(_("That is saved, but the game has to wait."), obstacle(found))


def refusal(reason: Reason, **values: Any) -> str:
    if threads := values.get("threads"):
        links = " ".join(f"<#{thread}>" for thread in threads[:THREADS_NAMED])
        return _(
            "Games from this channel are played in threads. Use the command there: {threads}", threads=links
        )
    if "wait" in values:
        values = values | {"wait": duration(values["wait"])}
    return sentences(
        _(_REASONS[reason], **_LIMITS, **values),
        obstacle(values["obstacle"]) if "obstacle" in values else None,
        _("A player can remove a computer to make room.") if values.get("computers") else None,
    )
