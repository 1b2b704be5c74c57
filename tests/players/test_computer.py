from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from bot.game.legal import choices
from bot.game.moves import Bet, Copy, Partner, PlaceTile, Roll, Shake, TakeTicket
from bot.game.pieces import RACERS, Camel, Pile, Side
from bot.game.rules import play, resolve
from bot.game.state import Game, seen_by
from bot.game.track import line_up, space_of
from bot.players.computer import choose
from bot.players.levels import Level
from tests.game.table import QUIET_LEG, Table
from tests.players.games import EASY, HARD, MEDIUM, MIXED_SIX, played, view_of

RUNAWAY = "1:purple,yellow,green,blue 14:red 9:white,black"
"""Red is sure to lead the leg, and all but sure to win."""


def choice(table, level, seed=1, **options):
    return choose(*view_of(table), level, seed, **options)


@pytest.mark.parametrize("level", Level)
def test_every_level_uses_all_five_actions_and_copies(level):
    unused = {Roll, TakeTicket, PlaceTile, Bet, Partner, Copy}
    for seed in range(20):
        levels = MIXED_SIX if level is HARD else (level,) * 6
        unused -= {type(move) for move in played(levels, seed).moves if levels[move.seat] is level}
        if not unused:
            break
    assert not unused


@pytest.mark.parametrize("level", Level)
def test_other_players_face_down_colours_never_change_a_choice(level):
    rng = Random(1)
    games = [step.before for step in played(MIXED_SIX, 0).steps() if len(step.before.cards) > 2][::6]
    assert games
    for game in games:
        seat = game.awaited[0]
        hands = {other: rng.sample(RACERS, 5) for other in range(6) if other != seat}
        cards = tuple(c if c.seat == seat else replace(c, camel=hands[c.seat].pop()) for c in game.cards)
        chosen = choose(seen_by(game, seat), seat, level, 7)
        assert chosen == choose(seen_by(replace(game, cards=cards), seat), seat, level, 7)
        assert chosen in choices(game, seat)


@pytest.mark.parametrize("level", Level)
def test_every_level_copies_the_best_reward(level):
    table = Table(players=6).play("ticket red", "partner 0", "ticket blue", "ticket blue", *QUIET_LEG)
    assert choose(seen_by(table.game, 1), 1, level, 1) == Copy(1, 5)


def test_a_stand_in_leaves_the_finish_cards_alone():
    assert choice(Table(RUNAWAY), MEDIUM) == Bet(0, Pile.WINNER, Camel.RED)
    assert choice(Table(RUNAWAY), MEDIUM, finish_cards=False) == TakeTicket(0, Camel.RED)


def test_a_seat_that_is_not_awaited_has_no_move():
    with pytest.raises(ValueError, match="Seat 1 has no move"):
        choose(seen_by(Table().game, 1), 1, MEDIUM, 1)


def test_medium_takes_earlier_cards_to_be_right_and_hard_does_not():
    """Four cards went on each pile when Red looked hopeless. Now it is one roll from home."""
    table = Table("1:red 8:purple,yellow,green,blue 15:white,black", 4)
    table.play("bet winner blue", "bet winner green", "bet winner blue", "bet winner yellow")
    table.play("bet loser green", "bet loser red", "bet loser red", "bet loser red")
    table.game = replace(table.game, stacks=Table(RUNAWAY.replace("14", "16")).game.stacks)
    table.play(*["ticket red"] * 4)
    assert not isinstance(choice(table, MEDIUM), Bet)
    assert choice(table, HARD) == Bet(0, Pile.WINNER, Camel.RED)


def test_medium_places_only_a_booing_tile_and_only_from_its_hand():
    """1.46 units are expected on space 4, and 1.33 on space 3."""
    table = Table("1:purple,yellow,green 2:blue,red 6:white,black")
    table.play(*(f"ticket {camel}" for camel in RACERS for _ in range(3)))
    assert choice(table, MEDIUM, finish_cards=False) in (PlaceTile(0, 3, Side.BOO), PlaceTile(0, 4, Side.BOO))
    table.play("tile 12 boo", "bet winner red", "bet winner red")
    assert not isinstance(choice(table, MEDIUM, finish_cards=False), PlaceTile)


def test_medium_rolls_when_nothing_is_worth_more_than_a_coin():
    table = Table(RUNAWAY).play(*["ticket red"] * 4, "tile 3 boo")
    assert choice(table, MEDIUM, finish_cards=False) == Shake(2)


@pytest.mark.parametrize("level", [MEDIUM, HARD])
def test_a_partner_is_picked_for_their_best_ticket(level):
    table = Table(players=6).play("roll red 3", "ticket red", "ticket red")
    assert choice(table, level, finish_cards=False) == Partner(3, 1)


def test_hard_puts_its_tile_where_it_saves_its_tickets():
    """The last roll can only help Blue past Red by landing on Red's space or beyond it."""
    table = Table("1:purple 2:yellow 3:green 7:blue 8:red 15:white 16:black")
    table.play("ticket red", "roll purple 1", "roll yellow 1", "ticket red", "roll green 1", "roll red 1")
    table.play("ticket red", "ticket blue", "ticket blue", "ticket red", "ticket blue", "ticket blue")
    assert choice(table, HARD, finish_cards=False) == PlaceTile(0, 10, Side.BOO)


def test_hard_takes_a_long_shot_only_when_nothing_else_can_win():
    table = Table("1:purple 2:yellow 3:green 14:blue 16:red 9:white,black")
    table.play("roll purple 1", "roll yellow 1", "roll green 1")

    def when_rivals_have(coins):
        for seat in (1, 2):
            table.game = table.game.with_player(seat, replace(table.game.players[seat], coins=coins))
        return choice(table, HARD)

    table.play("bet loser green", "bet winner red", "bet winner red")
    assert when_rivals_have(0).camel is Camel.RED
    assert when_rivals_have(16).camel is Camel.BLUE


@pytest.mark.slow
def test_hard_stops_moving_its_tile_at_a_table_that_is_slow_to_roll():
    moved = [
        step.before
        for seed in range(2)
        for step in played((HARD,) * 3, seed).steps()
        if isinstance(step.move, PlaceTile) and step.events[0].lifted_from
    ]
    assert moved
    for game in moved[:5]:
        slow = replace(game, moves_played=1000)
        assert not isinstance(choose(seen_by(slow, slow.turn), slow.turn, HARD, 1), PlaceTile)


def test_a_first_timer_beats_easy():
    """Back the leader while a big ticket is left, bet on it near the line, and otherwise roll."""

    def first_timer(game):
        leader = game.ranking[0]
        if space_of(game.stacks, leader) >= 13 and len(game.hand(0)) == 5:
            return Bet(0, Pile.WINNER, leader)
        ticket = game.top_ticket(leader)
        return TakeTicket(0, leader) if ticket and ticket.value > 2 else Shake(0)

    wins = Counter()
    for seed in range(30):
        dice = Random(seed)
        game = replace(Game.begin(line_up(dice), 3), turn=seed % 3)
        while not game.over:
            seat = game.turn
            chosen = choose(seen_by(game, seat), seat, EASY, seed) if seat else first_timer(game)
            game, _ = play(game, resolve(game, chosen, dice))
        wins.update(game.winners)
    assert wins[0] > 15
