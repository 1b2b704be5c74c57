"""Discord, the network or the machine fails for a while, and nobody loses by it."""

import pytest

from tests.integration.races import Race, lobby
from tests.mock.limits import TOKEN_LIFE

HOUR = 3600


def is_upload(request):
    return request.files


def finish(race, until=lambda: False):
    """Stop as the result appears, or sooner."""

    def done():
        return race.over or until()

    while not done():
        turn = race.board.turn
        race.discord.wait(1.5)
        race.on_turn.send_tap("roll")
        race.discord.until(lambda: done() or race.board.turn == turn + 1, within=300)  # noqa: B023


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


@pytest.mark.slow
def test_503s_during_the_finale_cost_neither_the_result_nor_the_receipt(discord, channel):
    race = Race(discord, channel)
    finish(race, until=lambda: channel.said("The finish"))
    [finale] = channel.said("The finish")
    with discord.fail("/channels/|/webhooks/") as outage:
        discord.wait(70)
    discord.until(lambda: race.over and not race.calls, within=600)
    assert outage.struck and channel.messages == [*race.receipts, finale] and finale is race.board


@pytest.mark.slow
def test_on_a_slow_uplink_rolls_are_stills_until_uploads_have_caught_up(discord, channel):
    race = Race(discord, channel, pace="slow")

    def picture_of_a_roll():
        turn = race.board.turn
        race.on_turn.send_tap("roll")
        discord.until(lambda: race.board.turn == turn + 1)
        return race.board.files

    discord.network.uplink = 300_000
    assert [picture_of_a_roll(), picture_of_a_roll()] == [["board.gif"], ["board.png"]]
    discord.network.uplink = None
    discord.wait(15)
    assert picture_of_a_roll() == ["board.gif"]


def test_when_uploads_hang_text_gets_through(discord, channel):
    race = Race(discord, channel)
    discord.hang(is_upload)
    finish(race)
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
