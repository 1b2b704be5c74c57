"""A start is read right, or not at all."""

from contextlib import suppress
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.engine.limits import DAY, HOUR, MINUTE
from bot.engine.refusals import Refused
from bot.i18n import languages, speaking
from cogs.cups.starts import start_time, suggestions
from tests.cups.playing import Night

BERLIN = "Europe/Berlin"


def at(local):
    return datetime.fromisoformat(local).replace(tzinfo=ZoneInfo(BERLIN)).timestamp()


NOW = int(at("2027-01-15 09:00"))  # A Friday.
DELAYS = {
    90 * MINUTE: [
        "90m",
        "90 min",
        "90mins",
        " 90 Minutes ",
        '"90m"',
        "1h30",
        "1h 30m",
        "1.5h",
        "1,5 hours",
        "９０ｍ",
    ],
    HOUR: ["an hour", "in 1 hr", "1 hour from now", "`1H`", "\ufeff3600s\r\n", f"<t:{NOW + 3600}>"],
    30 * MINUTE: ["half an hour", "in 30 minutes.", "1800 secs", f"<t:{NOW + 1800}:R>"],
    3 * DAY + 2 * HOUR: ["3d2h", "3 days, 2 hrs", "in 3 days and 2 hours"],
    7 * DAY: ["1w", "a week", "7 days"],
    30 * DAY: ["30 days"],
}


def test_a_start_is_read_as_people_type_it():
    for delay, spellings in DELAYS.items():
        assert {typed: start_time(typed, NOW) - NOW for typed in spellings} == dict.fromkeys(spellings, delay)


@pytest.mark.parametrize(
    ("cause", "spellings"),
    [
        (
            "isn’t clear",
            ["", "soon", "20", "-5m", "1 month", "2mo", "5m ago", "1e9s", "3 d 4", "1 440 minutes"],
        ),
        ("isn’t clear", ["1,440 minutes", "1h 90", "1h 2h", "an hour and a half", "5 mine", "2h!"]),
        ("isn’t clear", ["Friday", "Friday 20", "next Friday 20:00", "Friday 25:00", "Friday 20:00 EST"]),
        ("isn’t clear", ["Friday 13pm", "2027-02-30 20:00", "Monday 2027-01-22 20:00", "1/22 20:00"]),
        ("could be misread", ["8pm", "1.30h", "20:00", "Friday 8:00"]),
        ("not in the future", ["0m", "2027-01-15 08:59", "0001-01-01 00:00", f"<t:{NOW - 1}:F>"]),
        ("at most 30 days", ["31 days", "9999-12-31 23:59", "9" * 90 + "w", f"<t:{NOW}000>"]),
    ],
)
def test_any_other_start_is_refused_with_its_cause(cause, spellings):
    for typed in spellings:
        with pytest.raises(Refused, match=cause):
            start_time(typed, NOW, BERLIN)


@pytest.mark.parametrize(
    ("language", "delays"),
    [
        ("de", {"in 2 Tagen": 48, "in einer Stunde": 1, "1,5 Std.": 1.5, "in 20h": 20}),
        ("es-ES", {"3 dias": 72, "dentro de una hora": 1, "2 horas y 30 minutos": 2.5}),
        ("fr", {"2 jours": 48, "dans 20h30": 20.5, "dans une heure": 1, "20h 30m": 20.5, "36h": 36}),
        ("it", {"2d": 48, "tra un’ora": 1, "fra 3 giorni": 72}),
        ("pl", {"2 dni": 48, "za 1 godzinę": 1, "za 5 godzin": 5}),
        ("pt-BR", {"daqui a 2 horas": 2, "3 dias": 72, "em uma hora": 1}),
        ("ja", {"48時間": 48, "1時間半": 1.5, "２時間３０分後": 2.5, "あと3日": 72}),
    ],
)
def test_a_delay_may_be_in_the_typists_language_and_the_documented_ones_hold_in_all(language, delays):
    delays |= {"90m": 1.5, "1h30": 1.5, "2h 30m": 2.5, "in 3 days": 72}
    with speaking(language):
        assert {typed: (start_time(typed, NOW) - NOW) / HOUR for typed in delays} == delays


@pytest.mark.parametrize(
    ("language", "spellings"),
    [
        ("en-US", ["Saturday 20:30", "on sat at 8:30 PM", "Sat, 8.30p.m.", "2027-01-16T20:30"]),
        ("de", ["Samstag 20:30", "am Sa. um 20.30 Uhr", "Samstag 20 Uhr 30"]),
        ("es-ES", ["el sabado a las 20:30", "sáb 20:30 h"]),
        ("fr", ["samedi 20h30", "sam. à 20 h 30"]),
        ("it", ["sabato alle 20.30", "sab ore 20:30"]),
        ("pl", ["sobota 20:30", "sob. o godz. 20.30"]),
        ("pt-BR", ["sábado às 20h30", "no sab 20h30min"]),
        ("ja", ["土曜日 20:30", "土曜の20時30分", "土 ２０：３０"]),
    ],
)
def test_a_day_and_a_time_are_read_in_the_servers_zone(language, spellings):
    with speaking(language):
        for typed in *spellings, "Saturday 20:30", "2027-01-16 20:30":
            assert start_time(typed, NOW, BERLIN) == at("2027-01-16 20:30"), typed
            with pytest.raises(Refused, match="/camel-admin settings timezone"):
                start_time(typed, NOW)


def test_a_weekday_is_the_next_time_that_the_clock_shows_it():
    assert start_time("Friday 09:01", NOW, BERLIN) == at("2027-01-15 09:01")
    assert start_time("Friday 09:00", NOW, BERLIN) == at("2027-01-22 09:00")
    assert start_time("Friday 12am", NOW, BERLIN) == at("2027-01-22 00:00")
    assert start_time("Thursday 23:00", NOW, "Pacific/Honolulu") == NOW + HOUR
    assert start_time("Monday 20:00", at("2027-03-26 20:00"), BERLIN) == at("2027-03-26 20:00") + 71 * HOUR
    for day in "2027-03-27", "2027-10-30":
        with pytest.raises(Refused, match="clocks change"):
            start_time("Sunday 02:30", at(day), BERLIN)


@pytest.mark.parametrize(
    ("language", "typed"), [("fr", "20h30"), ("pt-BR", "20h30min"), ("es-ES", "20 h 30"), ("de", "20h30")]
)
def test_a_delay_that_is_also_a_time_of_day_is_asked_about(language, typed):
    with speaking(language):
        offered = suggestions(typed, NOW, BERLIN)
        assert [start_time(each, NOW, BERLIN) for each in offered] == [
            at("2027-01-15 20:30"),
            NOW + 20.5 * HOUR,
        ]
        with pytest.raises(Refused) as question:
            start_time(typed, NOW, BERLIN)
        assert all(f"`{label}`" in str(question.value) for label in offered)
        with pytest.raises(Refused, match=f"(?s)`{[*offered][1]}`.*settings timezone"):
            start_time(typed, NOW)
    assert start_time("20h30", NOW, BERLIN) == NOW + 20.5 * HOUR


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("zone", [None, "America/Argentina/Buenos_Aires", "America/Port-au-Prince"])
def test_a_suggestions_name_is_read_as_its_value(language, zone):
    typed = ["", "1w", "29d 23h 59m 59s", "8d 1h 1m 1s", "20h 0m", "5d", "sun 7pm", f"<t:{NOW + 600}>"]
    with speaking(language):
        offered = [pair for text in typed for pair in suggestions(text, NOW, zone).items()]
        assert len(offered) == (20 if zone else 12)
        for name, value in offered:
            assert len(name) <= 100 and start_time(name, NOW, zone) == start_time(value, NOW, zone), name


PIECES = [*"0129:.,- hmd時半", "20", "30", "fri", "pm", "in", "a", "<t:", ">", "2027-01-20", "(utc)"]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=6).map("".join), st.sampled_from(languages()))
def test_any_text_is_read_or_refused_and_a_stray_character_is_never_skipped(typed, language):
    with speaking(language):
        with suppress(Refused):
            assert NOW < start_time(typed, NOW, BERLIN) <= NOW + 30 * DAY
        for stray in f"{typed}?", f"~{typed}", f"{typed} zz":
            with pytest.raises(Refused):
                start_time(stray, NOW, BERLIN)


async def test_the_reading_is_shown_as_it_is_typed_and_can_be_picked(world):
    manager = world.person("Manager", permissions={"manage_guild": True, "create_events": True})

    async def offered(typed):
        return list(await manager.suggestions("/camel-cup new", "starts", typed))

    assert await offered("1h30") == ["in 1 hr 30 min"] and not await offered("fri")
    assert "settings timezone" in (await manager.command("/camel-cup new", starts="Friday 20:00")).text
    await manager.command("/camel-admin settings", timezone=BERLIN)
    assert len(await offered("")) == 13 and not await offered("soon")
    assert [name.split()[2] for name in await offered("fri 8:00")] == ["20:00", "08:00"]
    [name] = await offered("fri")
    assert name == "Friday 2026-01-02 20:00 (Europe/Berlin)"
    night = await Night.announced(world, starts=name)
    assert f"<t:{at('2026-01-02 20:00'):.0f}:F>" in night.post.text
