"""DMs and their buttons, closed DMs, and whom the other posts notify."""

import pytest

from tests.integration.races import Race
from tests.mock.model import SEND_MESSAGES


def leg_with_partners(race):
    """The first to move picks the second, who then rolls, so the first has a reward to choose."""
    picker = race.on_turn
    panel = picker.tap("partner_panel").answer
    picker.tap("partner", panel, value=panel.controls["partner"][0]["options"][0]["value"])
    partner = race.on_turn
    race.roll_until(lambda: "copy_panel" in race.board.controls)
    return picker, partner


def test_partners_are_told_by_dm_and_choose_their_reward_there(discord, channel):
    race = Race(discord, channel, people=6)
    picker, partner = leg_with_partners(race)
    assert picker.name in partner.dms[0].text
    assert [person for person in race.people if person.dms] == [
        p for p in race.people if p in (picker, partner)
    ]
    prompt = picker.dms[-1]
    picker.tap("copy 1", prompt)
    [receipt] = race.receipts
    assert f"copied from {partner.name} +1" in receipt.text and not prompt.controls
    assert [call.notified for call in race.calls] == [{race.on_turn.id}]


@pytest.mark.parametrize("code", [50007, 50278, 40003])
def test_closed_dms_hold_nothing_up_and_are_not_retried(discord, channel, code):
    race = Race(discord, channel, people=6)
    closed = discord.fail(
        rf"POST /channels/(?!{channel.id})\d+/messages", 400 if code == 40003 else 403, code
    )
    picker, partner = leg_with_partners(race)
    assert race.calls[-1].notified == {picker.id}
    picker.tap("copy 1", picker.tap("copy_panel").answer)
    discord.wait(60)
    assert f"copied from {partner.name} +1" in race.receipts[0].text and 0 < closed.struck <= 2


def test_a_latecomers_request_notifies_the_host_alone(discord, channel):
    race = Race(discord, channel, people=2, computers=1)
    before, latecomer = len(channel.notifications), discord.person("<@1> @everyone", channel)
    latecomer.command("join")
    assert channel.notifications[before:] == [race.people[0].id]


def test_a_host_hears_once_by_dm_that_the_bot_may_not_post(discord, channel):
    race = Race(discord, channel, pace="slow")
    discord.wait(15 * 60)
    discord.change(channel, denied=SEND_MESSAGES)
    race.on_turn.command("roll")
    discord.wait(600)
    [dm] = race.people[0].dms
    assert "Send Messages" in dm.text and not discord.answered(403)
    discord.change(channel, denied=0)
    discord.until(lambda: race.board.turn == 1 and race.is_called, within=5)
