"""Many tables share one budget for the requests that count against the global limit."""

import pytest

from tests.integration.races import Race
from tests.mock.limits import TOKEN_LIFE


def open_at_once(discord, count):
    hosts = [discord.person("Ada", discord.add_channel()) for _ in range(count)]
    discord.wait(1)
    return [host.send_command("new").channel for host in hosts]


def test_a_rush_of_lobbies_earns_no_429_and_a_dm_waits_for_it(discord, channel):
    race = Race(discord, channel, people=6)
    picker = race.on_turn
    panel = picker.tap("partner_panel").answer
    lobbies = open_at_once(discord, 120)
    discord.wait(0.5)
    picker.send_tap("partner", panel, panel.controls["partner"][0]["options"][0]["value"])
    discord.until(lambda: race.board.turn == 1, within=0.5)
    discord.until(lambda: any(person.dms for person in race.people), within=10)
    assert all(lobby.board for lobby in lobbies) and not discord.answered(429)


def test_rolls_are_stills_while_many_requests_wait(discord, channel):
    race = Race(discord, channel)
    race.roll()
    assert race.board.files == ["board.gif"]
    open_at_once(discord, 200)
    discord.wait(0.3)
    race.on_turn.tap("roll")
    assert (race.board.turn, race.board.files) == (2, ["board.png"])
    discord.wait(15)
    race.roll()
    assert race.board.files == ["board.gif"]


def test_boards_go_ahead_of_deletions(discord, channel):
    race = Race(discord, channel, pace="slow")
    [call] = race.calls
    discord.wait(TOKEN_LIFE)
    lobbies = open_at_once(discord, 70)
    discord.wait(0.2)
    race.on_turn.send_tap("roll")
    lobbies += open_at_once(discord, 10)  # A second later, and so behind the deletion.
    discord.until(lambda: call.deleted, within=5)
    assert all(lobby.board for lobby in lobbies)


def test_waiting_for_the_budget_costs_no_player_any_time(discord, channel):
    race = Race(discord, channel, pace="slow")
    discord.wait(TOKEN_LIFE)
    race.people[0].command("pace", pace="live")
    allowed = race.deadline - discord.now()
    discord.block_globally(allowed + 20)
    race.on_turn.command("roll")
    discord.until(lambda: race.board.turn == 1 and race.is_called, within=300)
    discord.wait(allowed - 5)
    assert race.board.turn == 1 and len(discord.answered(429)) == 2, (
        "the board, and the deletion sent with it"
    )


def test_tables_that_failed_together_do_not_retry_together(discord):
    with discord.fail("POST /channels/"):
        lobbies = open_at_once(discord, 6)
        discord.wait(2)
    discord.until(lambda: all(lobby.board for lobby in lobbies))
    assert len({round(lobby.history[0].at, 2) for lobby in lobbies}) > 3


@pytest.mark.parametrize("seconds", [0, 25])
def test_a_call_that_is_slow_to_go_holds_up_the_next_call_and_no_board(discord, channel, seconds):
    race = Race(discord, channel)
    with discord.hang("DELETE /channels/"):
        for turn in (1, 2):
            race.on_turn.send_tap("roll")
            discord.until(lambda turn=turn: race.board.turn == turn, within=1)
            discord.wait(1.5)
        discord.wait(seconds)
        since = len(channel.notifications)
    discord.until(lambda: race.is_called, within=60)
    assert len(race.calls) == 1 and len(channel.notifications) == since + 1 == 2
