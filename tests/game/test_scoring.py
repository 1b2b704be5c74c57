from dataclasses import replace

import pytest

from bot.game import errors
from bot.game.state import Player, seen_by
from bot.wording.rules import broken_rule
from tests.game.table import QUIET_LEG, Table

HOME_STRAIGHT = "1:purple 2:yellow 3:green 4:blue 9:white 10:black 16:red"


def with_coins(table, seat, coins):
    table.game = table.game.with_player(seat, replace(table.game.players[seat], coins=coins))
    return table


def test_a_leg_ends_after_the_fifth_die_has_moved_its_camel():
    table = Table().play("ticket blue", "roll white 1", "roll green 1", "roll yellow 1", "roll purple 1")
    assert (table.game.leg, table.game.coins) == (1, (3, 3, 3))
    _, settled = table.play("roll blue 3").events
    assert settled.board.pyramid == ("red",)
    assert settled.board.stacks[7] == ("blue", "green")
    assert table.game.leg == 2


@pytest.mark.parametrize(
    ("camel", "paid"),
    [
        ("red", [5, 3, 2, 2]),
        ("blue", [1] * 4),
        ("green", [-1] * 4),
        ("yellow", [-1] * 4),
        ("purple", [-1] * 4),
    ],
)
def test_a_ticket_pays_its_value_on_the_leader_1_on_the_second_and_otherwise_costs_1(camel, paid):
    game = Table(players=4).play(*[f"ticket {camel}"] * 4, *QUIET_LEG).game
    assert [coins - 3 - rolls for coins, rolls in zip(game.coins, (2, 1, 1, 1), strict=True)] == paid


def test_the_rulebooks_leg_pays_9():
    table = Table().play(
        *("ticket red", "ticket red", "roll red 1"),
        *("ticket red", "roll blue 1", "roll green 1"),
        *("ticket blue", "ticket yellow", "ticket yellow"),
        *("ticket green", "ticket yellow", "ticket yellow"),
        *("roll yellow 1", "ticket purple", "ticket purple"),
        "roll purple 1",
    )
    assert table.game.coins[0] == 3 + 9


def test_a_leg_is_settled_as_one_total_and_coins_stop_at_0():
    leg = "ticket purple", "ticket purple", *QUIET_LEG[:1], "ticket red", "ticket purple", "ticket purple"
    table = with_coins(with_coins(Table(), 0, 0), 1, 0).play(*leg, *QUIET_LEG[1:])
    assert [payout.total for payout in table.events[1].payouts[:2]] == [-1 + 5 + 2, -1 - 1 + 1]
    assert table.game.coins[:2] == (6, 0)


def test_everything_goes_back_after_a_leg_but_the_finish_cards():
    table = Table(players=6).play("partner 1", "tile 12 boo", "ticket red", "bet winner red", *QUIET_LEG)
    game = table.play("0: copy 1", "1: copy 0").game
    assert game.players == tuple(Player(coins) for coins in game.coins)
    assert (len(game.pyramid), game.top_ticket(game.ranking[0]).value, len(game.cards)) == (6, 5, 1)


def partners():
    """Seat 0 took the red 5 before seat 1 picked it. Each rolls once."""
    return Table(players=6).play("ticket red", "partner 0", "ticket blue", *QUIET_LEG)


def test_the_leg_waits_for_its_partners_who_answer_in_any_order_and_spend_no_turn():
    table = partners()
    assert (table.game.awaited, table.game.coins[:2]) == ((0, 1), (3, 3))
    assert table.play("1: copy 5").game.awaited == (0,)
    assert table.play("0: copy 1").game.awaited == (2,)
    assert table.game == partners().play("0: copy 1", "1: copy 5").game


@pytest.mark.parametrize("reward", [5, 1, 0])
def test_the_bank_pays_a_copy_of_one_ticket_or_none_and_the_partner_loses_nothing(reward):
    assert partners().play("0: copy 0", f"1: copy {reward}").game.coins[:2] == (3 + 5 + 1, 3 + 1 + reward)


@pytest.mark.parametrize(
    ("moves", "error", "rule"),
    [
        (["1: copy 3"], errors.NoSuchReward, "copy 5, 1 or 0"),
        (["1: copy 6"], errors.NoSuchReward, "copy 5, 1 or 0"),
        (["1: copy -1"], errors.NoSuchReward, "copy 5, 1 or 0"),
        (["0: copy 5"], errors.NoSuchReward, "copy 1 or 0"),
        (["2: copy 0"], errors.NothingToCopy, "A partner copies"),
        (["1: copy 5", "1: copy 1"], errors.NothingToCopy, "once"),
        (["ticket red"], errors.RewardsFirst, "must copy"),
    ],
)
def test_an_illegal_copy_names_its_rule(moves, error, rule):
    table = partners().play(*moves[:-1])
    with pytest.raises(error) as refusal:
        table.play(moves[-1])
    assert rule in broken_rule(refusal.value)


def test_tile_coins_finish_cards_and_losing_tickets_leave_nothing_to_copy():
    table = Table(players=8).play("partner 1", "tile 10 boo", "partner 3", "ticket purple", "roll red 2")
    table.play(*QUIET_LEG[1:4], "bet winner red", "bet winner red", "ticket purple", "bet winner red")
    game = table.play("roll purple 1").game
    assert (game.leg, game.copying, game.coins[:4]) == (2, (), (3, 4, 2, 2))


def test_the_race_ends_at_once_and_settles_the_leg():
    table = Table(HOME_STRAIGHT).play("ticket red", "roll red 1")
    assert [event.kind for event in table.events] == ["roll", "leg", "finish"]
    assert (table.game.coins, table.game.winners, table.game.awaited) == ((8, 4, 3), (0,), ())
    with pytest.raises(errors.RaceOver):
        table.play("ticket blue")


def test_standing_on_16_or_on_1_ends_nothing():
    assert (
        not Table("2:white 9:blue,green,yellow,purple,black 15:red")
        .play("roll red 1", "roll white 1")
        .game.over
    )


def test_a_finish_on_the_fifth_die_settles_the_leg_once():
    game = Table(HOME_STRAIGHT).play("ticket red", *QUIET_LEG[1:], "roll red 1").game
    assert (game.over, game.coins) == (True, (3 + 5 + 1, 3 + 2, 3 + 2))


def test_a_tile_can_send_a_unit_over_the_line_and_is_paid():
    table = Table("1:purple,yellow,green,blue 9:white,black 15:red").play("tile 16 cheer", "roll red 1")
    assert (table.game.over, table.game.stacks[17], table.game.coins) == (True, ("red",), (4, 4, 3))


def test_a_crazy_camel_ends_the_race_backwards_and_its_riders_lose():
    table = Table("1:white,red,blue 4:green 5:yellow 6:purple 12:black")
    game = table.play("bet loser red", "bet winner purple", "roll black 1").game
    assert game.ranking == ("purple", "yellow", "green", "blue", "red")
    assert (game.over, game.coins) == (True, (11, 11, 4))
    assert game.winners == (0, 1)


def test_a_crazy_camel_ends_the_race_alone_too():
    assert Table("2:white 4:red,blue,green,yellow,purple 12:black").play("roll white 2").game.over


def test_partners_copy_in_the_last_leg_before_the_cards_are_turned_over():
    table = Table(HOME_STRAIGHT, players=6).play("ticket red", "partner 0", "bet winner red", "roll red 1")
    assert (table.game.over, table.game.awaited, seen_by(table.game).cards[0].camel) == (False, (1,), None)
    game = table.play("1: copy 5").game
    assert (game.over, game.coins, seen_by(game).cards[0].camel) == (True, (8, 8, 11, 4, 3, 3), "red")


@pytest.mark.parametrize(("pile", "right"), [("winner", "red"), ("loser", "purple")])
@pytest.mark.parametrize(
    ("cards", "paid"),
    [
        ("wrong wrong right right", [-1, -1, 8, 5]),
        ("right wrong wrong right right", [8, -1, -1, 5, 3]),
        ("right " * 7, [8, 5, 3, 2, 1, 1, 1]),
    ],
)
def test_a_pile_pays_its_right_cards_in_order(pile, right, cards, paid):
    bets = [f"bet {pile} {right if card == 'right' else 'green'}" for card in cards.split()]
    game = Table(HOME_STRAIGHT, players=8).play(*bets, "roll red 1").game
    assert [coins - 3 for coins in game.coins[: len(paid)]] == paid


def test_coins_stop_at_0_after_each_card_and_the_winner_pile_comes_first():
    table = with_coins(with_coins(Table(HOME_STRAIGHT), 0, 0), 1, 0)
    table.play("bet loser purple", "bet loser blue", "ticket red", "bet winner blue", "bet winner red")
    assert table.play("roll red 1").game.coins[:2] == (0 + 8, 8 - 1)
    assert [(card.prize, card.paid) for card in table.events[-1].reveals] == [
        (-1, 0),
        (8, 8),
        (8, 8),
        (-1, -1),
    ]
