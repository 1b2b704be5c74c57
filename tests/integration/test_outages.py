"""Discord, the network or the machine fails for a while, and nobody loses by it."""

import pytest

from tests.integration.races import Race, is_recap, lobby
from tests.mock.limits import TOKEN_LIFE

HOUR = 3600


def is_upload(request):
    return request.files


def recap_files(channel):
    return [
        file
        for message in channel.messages
        for file in message.files
        if file in ("replay.gif", "chances.png")
    ]


def luck_tables(channel):
    return list(filter(is_recap, channel.messages))


def finish(race):
    """Stop as the result appears."""
    while not race.over:
        turn = race.board.turn
        race.discord.wait(1.5)
        race.on_turn.send_tap("roll")
        race.discord.until(lambda: race.over or race.board.turn == turn + 1, within=300)  # noqa: B023


def test_posting_resumes_after_a_global_429_that_outlasts_any_timeout(discord, channel):
    discord.block_globally(65)
    discord.person("Ada", channel).command("new")
    discord.until(lambda: channel.board, within=80)
    other = discord.add_channel()
    discord.person("Bo", other).command("new")
    assert other.board and len(channel.messages) == 1 and len(discord.answered(429)) == 1


@pytest.mark.parametrize("silent_for", [45, 300])
def test_a_turn_is_kept_when_the_network_goes_silent_just_after_its_reminder(discord, channel, silent_for):
    race = Race(discord, channel)
    mover = race.on_turn
    discord.until(lambda: len(channel.notifications) == 2, within=200)
    discord.wait(1)
    with discord.hang():
        discord.wait(silent_for)
    discord.until(lambda: discord.gateway.connected, within=600)
    discord.wait(10)
    assert race.board.turn == 0 and race.on_turn is mover
    discord.until(lambda: race.board.turn == 1, within=300)


@pytest.mark.parametrize("suspended", [False, True])
def test_hours_that_the_process_is_frozen_count_as_downtime(discord, bot, channel, suspended):
    race, waiting = Race(discord, channel, pace="slow"), discord.add_channel()
    ada, *_ = lobby(discord, waiting, people=1)
    deadline = race.deadline
    discord.freeze(bot, 20 * HOUR, suspended=suspended)
    discord.until(lambda: abs(race.deadline - deadline - 20 * HOUR) < 120, within=120)
    ada.tap("computer easy")
    assert "🤖" in waiting.board.text and race.board.turn == 0 and not discord.answered(401)


def test_503s_during_the_recap_cost_neither_part_and_double_neither(discord, channel):
    race = Race(discord, channel)
    finish(race)
    discord.until(lambda: recap_files(channel))
    with discord.fail("/channels/|/webhooks/") as outage:
        discord.wait(70)
    discord.wait(600)
    assert outage.struck and sorted(recap_files(channel)) == ["chances.png", "replay.gif"]
    assert len(luck_tables(channel)) == 1


def test_on_a_slow_uplink_the_replay_never_costs_the_rest(discord, channel):
    race, other = Race(discord, channel), discord.add_channel()
    finish(race)
    discord.network.uplink = 400_000
    discord.until(lambda: discord.requests("replay.gif"))
    assert len(luck_tables(channel)) == 1
    Race(discord, other).roll()
    discord.until(lambda: other.board.turn == 1 and other.board.files, within=5)
    discord.wait(300)
    assert sorted(recap_files(channel)) == ["chances.png", "replay.gif"]


def test_when_uploads_hang_text_gets_through(discord, channel):
    race = Race(discord, channel)
    discord.hang(is_upload)
    finish(race)
    discord.until(lambda: luck_tables(channel), within=300)
    assert race.receipts and not race.board.files and channel.notifications


@pytest.mark.parametrize("by", ["tap", "command"])
def test_a_post_whose_answer_is_lost_twice_appears_once(discord, channel, by):
    race = Race(discord, channel, pace="slow")
    for _ in range(4):
        race.roll()
    if by == "command":
        discord.wait(TOKEN_LIFE)
    lost = discord.lose_answers(lambda r: r.text and not r.private and "Leg 1" in r.text, times=2)
    getattr(race.on_turn, by)("roll")
    discord.wait(300)
    assert lost.struck == 2 and len(race.receipts) == 1
    assert channel.messages == [*race.receipts, race.board, *race.calls] and len(race.calls) == 1


def test_a_429_on_a_member_look_up_logs_no_id(discord, bot, channel):
    race = Race(discord, channel)
    mover, limit = race.on_turn, discord.fail("GET /guilds/.*/members/", 429, times=1)
    discord.until(lambda: race.board.turn == 1, within=200)
    log = bot.news()
    assert limit.struck and "429" in log and str(mover.id) not in log
