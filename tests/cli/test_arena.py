import pytest

from bot.players import arena
from tests.cli.calls import call, refusal, result
from tests.players.games import EASY, HARD, MEDIUM


@pytest.mark.slow
def test_the_same_seed_gives_the_same_games_on_any_number_of_cores():
    got = result("arena", "--seats", "Easy, medium,", "EASY", "--games", 4, "--seed", 5, "--luck")
    games = [arena.contest([EASY, MEDIUM, EASY], 5, True, number) for number in range(4)]
    entrants = list(zip(*games, strict=True))
    assert (got["games"], sum(got["wins"])) == (4, pytest.approx(4))
    assert got["wins"] == [sum(game.win for game in entrant) for entrant in entrants]
    assert got["luck"] == [sum(game.luck for game in entrant) / 4 for entrant in entrants]
    assert got["coins"][1] > max(got["coins"][::2])
    assert min(got["errors"]["coins"]) > 0


def test_a_terminal_gets_a_progress_bar_and_shares_with_their_error(monkeypatch):
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", "xterm")
    status, out, err = call("arena", "--seats", "easy,easy,easy", "--games", 3)
    assert (status, out.count("% ± ")) == (0, 3)
    assert "Playing" in err


def test_every_entrant_gets_every_seat_and_its_own_result(monkeypatch):
    records, play_game = [], arena.play_game

    def all_easy(levels, seed):
        records.append((levels, play_game([EASY] * 3, seed)))
        return records[-1][1]

    monkeypatch.setattr(arena, "play_game", all_easy)
    for number in range(3):
        results = arena.contest([HARD, MEDIUM, EASY], 0, False, number)
        levels, record = records[-1]
        assert levels.index(HARD) == number
        assert [r.coins for r in results] == [record.coins[levels.index(x)] for x in (HARD, MEDIUM, EASY)]


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["--seats", "hard,medium"], "3 to 8 levels, not 2"),
        (["--seats", "easy," * 9], "3 to 8 levels, not 9"),
        (["--seats", "hard,medium,expert"], "'expert' is not a level"),
        (["--games", "0"], "equal to 1"),
        (["--games", "20001"], "20000"),
        (["--games", "many"], "--games"),
        (["--seed", "-1"], "--seed"),
    ],
)
def test_refusals_name_the_cause(args, cause):
    assert cause in refusal("arena", *args)
