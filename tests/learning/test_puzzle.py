import json
from datetime import UTC, date, datetime, timedelta
from functools import cache

import pytest

from bot.game.moves import Bet, PlaceTile, Shake, TakeTicket
from bot.game.record import Record, move_to_json
from bot.learning import puzzle as puzzles
from bot.players.computer import choose
from bot.players.hints import Adviser
from bot.players.levels import Level
from tests.cli.calls import output, refusal, result

DAYS = [date(2027, 1, 7) + timedelta(n) for n in range(4)]
puzzle_for = cache(puzzles.puzzle_for)


def test_any_week_has_a_ticket_a_tile_a_bet_and_a_roll_in_no_fixed_order():
    kinds = [puzzles.kind_for(DAYS[0] + timedelta(n)) for n in range(400)]
    weeks = {tuple(kinds[start : start + 7]) for start in range(len(kinds) - 6)}
    assert all(set(week) == {TakeTicket, PlaceTile, Bet, Shake} for week in weeks)
    assert len(weeks) > 100
    assert {type(puzzle_for(day).best) for day in DAYS} == set(kinds)


@pytest.mark.parametrize("day", DAYS, ids=str)
def test_the_answer_leads_in_races_that_the_search_never_saw_and_medium_misses_it(day):
    puzzle = puzzle_for(day)
    view = puzzle.view
    assert view.awaited == (puzzle.best.seat,)
    assert all(card.camel is None for card in view.cards if card.seat != view.turn)
    assert choose(view, view.turn, Level.MEDIUM, 0) != puzzle.best
    for seed in range(100, 104):
        (best, worth), (_, second), *_ = Adviser(view, view.turn, seed).ranked
        assert best == puzzle.best
        assert worth - second > 0.3


def test_a_search_that_runs_out_of_patience_still_finds_a_puzzle(monkeypatch):
    monkeypatch.setattr(puzzles, "PATIENCE", 0)
    puzzle = puzzles.puzzle_for(date.min)
    assert choose(puzzle.view, puzzle.best.seat, Level.HARD, 0) == puzzle.best


def test_the_command_gives_the_same_puzzle_as_a_record_that_hint_solves(tmp_path):
    got = result("puzzle", "--date", f" {DAYS[0]} ")
    puzzle = puzzle_for(DAYS[0])
    assert (got["date"], got["best"]) == (str(DAYS[0]), move_to_json(puzzle.best))
    assert Record.from_json(json.dumps(got["record"])) == puzzle.record
    (tmp_path / "puzzle.json").write_text(json.dumps(got["record"]), encoding="utf-8")
    assert result("hint", tmp_path / "puzzle.json")["move"] == got["best"]


def test_the_command_asks_for_today_in_utc_and_shows_no_rivals_card(monkeypatch):
    with_cards = next(puzzle_for(day) for day in DAYS if isinstance(puzzle_for(day).best, Bet))
    asked = []
    monkeypatch.setattr(puzzles, "puzzle_for", lambda day: asked.append(day) or with_cards)
    monkeypatch.setenv("COLUMNS", "200")
    before, printed = datetime.now(UTC).date(), output("puzzle")
    assert before <= asked[0] <= datetime.now(UTC).date()
    assert printed.count("hidden") == sum(card.camel is None for card in with_cards.view.cards)
    assert printed.index("Track") < printed.index("The answer") < printed.index("Bet on")


@pytest.mark.parametrize("typed", ["2027-02-30", "05/01/2027", "tomorrow", "9" * 5000], ids=lambda t: t[:10])
def test_a_bad_date_is_refused_with_an_example(typed):
    message = refusal("puzzle", "--date", typed)
    assert "YYYY-MM-DD" in message
    assert len(message) < 150
