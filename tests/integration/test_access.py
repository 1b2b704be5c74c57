"""Places where the bot may not post, whatever its permissions say, and `/camel-admin check`."""

import pytest

from tests.integration.races import Race
from tests.mock.limits import TOKEN_LIFE
from tests.mock.model import APPLICATION, ATTACH_FILES, MANAGE_SERVER


def check(discord, channel):
    command = discord.person("Ada", channel, permissions=MANAGE_SERVER).command("/camel-admin check")
    return discord.until(lambda: command.answer).text


def test_the_check_posts_edits_and_deletes_a_board(discord, channel):
    report = check(discord, channel)
    steps = discord.requests(f"/channels/{channel.id}/messages")
    assert [(step.method, bool(step.files)) for step in steps] == [
        ("POST", True),
        ("PATCH", True),
        ("DELETE", False),
    ]
    assert "❌" not in report and not channel.messages and not channel.notifications


@pytest.mark.parametrize(("method", "step"), [("POST", "post"), ("PATCH", "edit"), ("DELETE", "delet")])
def test_the_check_names_the_step_that_failed(discord, channel, method, step):
    discord.fail(f"{method} /channels/{channel.id}/messages", 403, 50013)
    [failure] = [line for line in check(discord, channel).splitlines() if "❌" in line]
    assert step in failure.lower() and len(channel.messages) == (method == "DELETE")


def test_without_attach_files_the_board_is_text(discord, channel):
    discord.change(channel, denied=ATTACH_FILES)
    race = Race(discord, channel)
    race.people[0].command("board")
    assert race.board.turn == 0 and not race.board.files and not discord.answered(403)


def test_in_a_private_thread_it_says_how_to_let_the_bot_in_and_then_carries_on(discord, channel):
    thread = discord.add_thread(channel, private=True)
    assert "❌" in check(discord, thread)
    ada = discord.person("Ada", thread)
    assert "Mention it" in ada.command("new").answer.text and not thread.board
    ada.say(f"<@{APPLICATION}>")
    discord.until(lambda: thread.board, within=5)
    assert "Ada" in thread.board.text


def test_after_a_time_out_it_tries_again_by_itself(discord, channel):
    race = Race(discord, channel, pace="slow")
    discord.wait(TOKEN_LIFE)
    discord.time_out_bot(channel.server, 600)
    race.on_turn.command("roll")
    discord.wait(590)
    assert race.board.turn == 0
    discord.until(lambda: race.board.turn == 1 and race.is_called, within=900)
    assert len(discord.answered(403)) < 20


def test_with_no_bot_member_it_refuses_with_the_invite_link(discord):
    channel = discord.add_channel(has_bot=False)
    answer = discord.person("Ada", channel).command("new").answer
    assert f"oauth2/authorize?client_id={APPLICATION}" in f"{answer.text} {answer.components}"
    assert not channel.messages and not discord.answered(403)


def test_a_game_gets_a_thread_of_its_own(discord, channel):
    answer = discord.person("Ada", channel).command("new", thread=True).answer
    [thread] = channel.server.channels[1:]
    assert "Ada" in thread.board.text and f"<#{thread.id}>" in answer.text


def test_a_name_that_no_thread_may_have_gives_way_to_a_neutral_one(discord, channel):
    discord.person("Clyde", channel).command("new", thread=True)
    [thread] = channel.server.channels[1:]
    assert "Clyde" in thread.board.text


@pytest.mark.parametrize(("status", "code"), [(400, 160006), (429, 0)])
def test_if_no_thread_can_be_made_nothing_says_to_join_it(discord, channel, status, code):
    discord.fail("/threads", status, code, retry_after=240)
    command = discord.person("Ada", channel).command("new", thread=True)
    assert "thread:False" in discord.until(lambda: command.answer).text
    discord.wait(2)
    assert not channel.messages


def test_a_locked_thread_holds_its_game_until_it_is_unlocked(discord, channel):
    thread = discord.add_thread(channel)
    race = Race(discord, thread)
    discord.change(thread, archived=True, locked=True)
    discord.wait(400)
    assert race.board.turn == 0 and len(discord.answered(400, 403)) < 15
    discord.change(thread, archived=False, locked=False)
    discord.wait(5)
    race.roll()
    assert race.board.turn == 1


def test_someone_who_has_left_the_server_is_waited_for_only_once(discord, channel):
    race = Race(discord, channel)
    gone = race.on_turn
    channel.server.departed.add(gone.id)
    discord.until(lambda: race.board.turn == 1, within=200)
    calls = channel.notifications.count(gone.id)
    race.roll_until(lambda: race.receipts)
    assert channel.notifications.count(gone.id) == calls
