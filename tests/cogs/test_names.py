"""Names are text: they never ping, format or link, and a full table always fits."""

import re

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.game.pieces import RACERS
from cogs.ui.names import clean, escape
from tests.cogs.playing import finished_race, on_turn, roll
from tests.faults.watching import choosing_rewards

AWKWARD = [
    "@everyone @here",
    "**b** _i_ `c` ||s|| ~~x~~",
    "[go](https://example.com/a)",
    "# discord.gg/abc :camel: <t:1>",
    "שלום \u202eعالم 7",
    "駱駝🐫👨\u200d👩\u200d👧",
    "Sam",
    "sam",
]
LONGEST = [[character * 31 + str(n) for n in range(8)] for character in ("*", "@", "🐫")]
MARKDOWN = MarkdownIt("gfm-like")


def lines_of_players(world):
    found = re.findall(r"^`\d` (.+?)(?: \(host\))?(?: · .*)?$", world.board().text, re.MULTILINE)
    return [name.replace("\\", "").strip("*") for name in found]


def as_read(markdown):
    """The text, provided that Markdown finds nothing else in it."""
    [paragraph] = [token for token in MARKDOWN.parse(markdown) if token.type == "inline"]
    assert {token.type for token in paragraph.children} == {"text"}
    return "".join(token.content for token in paragraph.children)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*"\\*_~`|<>[]()#:.@-+&;!/ \n1aש", "http", "everyone", ".com"])).map("".join))
def test_an_escaped_name_reads_as_itself(name):
    assume(clean(name))
    escaped = escape(clean(name))
    assert re.sub("[\u200b\u2068\u2069]", "", as_read(escaped)) == clean(name)
    assert not re.search(r"@(everyone|here|[!&]?\d)", escaped)


async def test_awkward_names_show_as_text_and_ping_nobody(world):
    bystander = world.person("Bystander")
    names = [f"<@{bystander.id}>", *AWKWARD[1:]]
    people = await world.race(
        [world.person(f"user{n}", nick=name) for n, name in enumerate([*names[:7], AWKWARD[0]])]
    )
    board = world.board()
    assert board.mentions == {people[0].id} and not board.payload["mention_everyone"]
    assert re.findall(r"<@(\d+)>", board.text) == [str(people[0].id)]
    assert "@everyone" not in board.text and "https://" not in board.text and "\u202e" not in board.text
    assert "駱駝🐫👨\u200d👩\u200d👧" in board.text


async def test_two_players_with_one_name_are_told_apart(world):
    await world.race(["Sam", "Bo", "sam"])
    assert lines_of_players(world) == ["Sam #1", "Bo", "sam #3"]


@pytest.mark.parametrize(
    ("names", "denied"), [(AWKWARD, ()), (LONGEST[0], ("attach_files",)), *((n, ()) for n in LONGEST[1:])]
)
async def test_a_full_table_with_every_ticket_and_card_played_fits(world, names, denied):
    """The helper and SimCord between them refuse any message past Discord's limits."""
    await world.deny(*denied)
    start = "2:purple 4:yellow 6:green 8:blue 12:white 13:black 16:red"
    people = await world.race(
        [world.person(f"user{n}", nick=name) for n, name in enumerate(names)], start=start
    )
    for camel in RACERS:
        for person in people:
            await person.command("bet", pile="winner", camel=camel)
    for turn in range(20):
        await people[turn % 8].command("ticket", camel=RACERS[turn // 4])
    for seat in range(4, 8):
        assert (await people[seat].tap("Partner")).options()
        await people[seat].command("partner", player=str(seat - 3))
    assert (await on_turn(world, people).command("hand")).text
    await roll(world, people, "red 1")
    await world.wait(31)
    assert world.said("### Leg 1").text.count("ticket") == 20
    assert len(re.findall("[✅❌]", world.said("🏆").text)) == 40
    assert "Luck or judgement" in (await people[0].tap("Luck", world.said("🏆"))).text
    assert "Leaderboard" in (await people[0].command("leaderboard")).text
    assert not any(message.mentions for message in world.messages())
    assert all(picture for message in world.messages() for picture in message.files.values())


async def test_namesakes_are_told_apart_from_a_third_with_their_tag_and_on_the_leaderboard(world):
    ada, *_ = people = await finished_race(
        world, [world.person(f"u{n}", nick=nick) for n, nick in enumerate(["Sam", "Sam", "Sam #2"])]
    )
    listed = re.findall(r"^`.+` \**(.+?)\** ·", (await ada.command("leaderboard")).text, re.MULTILINE)
    assert len(set(listed)) == 3
    await world.race(people)
    assert lines_of_players(world) == ["Sam #1", "Sam #2", "Sam #2 #3"]


@pytest.mark.parametrize("nick", ["\u3164", "\u2800\u200d", "\ufe0f"])
async def test_an_invisible_name_gives_way_to_the_username(world, nick):
    await world.lobby([world.person("ghost", nick=nick)])
    assert lines_of_players(world) == ["ghost"]


async def test_a_changed_nickname_is_followed(world):
    ada, bo, _ = people = await finished_race(world)
    await world.race(people)
    await world.happens("edit_member", world.server.id, bo.id, {"nick": "Bobo"})
    await bo.tap("My hand")
    assert (
        lines_of_players(world) == ["Ada", "Bobo", "Cy"] and "Bobo" in (await ada.command("leaderboard")).text
    )


async def test_an_autocomplete_pick_works_when_its_label_arrives(world):
    ada, *_ = await world.race(6)
    [label] = await ada.suggestions("partner", "player", "bo")
    await ada.command("partner", player=label)
    assert label == "2. Bo" and "Ada picked Bo" in world.board().text


async def test_a_tap_in_a_dm_leaves_the_nickname_alone(world):
    captain = world.person("real_name", nick="Captain")
    ada, *_ = await choosing_rewards(world, [captain, "Bo", "Cy", "Di", "Ed", "Flo"])
    await ada.tap("Take 5", ada.dms[-1])
    assert lines_of_players(world)[0] == "Captain"
