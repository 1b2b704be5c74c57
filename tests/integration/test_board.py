"""The board stays put, and the next person is called once."""

from tests.integration.races import Race, lobby
from tests.mock.limits import TOKEN_LIFE


def limited(discord, since):
    """Less the calls, and their deletions."""
    spent = discord.requests(lambda request: request.limited, since)
    return [str(request) for request in spent if request.files or request.method not in ("POST", "DELETE")]


def boards(channel):
    return [message for message in channel.messages if message.is_board]


def test_a_move_edits_the_board_in_two_round_trips_and_spends_the_budget_only_on_the_call(discord, channel):
    race = Race(discord, channel)
    board = race.board
    for turn, button in enumerate(["roll", "ticket red", "roll"], 1):
        tap = race.on_turn.tap(button)
        [shown] = [version for version in channel.history if version.turn == turn]
        assert round(shown.at - tap.sent, 2) == 2 * discord.network.latency
        assert boards(channel) == [board] and shown.alt
        assert [r.method for r in discord.requests(lambda r: r.limited, tap.sent)] == ["DELETE", "POST"]


def test_computers_move_through_the_last_tap(discord, channel):
    race = Race(discord, channel, people=1, computers=3)
    board, before = race.board, race.board.turn
    tap = race.on_turn.tap("ticket")
    race.await_person()
    assert race.board.turn == before + 4
    assert (race.board is board and not limited(discord, tap.sent)) or race.receipts


def test_once_the_token_has_expired_the_board_is_edited_through_the_channel(discord, channel):
    race = Race(discord, channel, pace="slow")
    board = race.board
    discord.wait(TOKEN_LIFE)
    roll = race.on_turn.command("roll")
    assert boards(channel) == [board] and board.turn == 1 and not discord.answered(401, 404)
    assert sorted(r.method for r in discord.requests("/channels/", roll.sent)) == ["DELETE", "PATCH", "POST"]
    assert [call.notified for call in race.calls] == [{race.on_turn.id}]


def test_nothing_private_passes_through_the_board(discord, channel):
    race = Race(discord, channel, odds=True)
    board, mover = race.board, race.on_turn
    versions = len(channel.history)
    for person in race.people:
        for button in ("hand", "hint", "help", "menu", "tile_panel", "bet_panel"):
            assert person.tap(button).answer.private
    assert len(channel.history) == versions

    check = mover.tap("bet_check winner:purple", mover.tap("bet_panel").answer)
    bet = mover.tap("bet", check.answer)
    assert boards(channel) == [board] and board.turn == 1 and not limited(discord, bet.sent)
    assert not any("Purple" in version.text for version in channel.history[versions:])
    assert "Purple" in mover.tap("hand").answer.text
    assert not any("roll" in message.controls for message in channel.stored.values() if message.private)


def test_the_next_person_is_called_by_one_line_that_goes_when_the_turn_ends(discord, channel):
    race, called = Race(discord, channel), []
    for _ in range(4):
        called.append(race.on_turn.id)
        [call] = race.calls
        assert channel.messages[-2:] == [race.board, call]
        assert "\n" not in call.text and f"<t:{race.deadline}:" in call.text
        race.roll()
        assert call.deleted
    assert channel.notifications == [*called, race.on_turn.id]
    race.people[0].command("pause")
    assert not race.calls


def test_a_persons_clock_starts_once_the_call_is_delivered(discord, channel):
    race = Race(discord, channel)
    allowed = race.deadline - discord.now()
    with discord.fail(lambda request: "<@" in (request.text or "") and request.method == "POST"):
        race.on_turn.tap("roll")
        discord.wait(allowed + 30)
    assert race.board.turn == 1
    discord.until(lambda: race.calls, within=600)
    discord.wait(allowed - 5)
    assert race.board.turn == 1
    discord.until(lambda: race.board.turn == 2, within=15)


def test_the_only_person_with_a_seat_is_never_called(discord, channel):
    race = Race(discord, channel, people=1, computers=2)
    race.roll_until(lambda: race.receipts)
    assert not channel.notifications


def test_a_turn_has_one_call_and_one_reminder_whoever_reposts_the_board(discord, channel):
    race, bystander = Race(discord, channel), discord.person("Zed", channel)
    mover, deadline = race.on_turn, race.deadline
    while discord.now() < deadline - 10:
        bystander.command("board")
        discord.wait(7)
    assert channel.notifications == [mover.id] * 2 and len(boards(channel)) == 1
    discord.until(lambda: race.board.turn == 1, within=15)


def test_the_board_is_posted_anew_when_asked(discord, channel):
    race = Race(discord, channel)
    race.roll()
    old = race.board
    race.people[0].command("board")
    assert old.deleted and boards(channel) == [race.board]
    assert [call.notified for call in race.calls] == [{race.on_turn.id}], "the call stays"


def test_a_board_that_a_moderator_deletes_comes_back(discord, channel):
    race = Race(discord, channel)
    race.roll()
    discord.delete(race.board)
    discord.wait(3)
    assert boards(channel) == [race.board] and race.board.turn == 1


def test_a_lobby_fills_in_place_and_notifies_nobody(discord, channel):
    lobby(discord, channel, people=4, computers=2)
    assert channel.messages == [channel.board] and not channel.notifications
    assert len({version.id for version in channel.history}) == 1


def test_a_suggested_space_can_be_played_by_command(discord, channel):
    race = Race(discord, channel)
    mover = race.on_turn
    [first, *_] = mover.suggestions("tile", space="")
    assert mover.command("tile", space=first["value"], side="boo").answer.private and race.board.turn == 1
