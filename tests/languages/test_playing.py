"""Whole games in each language, and who gets which language."""

import asyncio
import threading
from functools import partial

import pytest
from babel.messages import pofile
from rich.cells import cell_len

from bot import i18n
from bot.engine.refusals import Reason, Refused
from bot.engine.table.lobby import COMPUTER_NAMES
from bot.i18n import ENGLISH, in_language, languages, speaking
from cogs.ui.names import names_of
from cogs.ui.picture import board_picture
from cogs.ui.refusals import explain
from tests.cogs.playing import SPREAD
from tests.cogs.test_hello import invite
from tests.languages import pseudo
from tests.languages.pseudo import CYRILLIC, GREEK, words_by_script
from tests.languages.tour import LONG_NAMES, Tour, listen
from tests.mock.limits import breaches_in_command
from tests.sim import POOLS, simulate

NAMES = (*COMPUTER_NAMES, r"\bP\d\b", "Camel Up", "English", "Български", "Ελληνικά")


def scripts(message):
    return set(words_by_script("\n".join((message.text, *message.labels, message.alt or "")), NAMES))


def registered(world):
    [request] = [r for r in world.requests if r.method == "PUT" and r.path.endswith("/commands")]
    return request.json


def parts(command):
    yield command
    for part in command.get("options", []) + command.get("choices", []):
        yield from parts(part)


def numbered(world, count, locale=ENGLISH):
    people = [world.person(f"user{n}", nick=f"王{len(world.locales) + n}") for n in range(count)]
    world.locales |= {person.id: locale for person in people}
    return people


async def test_no_english_is_left_and_each_audience_has_its_own_language(abroad):
    heard = await Tour(abroad, shared=GREEK, private=CYRILLIC).everything()
    wrong = {}
    for said in heard:
        found = words_by_script(said.words, NAMES)
        found.pop(GREEK if said.audience == "everyone" else CYRILLIC, None)
        wrong |= {str(found)[:100]: said} if found else {}
    assert not wrong, "\n".join(f"{found} in {said}" for found, said in wrong.items())
    assert {said.audience for said in heard} == {"everyone", "one person", "a DM"}


@pytest.mark.parametrize(
    "code", [ENGLISH, *(pytest.param(c, marks=pytest.mark.slow) for c in languages()[1:])]
)
async def test_everything_fits_with_eight_long_names(world, code):
    heard = await Tour(world, code, code).everything()
    assert not world.breaches
    assert any(LONG_NAMES[7][-1] in said.alt for said in heard)


async def test_the_odds_fit_a_small_phone_in_every_language(world):
    [ada] = await world.race(1, ["easy"] * 2, start=SPREAD)
    for code in languages():
        world.locales[ada.id] = code
        table = (await ada.command("odds")).text.split("```")[1]
        assert 20 < max(map(cell_len, table.splitlines())) <= 34, table


def test_every_refusal_is_translated(made_up):
    with speaking(GREEK):
        for reason in Reason:
            text = explain(Refused(reason, wait=60, missing=1), thread_possible=True).text
            assert set(words_by_script(text)) == {GREEK}, text


@pytest.mark.parametrize(
    ("option", "setting", "locale", "expected"),
    [
        (GREEK, CYRILLIC, CYRILLIC, GREEK),
        (ENGLISH, GREEK, GREEK, "English"),
        (None, CYRILLIC, GREEK, CYRILLIC),
        (None, "auto", GREEK, GREEK),
        (None, None, "ko", "English"),
    ],
)
async def test_a_table_has_its_option_else_the_servers_setting_else_its_locale(
    abroad, option, setting, locale, expected
):
    abroad.locales[abroad.server.id] = locale
    if setting:
        manager = abroad.person("Boss", permissions={"manage_guild": True})
        await manager.command("/camel-admin settings", language=setting)
    await abroad.race(numbered(abroad, 3, CYRILLIC), **({"language": option} if option else {}))
    await abroad.restart()
    await abroad.wait(1000)
    assert all(scripts(message) == {expected} for message in abroad.messages())


async def test_the_hello_is_in_the_servers_language(abroad):
    def arrange(server, channels):
        abroad.env.backend.guilds[server.id].preferred_locale = GREEK

    [channel] = await invite(abroad, "general", arrange=arrange)
    assert [scripts(message) for message in abroad.messages(channel)] == [{GREEK}]


async def test_a_person_has_their_setting_else_their_locale_in_dms_too(abroad):
    chooser, follower, foreigner = (numbered(abroad, 1, code)[0] for code in (GREEK, GREEK, "ko"))
    people = await abroad.race([*numbered(abroad, 3), chooser, follower, foreigner], start=SPREAD)
    await chooser.command("/camel-me settings", language=CYRILLIC)
    for partner, seat in zip(people, "456", strict=False):
        await partner.command("partner", player=seat)
    for person, expected in ((chooser, CYRILLIC), (follower, GREEK), (foreigner, "English")):
        answers = [*person.dms, await person.command("hand"), await person.command("start")]
        assert [scripts(answer) for answer in answers] == [{expected}] * 3
        assert set(words_by_script(" ".join(await person.suggestions("/help", "topic")), NAMES)) == {expected}
    assert scripts(await chooser.command("/camel-me settings", language="auto")) == {GREEK}


async def test_tables_in_different_languages_never_mix_in_text_or_pictures(made_up, tmp_path, workers):
    real = i18n.files("bot") / "locales"
    await asyncio.wrap_future(POOLS.boards.submit(partial(pseudo.use_catalogues, made_up)))
    try:
        async with simulate(tmp_path / "camelup.db") as world:
            channels = {code: world.server.create_text_channel(code) for code in (GREEK, ENGLISH, CYRILLIC)}
            tables = [
                await world.race(numbered(world, 3), channel=channel, language=code)
                for code, channel in channels.items()
            ]
            heard = listen(world)
            for seat in range(3):
                await world.together(*(people[seat].commanding("ticket", camel="red") for people in tables))
            assert all(len(words_by_script(said.words, NAMES)) == 1 for said in heard)
            for code, channel in channels.items():
                table, board = await world.table(channel), world.board(channel)
                assert scripts(board) == {"English" if code == ENGLISH else code}
                draw = board_picture(table.view(), names_of(table), None).data
                drawn = [each for each in channels if in_language(each, draw) == board.files["board.png"]]
                assert drawn == [code]
    finally:
        await asyncio.wrap_future(POOLS.boards.submit(partial(pseudo.use_catalogues, real)))


async def test_the_commands_keep_to_discords_lengths_in_every_language(world):
    assert [breach for command in registered(world) for breach in breaches_in_command(command)] == []
    for option in (part for command in registered(world) for part in parts(command)):
        for code in languages():
            names = [c.get("name_localizations", {}).get(code, c["name"]) for c in option.get("choices", ())]
            assert len(set(names)) == len(names) and all(len(name) <= 100 for name in names), names


async def test_descriptions_and_choices_are_translated_and_names_and_values_are_not(abroad):
    for part in (part for command in registered(abroad) for part in parts(command)):
        if part.get("value") in languages():
            continue  # Each is named in itself.
        translated = part.get("name_localizations" if "value" in part else "description_localizations", {})
        assert {code: set(words_by_script(text)) for code, text in translated.items()} == {
            GREEK: {GREEK},
            CYRILLIC: {CYRILLIC},
        }, part
        assert part["value"].isascii() if "value" in part else not part.get("name_localizations")


async def test_a_correction_reaches_discord_and_no_catalogue_is_compiled_on_the_event_loop(
    made_up, tmp_path, monkeypatch
):
    (folder := tmp_path / "locales").mkdir()
    catalogue, text = folder / "es-ES.po", (made_up / f"{GREEK}.po").read_text("utf-8")
    catalogue.write_text(text, "utf-8")
    threads, read = [], pofile.read_po
    monkeypatch.setattr(
        pofile, "read_po", lambda file: threads.append(threading.current_thread()) or read(file)
    )

    def descriptions():
        syncs = [r.json for r in world.requests if r.method == "PUT" and r.path.endswith("/commands")]
        return [next(c for c in sync if c["name"] == "camel")["description_localizations"] for sync in syncs]

    with pseudo.only(folder):
        async with simulate(tmp_path / "camelup.db") as world:
            await world.restart()
            [first] = descriptions()
            assert set(first) == {"es-ES", "es-419"}
            catalogue.write_text(text.replace(f'"{first["es-ES"]}"', '"Juega"'), "utf-8")
            pseudo.use_catalogues(folder)
            await world.restart()
            assert descriptions() == [first, {"es-ES": "Juega", "es-419": "Juega"}]
    assert threads and threading.current_thread() not in threads
