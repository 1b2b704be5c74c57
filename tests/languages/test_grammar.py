"""Sentences whose grammar depends on what is put into them."""

import re
from io import BytesIO

import pytest
from babel.messages.pofile import read_po

from bot.game.events import TicketTaken
from bot.game.pieces import Camel, Ticket
from bot.i18n import speaking
from bot.locales.__main__ import FOLDER
from cogs.table.story import turn_told
from tests.cogs.playing import ON_THE_LINE

MASCULINE = {
    "de": "Gastgeber|Partner|Tipper",
    "es-ES": "anfitrión|socio|campeón|pronosticador(es)?|cada uno",
    "fr": "hôte|champion|pronostiqueurs?|chacun|ton partenaire",
    "it": "socio|campione|pronosticator[ei]|ognuno",
    "pl": "gospodarz(em)?|partnera?|mistrz(owie)?|gracza|każdy",
    "pt-BR": "anfitrião|campeão|palpiteiros?|cada um",
}


@pytest.mark.parametrize("code", MASCULINE)
def test_no_one_who_is_named_is_given_a_gender(code):
    texts = [str(message.string) for message in read_po(BytesIO((FOLDER / f"{code}.po").read_bytes()))]
    naming = [text for text in texts if re.search(r"\{(names?|who)\}", text)]
    assert (
        naming
        and [text for text in naming if re.search(rf"(?<!\{{)\b({MASCULINE[code]})\b", text, re.I)] == []
    )


@pytest.mark.parametrize(
    ("code", "told"),
    [
        ("en-US", "Anna (by stand-in) took the Yellow 5 ticket."),
        ("de", "Anna (vertreten) nimmt den 5er-Wettschein für Gelb."),
        ("pl", "Anna (przez zastępcę) bierze kupon 5 na Żółtego."),
    ],
)
def test_the_player_stays_the_subject_and_the_colour_inflects(code, told):
    with speaking(code):
        assert turn_told(TicketTaken(0, Ticket(Camel.YELLOW, 5)), ["Anna"], stand_in=True) == told


@pytest.mark.parametrize(("people", "said"), [(2, "Du hast einen Platz"), (3, "Ihr habt Plätze")])
async def test_a_rematch_addresses_as_many_as_it_calls(world, people, said):
    first, *_ = await world.race(people, ["easy"] * (3 - people), start=ON_THE_LINE, language="de")
    world.dice.load("red 1")
    await first.command("roll")
    await first.tap("Revanche", world.said("🏆"))
    assert said in world.said("🔁").text


async def test_the_ticket_and_bet_buttons_have_the_marks(world):
    ada, *_ = await world.race(language="de")
    assert world.board().labels[2:4] == ["Grün (Gr) · 5", "Gelb (Ge) · 5"]
    assert {"Red wins", "Purple last"} <= set((await ada.tap("Zielwette")).labels)
    world.locales[ada.id] = "ja"
    assert (await ada.tap("Zielwette")).labels[0].count("赤") == 1
