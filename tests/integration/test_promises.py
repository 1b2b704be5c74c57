"""Crowds, late calls and late edits, with no follow-up: every test here fails on one."""

import re

from tests.integration.races import Race
from tests.integration.test_budget import open_at_once
from tests.mock.model import MANAGE_MESSAGES


def is_call(request):
    return request.limited and request.method == "POST" and "Your turn" in request.text and not request.files


def test_a_crowd_is_answered_while_the_race_goes_on(discord, channel):
    race = Race(discord, channel, pace="quick")
    crowd = [discord.person(f"Fan {number}", channel) for number in range(40)]
    for _ in range(2):
        picks = [fan.send_tap("ticket red") for fan in crowd]
        panel = race.on_turn.tap("tile_panel")
        assert all("picked" in pick.answer.text for pick in picks) and "tile" in panel.answer.controls
        race.roll()
        assert race.calls[-1].notified == {race.on_turn.id}
    assert not discord.answered(429) and not discord.requests("POST /webhooks/")


def test_a_cup_of_sixty_answers_every_join_and_seats_them(discord, channel):
    organiser = discord.person("Ada", channel, permissions=MANAGE_MESSAGES)
    organiser.command("/camel-cup new", rounds=1)
    [post] = channel.messages
    people = [discord.person(f"Entrant {number}", channel) for number in range(60)]
    joins = [person.send_tap("cup_join", post) for person in people]
    discord.until(lambda: "60 entrants" in post.text)
    assert all("You’re in" in join.answer.text for join in joins)
    organiser.tap("cup_start", post)
    discord.until(lambda: sum(bool(thread.board) for thread in channel.server.channels) == 10)
    discord.wait(2)
    assert all(thread.messages[-1].notified for thread in channel.server.channels[1:])
    assert not discord.answered(429) and not discord.requests("POST /webhooks/")


def test_a_private_answer_is_one_request_and_so_is_a_panels_next_page(discord, channel):
    race = Race(discord, channel)
    discord.api.requests.clear()
    mover = race.on_turn
    panel = mover.tap("bet_panel").answer
    assert mover.tap("bet_check winner:red", panel).answer is panel and "bet" in panel.controls
    assert len(discord.requests("POST|PATCH")) == 2


def test_no_call_is_posted_until_the_last_is_deleted_and_boards_do_not_wait_for_either(discord, channel):
    race = Race(discord, channel)
    [first] = race.calls
    with discord.fail("DELETE /channels/"):
        race.roll()
        race.roll()
        assert race.board.turn == 2 and race.calls == [first]
    discord.until(lambda: first.deleted, within=200)
    discord.wait(2)
    assert [call.notified for call in race.calls] == [{race.on_turn.id}] and len(channel.notifications) == 2


def test_a_late_call_gives_a_full_turn_and_one_that_is_not_needed_is_never_sent(discord, channel):
    race = Race(discord, channel)
    allowed, start = race.deadline - discord.now(), discord.now()
    discord.block_globally(15)
    open_at_once(discord, 3)
    discord.wait(0.5)
    race.on_turn.tap("ticket red")
    race.on_turn.tap("ticket blue")
    assert race.board.turn == 2 and len(channel.notifications) == 1
    discord.until(lambda: len(channel.notifications) == 2)
    discord.wait(1)
    assert discord.now() - start > 12 and len(discord.requests(is_call, start)) == 1
    assert abs(race.deadline - discord.now() - allowed) < 2
    assert abs(int(re.search(r"<t:(\d+)", race.calls[0].text)[1]) - race.deadline) <= 1
    assert [call.notified for call in race.calls] == [{race.on_turn.id}]


def test_a_post_whose_nonce_names_a_deleted_message_gets_another(discord, channel):
    race = Race(discord, channel)
    old = race.board
    with discord.lose_answers(lambda request: request.limited and request.files, times=1):
        race.people[0].send_command("board")
        discord.wait(0.05)
        discord.gateway.muted = True
        discord.wait(1)
        discord.delete(race.board)
        discord.gateway.muted = False
    discord.until(lambda: old.deleted)
    assert discord.answered(404) and not race.board.deleted


def land_late(discord, message, earlier):
    discord.call(discord.store.edit, message, earlier)


def as_it_is(message):
    return {"content": message.text, "components": message.components}


def test_a_tap_puts_right_a_board_that_a_late_edit_has_set_back(discord, channel):
    race = Race(discord, channel, pace="slow")
    board, earlier = race.board, as_it_is(race.board)
    race.roll()
    discord.wait(3)
    land_late(discord, board, earlier)
    race.people[0].tap("hand")
    assert race.board is board and board.turn == 1


def test_a_tap_puts_back_a_receipt_that_a_late_edit_has_overwritten(discord, channel):
    race = Race(discord, channel, pace="slow")
    old, earlier = race.board, as_it_is(race.board)
    race.roll_until(lambda: len(race.receipts) == 2)
    receipt, board = old.text, race.board
    land_late(discord, old, earlier)
    race.people[0].tap("roll", old)
    assert old.text == receipt and not old.controls and not board.deleted


def test_a_mention_that_does_not_ping_has_the_name_beside_it(discord, channel):
    race = Race(discord, channel)
    for person in race.people:
        person.command("/camel-me settings", pings=False)
    race.roll()
    named = f"{race.on_turn.name} (<@{race.on_turn.id}>)"
    assert named in race.board.text and named in channel.messages[-1].text != race.board.text
