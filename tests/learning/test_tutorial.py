import pytest

from bot.game.events import LegSettled, Rolled
from bot.game.moves import TakeTicket
from bot.game.pieces import Camel
from bot.learning.tutorial import LEARNER, Lesson, opening


def every_scene(scene):
    yield scene
    if scene.lesson is not Lesson.RESULT:
        for choice in scene.options or [None]:
            yield from every_scene(scene.next(choice))


def test_every_path_teaches_the_same_lessons_and_is_decided_by_the_finish_bet():
    endings = set()
    for scene in every_scene(opening()):
        runs = [event.run for event in scene.events if isinstance(event, Rolled)]
        match scene.lesson:
            case Lesson.TICKET:
                assert scene.game.stacks[12] == (Camel.BLUE, Camel.RED)
            case Lesson.STACK:
                assert (runs[0].camel, runs[0].riders) == (Camel.BLUE, (Camel.RED,))
            case Lesson.CRAZY:
                assert (runs[0].camel, runs[0].riders[0]) == (Camel.WHITE, Camel.GREEN)
            case Lesson.PAYOUT:
                assert isinstance(scene.events[-1], LegSettled)
                assert scene.game.ranking[:2] == (Camel.RED, Camel.BLUE)
            case Lesson.RESULT:
                assert scene.game.ranking[0] is Camel.RED
                right = scene.game.cards[0].camel is Camel.RED
                assert scene.game.winners == ((LEARNER,) if right else (1,))
                endings.add(right)
    assert endings == {True, False}


def test_a_choice_that_the_lesson_does_not_offer_is_refused():
    with pytest.raises(ValueError, match="does not offer"):
        opening().next(TakeTicket(LEARNER, Camel.RED))
    with pytest.raises(ValueError, match="does not offer"):
        opening().next().next()
