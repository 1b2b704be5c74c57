import threading

import pytest

from cogs.help import search
from cogs.help.pages import page as help_page
from cogs.help.topics import topics


async def test_the_index_is_never_built_on_the_event_loop(world, monkeypatch):
    threads, index = [], search._index
    monkeypatch.setattr(
        search, "_index", lambda code: threads.append(threading.current_thread()) or index(code)
    )
    await world.person("Ada").command("/help", topic="tiles")
    assert threads and threading.current_thread() not in threads


async def test_the_first_page_teaches_the_game_and_the_menu_reaches_every_topic(world):
    ada = world.person("Ada")
    page = await ada.command("/help")
    assert "in a minute" in page.text and "most coins wins" in page.text
    illustrated = []
    for topic in topics():
        page = await ada.pick(topic.title, page)
        assert page.private and topic.title in page.text.splitlines()[0]
        if page.files:
            assert page.files["example.png"].startswith(b"\x89PNG") and page.alt
            illustrated.append(topic.key)
    assert illustrated == ["stacking", "tiles", "crazy"]


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("why did the leg end with a die left?", "fifth"),
        ("Which crazy camel moves", "directly on"),
        ("gray die", "directly on"),
        ("carried backwards", "rank **last**"),
        ("what does a partner get", "may copy"),
        (" TILES ", "underneath"),
        ("boo", "underneath"),
        ("rulings", "Seats are shuffled"),
        ("afk", "stand-in"),
        ("xyzzy", "No topic matches"),
    ],
)
def test_the_usual_questions(question, answer):
    assert answer in help_page(question).text


async def test_autocomplete_leads_to_the_topic(world):
    ada = world.person("Ada")
    assert len(await ada.suggestions("/help", "topic")) == len(topics())
    title, value = next(iter((await ada.suggestions("/help", "topic", "craz")).items()))
    assert title == "Which crazy camel moves?" and title in (await ada.command("/help", topic=value)).text


async def test_it_works_in_a_dm(world):
    ada = world.person("Ada").at(None)
    assert (await ada.pick("Moving and stacking", await ada.command("/help"))).files


async def test_every_command_is_listed(world):
    text = (await world.person("Ada").command("/help", topic="commands")).text
    for command in world.bot.tree.walk_commands():
        if not hasattr(command, "commands"):
            assert f"{command.name}`" in text


async def test_the_lobby_and_the_board_lead_to_help(world):
    ada, *_ = await world.lobby()
    assert "in a minute" in (await world.person("Di").tap("Rules")).text
    await ada.tap("Start")
    assert "in a minute" in (await ada.tap("Help")).text
