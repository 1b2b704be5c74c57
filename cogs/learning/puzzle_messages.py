"""What the daily puzzle says."""

from collections.abc import Sequence
from datetime import UTC, datetime, time, timedelta
from functools import partial

from discord import ButtonStyle

from bot.game.codes import encode
from bot.i18n import N_, _, long_date, ngettext, number
from bot.learning.accuracy import compare
from bot.learning.daily import Attempt
from bot.learning.puzzle import Puzzle
from bot.wording.advice import action
from cogs.learning.position import Writer, all_that_is_known, pictured, verdict, worth_note
from cogs.transport.message import Message, Rows
from cogs.ui import fmt
from cogs.ui.buttons import NO_GAME, Verb, button, todays_puzzle
from cogs.ui.controls import Controls, chosen
from cogs.ui.names import escape
from cogs.ui.picture import board_picture

CONFIRMED = "sure"


def question(puzzle: Puzzle, names: Sequence[str], pressed: str | None, *, practice: bool) -> Message:
    """The puzzle. Once an action is pressed, it asks whether that is the answer."""
    view, seat = puzzle.view, puzzle.best.seat
    controls, choice = Controls(Verb.PUZZLE, NO_GAME, puzzle.day), chosen(view, seat, pressed)

    def ask(shown: Sequence[str]) -> str:
        return fmt.lines(
            # Translators: {action} is a label such as "Take a Red ticket".
            _("**Is “{action}” your answer?** You have one try.", action=action(choice, shown))
            if choice
            else _("**It’s your turn. What is the best move?** You have one try."),
            _practice_note() if practice else None,
        )

    if not choice:
        return _message(puzzle, names, controls.turn(view, seat, names, pressed), ask)
    confirm = Controls(Verb.PUZZLE, NO_GAME, puzzle.day, CONFIRMED).button(
        _("Confirm"), encode(choice), style=ButtonStyle.success
    )
    # Back is where Roll was, so that no number of taps on one spot gives an answer.
    return _message(puzzle, names, [[controls.button(_("Back"), "back"), confirm]], ask)


def solution(puzzle: Puzzle, names: Sequence[str], attempt: Attempt, *, on_server: bool) -> Message:
    best, own = compare(puzzle.view, puzzle.best, attempt.choice).others

    def text(shown: Sequence[str]) -> str:
        cost = number(max(0, best.worth - own.worth), 1)
        return fmt.lines(
            _("✅ **That’s the best move!**")
            if attempt.solved
            else _("❌ **That would cost about {coins} coins.**", coins=cost),
            None if attempt.solved else verdict(N_("Your choice: **{action}** ({worth})"), own, shown),
            verdict(N_("Best: **{action}** ({worth})"), best, shown),
            worth_note(),
            "",
            _on_server(puzzle, attempt, shown),
            _practice_note() if attempt.practice else _standing(puzzle, attempt),
        )

    share = button(
        _("Shared") if attempt.shared else _("Share"),
        Verb.SHARE_PUZZLE,
        NO_GAME,
        puzzle.day,
        style=ButtonStyle.primary,
        disabled=attempt.shared,
    )
    # Translators: a button for one more puzzle.
    another = button(_("Another"), Verb.PUZZLE, NO_GAME, attempt.another, emoji="🧩")
    row = [share, another] if on_server and not attempt.practice else [another]
    return _message(puzzle, names, [row], text)


def shared(puzzle: Puzzle, name: str, attempt: Attempt) -> Message:
    """A result for the channel, which gives away neither the position nor a move."""
    if attempt.solved:
        result = _("✅ **{name}** found the best move.", name=escape(name))
    else:
        result = _("❌ **{name}** missed the best move. Can you find it?", name=escape(name))
    return Message(fmt.lines(_title(puzzle), fmt.sentences(result, _streak(attempt))), [[todays_puzzle()]])


def _message(puzzle: Puzzle, names: Sequence[str], rows: Rows, below: Writer) -> Message:
    view = puzzle.view
    return pictured(
        view,
        names,
        board_picture(view, names, None),
        rows,
        above=lambda shown: _title(puzzle),
        details=partial(all_that_is_known, view, puzzle.best.seat),
        below=below,
    )


def _title(puzzle: Puzzle) -> str:
    return "### " + _("🧩 Puzzle for {date}", date=long_date(puzzle.day))


def _practice_note() -> str:
    return "-# " + _("This is a past day’s puzzle, so it counts for no streak.")


def _standing(puzzle: Puzzle, attempt: Attempt) -> str:
    tomorrow = datetime.combine(puzzle.day + timedelta(1), time(), UTC)
    return fmt.lines(
        fmt.sentences(
            _streak(attempt) or _("Solve the next day’s to start a streak."),
            _("Your longest: {days}.", days=attempt.longest_streak)
            if attempt.longest_streak > attempt.streak
            else None,
        ),
        # Translators: {when} is a time such as "in 5 hours".
        "-# " + _("Next puzzle: {when}.", when=fmt.timestamp(tomorrow.timestamp())),
    )


def _streak(attempt: Attempt) -> str | None:
    if not attempt.streak:
        return None
    return ngettext("🔥 Streak: {count} day.", "🔥 Streak: {count} days.", attempt.streak)


def _on_server(puzzle: Puzzle, attempt: Attempt, names: Sequence[str]) -> str | None:
    if not (answers := attempt.on_server):
        return None
    misses = [choice for choice, count in answers.most_common() if choice != puzzle.best and count > 1]
    return fmt.sentences(
        ngettext(
            "👥 Right on this server: {right} of {count} answer.",
            "👥 Right on this server: {right} of {count} answers.",
            answers.total(),
            right=answers[puzzle.best],
        ),
        # Translators: {action} is a label such as "Take a Red ticket".
        _("The commonest miss was “{action}”.", action=action(misses[0], names)) if misses else None,
    )
