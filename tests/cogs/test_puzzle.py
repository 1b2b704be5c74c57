"""The puzzle in Discord. Its position is fixed here, so that each test knows the answer."""

from datetime import timedelta

import pytest

from bot.game.codes import encode
from bot.game.moves import Bet
from bot.game.pieces import Camel, Pile
from bot.game.state import seen_by
from bot.i18n import long_date
from bot.learning.puzzle import Puzzle, puzzle_for
from bot.storage.servers import KEPT_AFTER_REMOVAL
from tests.cogs.playing import ON_THE_LINE
from tests.players.games import record_of

DAY = timedelta(1).total_seconds()


def red_wins(day):
    record = record_of(ON_THE_LINE, "bet winner purple")
    return Puzzle(day, record, seen_by(record.replay(), 1), Bet(1, Pile.WINNER, Camel.RED))


@pytest.fixture
def known(monkeypatch):
    monkeypatch.setattr("bot.learning.daily.puzzle_for", red_wins)


async def puzzle(person):
    return await person.command("/camel-learn puzzle")


async def answer(person, label, question):
    return await person.tap("Confirm", await person.tap(label, question))


async def solve(person, question=None):
    return await answer(person, "Red wins", await person.tap("Finish bet", question or await puzzle(person)))


def title(day):
    return f"Puzzle for {long_date(day)}"


async def test_everyone_gets_the_commands_puzzle_and_it_outlasts_an_upgrade(world, monkeypatch):
    ada, bo = world.person("Ada"), world.person("Bo").at(None)
    first = await puzzle(ada)
    assert await world.services.db.value("SELECT best FROM puzzles") == encode(
        puzzle_for(world.env.now().date()).best
    )
    monkeypatch.setattr("bot.learning.daily.puzzle_for", red_wins)
    await world.restart()
    second = await puzzle(bo)
    assert (second.text.replace("Bo", "Ada"), second.controls) == (first.text, first.controls)
    assert first.files["board.png"] and len(first.controls) == 8


async def test_one_answer_counts_and_then_the_reasons_and_the_servers_results_show(world, known):
    ada, bo, cy, di = (world.person(name) for name in ("Ada", "Bo", "Cy", "Di"))
    question = await puzzle(ada)
    assert "1 played while Red led" in question.text
    assert "Purple" not in question.text, "a rival's face-down card"
    back = await ada.tap("Back", await ada.tap("Tile", question))
    assert back.labels == question.labels
    wrong = await answer(ada, "Roll", back)
    assert wrong.id == question.id and "❌" in wrong.text and "0 of 1 answer." in wrong.text
    assert "Your choice: **Roll**" in wrong.text and "Best: **Bet on Red as the winner**" in wrong.text
    assert (await ada.tap("Red", question)).text == wrong.text == (await puzzle(ada)).text
    await answer(bo, "Roll", await puzzle(bo))
    tile = await di.pick("Space 5", await di.tap("Tile", await puzzle(di)), "Cheer")
    tile = await di.tap("Confirm", tile)
    assert "Your choice: **Put a cheering tile on 5**" in tile.text
    right = await solve(cy)
    assert "✅" in right.text and "1 of 4 answers. The commonest miss was “Roll”." in right.text
    assert world.messages() == []


async def test_a_dm_has_the_same_one_answer_and_nothing_of_a_server(world, known):
    ada = world.person("Ada")
    solved = await solve(ada.at(None))
    assert "Streak: 1 day." in solved.text and "server" not in solved.text
    assert (solved.labels, (await puzzle(ada)).labels) == (["Another"], ["Share", "Another"])


async def test_a_streak_is_days_solved_in_a_row(world, known):
    ada = world.person("Ada")
    await solve(ada)
    await world.wait(DAY)
    assert "Streak: 2 days." in (await solve(ada)).text
    await world.wait(DAY)
    missed = await answer(ada, "Roll", await puzzle(ada))
    assert "start a streak. Your longest: 2." in missed.text
    await world.wait(DAY)
    assert "Streak: 1 day. Your longest: 2." in (await solve(ada)).text
    await world.wait(2 * DAY)
    assert "Streak: 1 day." in (await solve(ada)).text


async def test_a_day_on_which_the_bot_was_down_throughout_ends_no_streak(world, known):
    ada = world.person("Ada")
    await solve(ada)
    await world.restart(down_for=3 * DAY)
    assert "Streak: 2 days." in (await solve(ada)).text
    async with world.disconnected():
        await world.wait(2 * DAY)
    assert "Streak: 3 days." in (await solve(ada)).text
    await world.restart(down_for=DAY)
    await world.restart(down_for=DAY)
    assert "Streak: 1 day. Your longest: 3." in (await solve(ada)).text, "it was up for a moment"


async def test_a_puzzle_left_open_counts_on_the_next_day_but_no_later(world, known):
    ada, bo = world.person("Ada"), world.person("Bo")
    adas, bos = await puzzle(ada), await puzzle(bo)
    await world.wait(DAY)
    assert "Streak: 1 day." in (await solve(ada, adas)).text
    await world.wait(DAY)
    late = await solve(bo, bos)
    assert "✅" in late.text and "counts for no streak" in late.text and "1 of 1 answer." in late.text
    assert title(world.env.now().date()) in (await bo.tap("Another", late)).text


async def test_nothing_is_an_answer_until_it_is_confirmed(world, known):
    ada = world.person("Ada")
    message = await ada.tap("Tile", await puzzle(ada))
    for label in ("Back", "Roll · +1", "Back", "Roll · +1"):  # Each is where the one before it was.
        message = await ada.tap(label, message)
    assert "Is “Roll” your answer?" in message.text and message.labels == ["Back", "Confirm"]
    assert "Streak: 1 day." in (await solve(ada)).text
    assert "✅" in (await ada.tap("Confirm", message)).text, "the first answer stands"


async def test_another_gives_past_days_once_each_and_they_count_for_nothing(world, known):
    ada, bo, first = world.person("Ada"), world.person("Bo"), world.env.now().date()
    await solve(bo)
    await world.wait(DAY)
    await solve(ada)
    await world.wait(DAY)
    message = await solve(ada)
    for back in range(2):
        question = await ada.tap("Another", message)
        assert title(first - timedelta(back)) in question.text and "counts for no streak" in question.text
        message = await solve(ada, question)
        assert "✅" in message.text and "Streak" not in message.text and message.labels == ["Another"]
        assert ("1 of 1 answer." in message.text) == (back == 0), "only Bo’s answer on the day"
    missed = await answer(ada, "Roll", await ada.tap("Another", message))
    assert "❌" in missed.text

    await world.restart(down_for=DAY)
    message = await solve(ada)
    assert "Streak: 3 days." in message.text and "longest" not in message.text
    assert title(first - timedelta(3)) in (await ada.tap("Another", message)).text


async def test_a_result_is_shared_once_with_no_spoiler_and_a_way_in(world, known):
    ada, bo = world.person("<@1> **Ada**"), world.person("Bo")
    solved = await solve(ada)
    answers = await world.together(ada.tapping("Share", solved), ada.tapping("Share", solved))
    [post] = world.messages()
    assert all(each.labels == ["Another"] for each in answers)
    assert "found the best move" in post.text and "Streak: 1 day" in post.text
    assert not post.files and not post.mentions and "Red" not in post.text and "bet" not in post.text.lower()
    assert "You have one try" in (await bo.tap("Today’s puzzle", post)).text
    assert [message.text for message in world.messages()] == [post.text]


async def test_a_share_that_fails_says_why_and_can_be_tried_again(world, known):
    ada = world.person("Ada")
    solved = await solve(ada)
    await world.deny("send_messages")
    refusal = await ada.tap("Share", solved)
    assert "could not be posted" in refusal.text and "Send Messages" in refusal.text
    await world.deny()
    await ada.tap("Share", solved)
    assert len(world.messages()) == 1


async def test_someone_who_may_not_post_cannot_share_through_the_bot(world, known):
    ada = world.person("Ada")
    solved = await solve(ada)
    world.denying("send_messages", whom=ada)
    assert "Only those who may write in this channel" in (await ada.tap("Share", solved)).text
    assert world.messages() == []


async def test_answers_go_with_their_person_or_their_server(world, known):
    ada, bo, cy = (world.person(name) for name in ("Ada", "Bo", "Cy"))
    for person in (ada, bo, cy.at(None)):
        await solve(person)
    await ada.tap("Forget me", await ada.command("forget"))

    async def answered():
        return {user for (user,) in await world.services.db.rows("SELECT user FROM puzzle_answers")}

    assert await answered() == {bo.id, cy.id}
    await world.happens("remove_guild", world.server.id)
    await world.wait(KEPT_AFTER_REMOVAL.total_seconds() + 2 * DAY)
    assert await answered() == {cy.id}
