"""The demo as a process, and its parts that need no browser. tests/browser plays it."""

import asyncio
import json
import signal
import socket
from html.parser import HTMLParser
from http.client import HTTPConnection
from importlib import import_module
from random import Random
from typing import Literal

import discord
import pytest
from discord import app_commands
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.demo.autoplay import Autoplay
from bot.demo.commands import Mistake
from bot.demo.composer import Composer
from bot.demo.guild import Guild
from bot.demo.markdown import to_html
from bot.demo.screen import Screens
from bot.demo.simulator import Simulator
from tests.cli.calls import refusal
from tests.cli.process import Camelup

FAKE_BROWSER = "import webbrowser; webbrowser.open = lambda url: print('Opening', url, flush=True)"


def ask(port, path, body=None, **headers):
    connection = HTTPConnection("127.0.0.1", port)
    connection.request("POST" if body else "GET", path, body, headers)
    response = connection.getresponse()
    return response.status, response.read().decode(), response.headers


def test_it_opens_a_lobby_for_its_own_page_only_and_leaves_nothing_behind(tmp_path):
    mine = {"CAMELUP_DB": str(tmp_path / "mine.db"), "DISCORD_TOKEN": "mine"}
    with Camelup(tmp_path, "demo", env=mine, prelude=FAKE_BROWSER) as demo:
        site, port = demo.says(r"Opening (http://127\.0\.0\.1:(\d+))/\s").groups()
        answer = {"version": ""}
        while "join:" not in json.dumps(answer):
            body = json.dumps({"version": answer["version"]})
            answer = json.loads(ask(port, "/api/screen", body, Origin=site)[1])
        assert len(answer["screen"]["people"]) >= 20
        assert "frame-ancestors 'none'" in ask(port, "/")[2]["Content-Security-Policy"]
        assert "mistake" in ask(port, "/api/press", '{"message": "x"}', Origin=site)[1]

        assert ask(port, "/api/screen", "{}")[0] == 403
        assert ask(port, "/api/screen", "{}", Origin="http://other.example")[0] == 403
        renamed = f"other.example:{port}"
        assert ask(port, "/api/screen", "{}", Host=renamed, Origin=f"http://{renamed}")[0] == 403
        assert demo.interrupt(signal.SIGTERM) == 0
    assert not list(tmp_path.iterdir())


def test_a_port_in_use(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with Camelup(tmp_path, "demo", "--port", port, "--no-browser") as demo:
            assert demo.status() == 1
    assert demo.output == f"Port {port} is in use or not allowed. Leave --port out to take any.\n"


def test_without_its_extra(monkeypatch):
    monkeypatch.setattr(import_module("bot.cli.demo"), "find_spec", lambda name: None)
    assert '".[demo]"' in refusal("demo")


class Toy(discord.AutoShardedClient):
    """A bot that keeps the interactions that it gets, in a demo server."""

    def __init__(self):
        super().__init__(intents=discord.Intents(guilds=True))
        self.tree, self.got = app_commands.CommandTree(self), []
        self.guild = Guild(Simulator())
        self.ada, self.home = self.guild.manager, self.guild.home
        self.composer, self.autoplay = Composer(self.guild), Autoplay(self.guild, 0, Random(0))
        self.screens = Screens(self.guild, self.autoplay)
        cup = app_commands.Group(name="cup", description="Cups")
        self.tree.add_command(cup)

        @cup.command()
        async def new(
            interaction,
            pace: Literal["quick", "live"],
            name: str | None = None,
            starts: str | None = None,
            rounds: app_commands.Range[int, 1, 5] | None = None,
            odds: bool | None = None,
            host: discord.User | None = None,
        ):
            self.got.append(interaction)
            await interaction.response.send_message("Open", ephemeral=True)

        @new.autocomplete("starts")
        async def starts(interaction, typed):
            return [app_commands.Choice(name="In an hour", value="60m")] * "in".startswith(typed)

    async def setup_hook(self):
        await self.tree.sync()

    async def on_interaction(self, interaction):
        if interaction.type is discord.InteractionType.component:
            self.got.append(interaction)
            await interaction.response.send_message("Tapped")

    async def __aenter__(self):
        await self.guild.simulator.connect(self)
        self.guild.add_bot()
        return self

    async def send(self, line):
        await self.composer.send(self.ada, self.home, line)
        return {name: getattr(value, "name", value) for name, value in self.got[-1].namespace}

    def messages(self, name="Ada"):
        return self.screens.look(self.guild.people[name], self.home)["messages"]


@pytest.mark.parametrize(
    ("line", "values"),
    [
        ("/cup new live", {}),
        ("  /CUP  New  Pace: LIVE ", {}),
        ("/cup new true 3 @bo live", {"odds": True, "rounds": 3, "host": "Bo"}),
        ("/cup new live Friday at 8", {"name": "Friday at 8"}),
        (
            "/cup new name:“Big night” starts:3 days odds:False live",
            {"name": "Big night", "starts": "3 days", "odds": False},
        ),
    ],
)
async def test_a_line_as_people_type_it(line, values):
    async with Toy() as toy:
        assert await toy.send(line) == {"pace": "live"} | values


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("/cup", "no such command"),
        ("/cup new", "needs more. “pace” is one of: quick, live"),
        ("/cup new pace:slow", "“slow” doesn’t fit"),
        ("/cup new live rounds:9", "whole number from 1 up to 5"),
        ("/cup new live host:Nobody", "someone here"),
        ("/cup new pace:live pace:quick", "twice"),
        ("/cup new " + "live " * 200, "500 characters"),
        ("w" * 2001, "2000 characters"),
    ],
    ids=lambda text: text[:30],
)
async def test_a_line_that_cannot_run_is_explained_and_not_posted(line, why):
    async with Toy() as toy:
        with pytest.raises(Mistake, match=why):
            await toy.send(line)
        assert not toy.got and not toy.messages()


async def test_a_suggestion_is_shown_by_name_and_sent_by_value():
    async with Toy() as toy:
        offer = await toy.composer.suggest(toy.ada, toy.home, "/cup new live starts:i")
        assert await toy.send(offer.suggestions[0].line) == {"pace": "live", "starts": "60m"}


async def test_the_language_is_that_of_the_person_and_of_the_server():
    async with Toy() as toy:
        toy.guild.language = "pt-BR"
        await toy.send("/cup new live")
        [got] = toy.got
        assert {got.locale, got.guild_locale, got.guild.preferred_locale} == {
            discord.Locale.brazil_portuguese
        }


async def test_only_a_new_message_that_is_not_silent_pings_and_a_private_one_stays_private():
    async with Toy() as toy:
        channel, mention = toy.get_channel(toy.home.id), f"<@{toy.ada}>"
        await channel.send(mention)
        await channel.send(mention, silent=True)
        await channel.send(mention, allowed_mentions=discord.AllowedMentions.none())
        await (await channel.send("Nobody")).edit(content=mention)
        await toy.send("/cup new live")
        assert [message["pinged"] for message in toy.messages()] == [True, False, False, False, False]
        assert [message["pinged"] for message in toy.messages("Bo")] == [False] * 4


async def test_those_who_play_themselves_sign_up_once_and_answers_are_replies():
    async with Toy() as toy:
        view = discord.ui.View().add_item(discord.ui.Button(label="Join", custom_id="cup_join:1"))
        view.stop()
        post = await toy.get_channel(toy.home.id).send("A cup", view=view)
        toy.autoplay.people = {toy.guild.people[name] for name in ("Bo", "Zoe")}
        playing = asyncio.create_task(toy.autoplay.run())
        while len(toy.messages()) < 3:
            await toy.guild.simulator.next_change(within=1)
        await toy.guild.simulator.next_change(within=0.3)
        playing.cancel()
        assert [got.user.name for got in toy.got] == ["Bo", "Zoe"]
        assert toy.messages()[-1]["reply"]["html"] == "<p>A cup</p>"
        await post.delete()
        assert toy.messages()[-1]["reply"] == {"text": "Original message was deleted"}


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("a\n\n-# b\n## c", '<p>a</p><p><br></p><p class="subtext">b</p><h3>c</h3>'),
        ("**a *b*** __c__ ~~d~~", "<p><strong>a <em>b</em></strong> <u>c</u> <s>d</s></p>"),
        (r"**a\*\_** 2 * 3 * 4 a_b_c `**`", "<p><strong>a*_</strong> 2 * 3 * 4 a_b_c <code>**</code></p>"),
        (
            "See```\n a <b>\n```\n> > c",
            "<p>See</p><pre> a &lt;b&gt;</pre><blockquote><p>&gt; c</p></blockquote>",
        ),
        ("<@1> \\<@1>", '<p><span class="mention">@&lt;b&gt;</span> &lt;@1&gt;</p>'),
        ("[Go](https://discord.com/channels/1/2/3)", '<p><a href="#2/3">Go</a></p>'),
        ("[Go](javascript:x)", "<p>[Go](javascript:x)</p>"),
    ],
)
def test_markdown(text, html):
    assert to_html(text, lambda _: "<b>") == html


PIECES = [
    *"*_`~|>#-[]()<>\"'\\ \na",
    "```",
    "<script>",
    "<@1>",
    "<#1>",
    "https://a",
    "](https://a",
    " onclick=",
]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_no_text_becomes_markup_of_its_own(text):
    class Checker(HTMLParser):
        def handle_starttag(self, tag, attributes):
            assert tag != "script"
            assert {name for name, _ in attributes} <= {"class", "href", "target", "rel", "tabindex"}
            assert dict(attributes).get("href", "#").startswith(("#", "https://"))

    Checker().feed(to_html(text, lambda _: '"<script>'))
