from collections import Counter
from random import Random

import pytest

from bot.game import errors
from bot.game.moves import Shake
from bot.game.pieces import Die
from bot.game.rules import resolve
from bot.game.state import seen_by
from bot.wording.rules import broken_rule
from tests.game.table import QUIET_LEG, Table


@pytest.mark.parametrize("players", [3, 8])
def test_everyone_starts_with_three_coins_and_five_cards_and_all_six_dice_are_in(players):
    game = Table(players=players).game
    assert game.coins == (3,) * players
    assert game.hand(0) == ("red", "blue", "green", "yellow", "purple")
    assert game.pyramid == tuple(Die)


@pytest.mark.parametrize("players", [2, 9])
def test_a_game_has_three_to_eight_players(players):
    with pytest.raises(errors.ImpossiblePosition, match="3 to 8 players"):
        Table(players=players)


def test_turns_go_round_in_seat_order_and_continue_across_legs():
    table = Table()
    assert [table.play(move).game.turn for move in QUIET_LEG] == [1, 2, 0, 1, 2]
    assert table.game.leg == 2


def test_tickets_are_free_and_taken_in_the_order_5_3_2_2_and_one_player_may_hold_several():
    game = Table().play(*["ticket red"] * 4).game
    assert [[ticket.value for ticket in player.tickets] for player in game.players] == [[5, 2], [3], [2]]
    assert game.coins == (3, 3, 3)


def test_a_tile_may_go_on_16_next_to_a_camel_and_two_from_another_tile():
    table = Table("1:red,blue,green,yellow,purple 15:white,black")
    assert table.play("tile 16 cheer", "tile 2 boo", "tile 4 boo").game.tile_owners == {16: 0, 2: 1, 4: 2}


def test_a_tile_is_lifted_first_so_it_may_shift_by_one_and_turn_over():
    table = Table().play("tile 10 cheer", "ticket red", "ticket red", "tile 11 boo")
    assert table.game.tiles == {11: "boo"}
    assert table.events[0].lifted_from == 10


def test_landing_on_a_tile_pays_its_owner_at_once_and_the_tile_stays():
    table = Table().play("tile 6 cheer", "roll blue 2", "roll green 3")
    assert table.game.coins == (5, 3, 3)
    assert table.game.tiles == {6: "cheer"}
    assert table.events[0].tile_owner == 0


def test_a_crazy_camel_pays_a_tile_too_and_passing_over_pays_nothing():
    assert Table().play("tile 14 boo", "roll white 1").game.coins == (4, 3, 3)
    assert Table().play("tile 14 boo", "roll white 2").game.coins == (3, 3, 3)


def test_a_rolled_die_stays_out_and_its_ticket_pays_only_when_the_leg_ends():
    game = Table().play("roll red 1", "roll black 1").game
    assert game.pyramid == ("blue", "green", "yellow", "purple")
    assert [player.pyramid_tickets for player in game.players] == [1, 1, 0]
    assert game.coins == (3, 3, 3)


def test_each_die_left_is_as_likely_as_another_and_so_is_each_of_its_faces():
    game, rng = Table().play(*QUIET_LEG[:4]).game, Random(0)
    rolls = Counter((roll.die, roll.pips) for roll in (resolve(game, Shake(1), rng) for _ in range(6_000)))
    shares = {"purple": 1_000, "white": 500, "black": 500}
    assert rolls == pytest.approx(
        {(face, pips): n for face, n in shares.items() for pips in (1, 2, 3)}, rel=0.15
    )


def test_a_finish_card_shows_who_and_which_pile_but_its_colour_only_to_its_owner():
    table = Table().play("bet winner red", "bet loser blue")

    def seen(seat):
        return [(card.seat, card.pile, card.camel) for card in seen_by(table.game, seat).cards]

    assert seen(None) == seen(2) == [(0, "winner", None), (1, "loser", None)]
    assert seen(1) == [(0, "winner", None), (1, "loser", "blue")]
    assert "blue" not in repr(table.events)
    assert {card.camel for card in table.play(*QUIET_LEG).events[1].board.cards} == {None}


def test_only_the_picker_spends_a_turn_on_a_partnership():
    game = Table(players=6).play("partner 1").game
    assert [player.partner for player in game.players] == [1, 0, None, None, None, None]
    assert game.turn == 1


ROUND = "ticket green", "ticket green"


@pytest.mark.parametrize(
    ("moves", "error", "rule"),
    [
        (["1: roll red 1"], errors.OutOfTurn, "seat 0's turn"),
        (["-1: roll red 1"], errors.OutOfTurn, "seat 0's turn"),
        (["ticket red"] * 5, errors.NoTicketLeft, "four Red tickets"),
        (["ticket white"], errors.NotARacer, "Crazy camels"),
        (["bet loser black"], errors.NotARacer, "Crazy camels"),
        (["bet winner red", *ROUND, "bet loser red"], errors.CardAlreadyPlayed, "used once"),
        (["bet winner red", *QUIET_LEG, "bet winner red"], errors.CardAlreadyPlayed, "used once"),
        (["tile 1 boo"], errors.TileNotAllowed, "space 1"),
        (["roll purple 1", "tile 1 boo"], errors.TileNotAllowed, "space 1"),
        (["tile 0 boo"], errors.TileNotAllowed, "no space 0"),
        (["tile 17 boo"], errors.TileNotAllowed, "no space 17"),
        (["tile 8 boo"], errors.TileNotAllowed, "a camel stands on 8"),
        (["tile 15 boo"], errors.TileNotAllowed, "a camel stands on 15"),
        (["tile 10 boo", "tile 10 boo"], errors.TileNotAllowed, "already one on 10"),
        (["tile 10 boo", "tile 9 boo"], errors.TileNotAllowed, "next to"),
        (["tile 10 boo", "tile 11 boo"], errors.TileNotAllowed, "next to"),
        (["tile 10 boo", *ROUND, "tile 10 cheer"], errors.TileNotAllowed, "flipped"),
        (["tile 10 boo", *ROUND, "tile 10 boo"], errors.TileNotAllowed, "where it lies"),
        (["roll red 0"], errors.ImpossiblePips, "1, 2 or 3"),
        (["roll red 4"], errors.ImpossiblePips, "1, 2 or 3"),
        (["roll red 1", "roll red 2"], errors.DieAlreadyOut, "Red die is already out"),
        (["roll white 1", "roll black 2"], errors.DieAlreadyOut, "Grey die is already out"),
        (["copy 0"], errors.NoPartnerships, "6 or more"),
    ],
)
def test_an_illegal_move_names_its_rule(moves, error, rule):
    table = Table().play(*moves[:-1])
    with pytest.raises(error) as refusal:
        table.play(moves[-1])
    assert rule in broken_rule(refusal.value)


@pytest.mark.parametrize(
    ("players", "moves", "rule"),
    [
        (5, ["partner 1"], "6 or more"),
        (5, ["3: partner 1"], "6 or more"),
        (6, ["copy 0"], "after a leg's last roll"),
        (6, ["partner 0"], "another player"),
        (6, ["partner 6"], "another player"),
        (6, ["partner -1"], "another player"),
        (6, ["partner 1", "partner 2"], "one partner per leg"),
        (6, ["partner 2", "partner 2"], "already has a partner"),
        (6, ["partner 2", "partner 0"], "already has a partner"),
    ],
)
def test_a_partnership_needs_six_players_and_two_who_are_free(players, moves, rule):
    table = Table(players=players).play(*moves[:-1])
    with pytest.raises(errors.IllegalMove) as refusal:
        table.play(moves[-1])
    assert rule in broken_rule(refusal.value)


def test_a_logged_refusal_does_not_show_a_finish_card():
    table = Table().play("bet winner purple", *ROUND)
    with pytest.raises(errors.CardAlreadyPlayed) as refusal:
        table.play("bet loser purple")
    assert str(refusal.value) == repr(refusal.value) == "CardAlreadyPlayed()"
