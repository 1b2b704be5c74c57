"""The tutorial. Its buttons hold the lesson and the choices so far, so nothing about it is stored."""

from collections.abc import Sequence
from functools import partial

from discord import ButtonStyle

from bot.game.codes import decode, encode
from bot.game.events import LegSettled, RaceFinished, Rolled
from bot.i18n import _
from bot.learning.tutorial import LEARNER, PLAYERS, Lesson, Scene, opening
from cogs.learning import lessons
from cogs.learning.position import among_computers, holdings, pictured, reply_when_ready
from cogs.table import story
from cogs.table.receipt import payout_line
from cogs.transport.message import Message, Rows
from cogs.ui import fmt
from cogs.ui.buttons import NO_GAME, Verb, button, todays_puzzle
from cogs.ui.context import Context
from cogs.ui.controls import Controls, roll_button, turn_buttons
from cogs.ui.picture import board_picture, finish_picture, roll_animation


async def show(ctx: Context, done: int = 0, codes: str = "", *pressed: str) -> None:
    """The lesson after the `done` ones. `codes` has the earlier choices, and `pressed` the latest."""
    names = among_computers(ctx.person.name, LEARNER, PLAYERS)
    answers = [*filter(None, codes.split(",")), *pressed[-1:]]
    on_server = bool(ctx.interaction.guild_id)
    animated = not on_server or (await ctx.engine.servers.defaults(ctx.server)).animation
    await reply_when_ready(
        ctx, partial(_lesson, done, answers, names, on_server=on_server, animated=animated)
    )


def _lesson(
    done: int, answers: Sequence[str], names: Sequence[str], *, on_server: bool, animated: bool
) -> Message:
    scene, made = opening(), list[str]()
    while scene.lesson <= done:
        choice = decode(answers[len(made)], scene.game, LEARNER) if scene.options else None
        made += [encode(choice)] if choice else []
        scene = scene.next(choice)
    settled = next((event for event in scene.events if isinstance(event, LegSettled)), None)
    view = settled.board if settled and not scene.game.over else scene.view
    run = next((event.run for event in scene.events if isinstance(event, Rolled)), None)
    title = "### " + _("Tutorial, step {step} of {steps}", step=scene.lesson.value, steps=len(Lesson))
    feedback = lessons.feedback(*scene.answered) if scene.answered else None

    def details(shown: Sequence[str]) -> str:
        if scene.lesson is Lesson.PAYOUT and settled:
            return fmt.lines(*(payout_line(settled, seat, shown) for seat in range(PLAYERS)))
        return "" if view.over else holdings(view, LEARNER, shown)

    if view.over:
        picture = finish_picture(view, names)
    elif animated and run and run in view.runs[-1:]:
        picture = roll_animation(view, names)
    else:
        picture = board_picture(view, names, run)
    return pictured(
        view,
        names,
        picture,
        _buttons(scene, Controls(Verb.TUTORIAL, NO_GAME, scene.lesson.value, ",".join(made)), on_server),
        above=lambda shown: fmt.lines(title, feedback, *_moves(scene, shown)),
        details=details,
        below=lambda shown: lessons.teaching(scene, on_server=on_server),
    )


def _moves(scene: Scene, names: Sequence[str]) -> list[str]:
    """What has happened since the last lesson, less the learner's choice, which has its own feedback."""
    turns = [event for event in scene.events if not isinstance(event, LegSettled | RaceFinished)]
    return [f"-# {story.turn_told(turn, names)}" for turn in turns[bool(scene.answered) :]]


def _buttons(scene: Scene, controls: Controls, on_server: bool) -> Rows:
    match scene.lesson:
        case Lesson.ROLL | Lesson.LANDING | Lesson.LAST_ROLL:
            return [[roll_button(controls.button)]]
        case Lesson.TICKET:
            return turn_buttons(scene.view, controls.button)[:1]
        case Lesson.TILE | Lesson.BET:
            return controls.picker(scene.options, ())
        case Lesson.RESULT:
            race = button(_("Start a real race"), Verb.NEW, NO_GAME, style=ButtonStyle.success, emoji="🐪")
            again = button(_("Tutorial again"), Verb.TUTORIAL, NO_GAME)
            return [[race] if on_server else [], [todays_puzzle(), again]]
    return [[controls.button(_("Next"), "next", style=ButtonStyle.primary)]]
