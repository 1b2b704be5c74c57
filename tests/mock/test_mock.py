"""The mock really refuses what it claims to, so that a bot that passes on it has shown something."""

import json
from http.client import HTTPConnection

import pytest

from tests.mock.discord import mock_discord
from tests.mock.model import APPLICATION, TOKEN

HELLO = {"content": "Hello"}


@pytest.fixture
def discord(monkeypatch):
    """Its time moves only when a test sets it."""
    time = [1_800_000_000.0]
    monkeypatch.setattr("tests.mock.clock.Clock.now", lambda _: time[0])
    with mock_discord(51, latency=0) as discord:
        discord.time = time
        yield discord


def ask(discord, method, path, body=None):
    connection = HTTPConnection("127.0.0.1", discord.port)
    connection.request(method, path, json.dumps(body or {}), {"Authorization": f"Bot {TOKEN}"})
    response = connection.getresponse()
    answer = json.loads(response.read() or "{}") | dict(response.headers) | {"status": response.status}
    connection.close()
    return answer


def post(discord, channel=0, **body):
    return ask(discord, "POST", f"/channels/{discord.channels[channel].id}/messages", HELLO | body)


def tap(discord):
    """The paths for acknowledging a tap on a new message, and for following it up."""
    message = discord.channels[0].stored[int(post(discord)["id"])]
    token = discord.person("Ada").send_control({"custom_id": "x", "type": 2}, message).token
    return f"/interactions/1/{token}/callback", f"/webhooks/{APPLICATION}/{token}"


def test_the_global_limit_spares_only_tokens(discord):
    callback, webhook = tap(discord)
    *allowed, refused = [post(discord, channel) for channel in range(1, 51)]
    assert {answer["status"] for answer in allowed} == {200} and refused["global"]
    assert ask(discord, "POST", callback, {"type": 6})["status"] == 200
    assert [ask(discord, "POST", webhook, HELLO)["status"] for _ in range(6)] == [200] * 5 + [429]
    discord.time[0] += refused["retry_after"]
    assert post(discord, 50)["status"] == 200


def test_a_channels_bucket_counts_down(discord):
    answers = [post(discord) for _ in range(6)]
    assert [answer["X-RateLimit-Remaining"] for answer in answers] == list("432100")
    assert (answers[-1]["status"], answers[-1]["global"], post(discord, 1)["status"]) == (429, False, 200)


def test_interactions_and_tokens_expire(discord):
    (late, _), (callback, webhook) = tap(discord), tap(discord)
    assert ask(discord, "POST", webhook, HELLO)["code"] == 10015
    ask(discord, "POST", callback, {"type": 6})
    assert ask(discord, "POST", callback, {"type": 6})["code"] == 40060
    discord.time[0] += 3.1
    assert ask(discord, "POST", late, {"type": 6})["code"] == 10062
    discord.time[0] += 897
    assert ask(discord, "POST", webhook, HELLO)["code"] == 50027


def test_a_follow_up_is_a_reply_to_the_tapped_message(discord):
    callback, webhook = tap(discord)
    ask(discord, "POST", callback, {"type": 6})
    ask(discord, "POST", webhook, HELLO)
    ask(discord, "PATCH", f"{webhook}/messages/@original", {"content": "Changed"})
    tapped, follow_up = discord.channels[0].messages
    assert tapped.text == "Changed" and not follow_up.orphaned
    ask(discord, "DELETE", f"{webhook}/messages/@original")
    assert follow_up.orphaned


def test_only_a_loud_post_with_an_allowed_mention_notifies(discord):
    post(discord, content="<@1> <@2>", allowed_mentions={"users": [2, 3]})
    quiet = post(discord, content="<@4>", flags=4096)
    ask(discord, "PATCH", f"/channels/{quiet['channel_id']}/messages/{quiet['id']}", {"content": "<@5>"})
    assert discord.channels[0].notifications == [2]


def test_a_nonce_holds_only_when_enforced(discord):
    ids = [post(discord, nonce="a", enforce_nonce=enforced)["id"] for enforced in (True, True, False)]
    assert ids[0] == ids[1] != ids[2]


def test_edits_to_an_old_message_are_limited(discord):
    message = post(discord)
    discord.time[0] += 3601
    path = f"/channels/{message['channel_id']}/messages/{message['id']}"
    assert [ask(discord, "PATCH", path, HELLO).get("code") for _ in range(4)] == [None] * 3 + [30046]


def test_too_long_a_text_is_a_breach(discord):
    assert post(discord, content="🐪" * 1000)["status"] == 200
    assert post(discord, content="🐪" * 1001)["code"] == 50035 and discord.api.breaches.pop()
