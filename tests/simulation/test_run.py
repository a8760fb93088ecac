import pytest

from demine import FormatError, Game, LimitExceeded, analyze, compare, simulate
from demine.board import Board
from demine.play.player import Player
from demine.play.policies import POLICIES
from demine.simulation import batch
from demine.simulation.referee import Referee
from tests.simulation import bots


def replayed(board, policy, **options):
    """Whether `policy` wins a `Game`, which floods, and how many of its clicks were not safe."""
    game, player, guesses = Game(board, **options), Player(policy), 0
    size = game.board
    player.start(size.width, size.height, size.mines, options["first_click"] == "opening")
    while not game.over:
        index = player.next_cell()
        cell, before = player.knowledge.cell(index), game.position
        if game.layout is not None and before.cells[cell] < 0:
            guesses += cell not in analyze(before).safe
        game.open(cell)
        if not game.lost:
            player.see(index, int(game.position.cells[cell]))
    return game.won, guesses


@pytest.mark.parametrize("first_click", ["safe", "opening"])
@pytest.mark.parametrize("policy", ["fast", pytest.param("best", marks=pytest.mark.large)])
def test_the_compiled_loop_agrees_with_games_played_one_by_one(policy, first_click):
    options = {"seed": -3, "first_click": first_click}
    outcomes = [replayed("5x4x4", policy, number=number, **options) for number in range(12)]
    result = simulate("5x4x4", 12, policy=policy, jobs=1, **options)
    assert (result.wins, result.guesses) == tuple(map(sum, zip(*outcomes, strict=True)))


@pytest.mark.large
@pytest.mark.parametrize(("policy", "games"), [("fast", 300), ("best", 100), ("deep", 10)])
def test_a_game_does_not_depend_on_those_that_the_player_saw_before(policy, games):
    def referee():
        return Referee(policy, Board(16, 16, 52), 3, False)

    veteran = referee()
    assert [veteran.play(n) for n in range(games)] == [referee().play(n) for n in range(games)]


@pytest.mark.large
@pytest.mark.parametrize("policy", POLICIES)
def test_a_win_rate_that_is_known_exactly(policy):
    # Whatever is clicked first on 2x2 shows a 1, which leaves two safe cells among three.
    result = simulate("2x2x1", 20_000, seed=1, policy=policy, jobs=1)
    low, high = result.interval
    assert low - 0.004 < 1 / 3 < high + 0.004
    assert result.guesses_per_game == pytest.approx(5 / 3, abs=0.015)


@pytest.mark.parametrize("policy", [*POLICIES, bots.first_covered])
@pytest.mark.parametrize("board", ["1x1x0", "4x3x0", "3x3x8"])
def test_a_board_that_the_first_click_wins(board, policy):
    result = simulate(board, 3, seed=1, policy=policy, jobs=1)
    assert (result.games, result.wins, result.guesses) == (3, 3, 0)


def test_the_result_so_far_is_that_of_a_shorter_run():
    reports = []
    options = {"seed": 10**5000, "policy": bots.first_covered}
    result = simulate("3x3x1", 40, progress=reports.append, **options)
    assert len(reports) > 3
    assert reports == [simulate("3x3x1", report.games, **options) for report in reports]
    assert reports[-1] == result


def test_a_run_with_no_seed_tells_which_it_drew():
    result = simulate("3x3x1", 20, policy=bots.first_covered)
    assert result == simulate("3x3x1", 20, policy=bots.first_covered, seed=result.seed)


def test_a_comparison_pairs_the_games():
    def winners(policy):
        games = [Game("4x2x1", seed=8, number=number) for number in range(60)]
        for game in games:
            while not game.over:
                game.open(policy(game.position))
        return {number for number, game in enumerate(games) if game.won}

    first, second = winners(bots.first_covered), winners(bots.last_covered)
    assert all([first & second, first - second, second - first])
    result = compare("4x2x1", 60, seed=8, policy=bots.first_covered, against=bots.last_covered)
    assert (result.only_first, result.only_second) == (len(first - second), len(second - first))
    assert result.difference == (len(first) - len(second)) / 60
    assert result.second == simulate("4x2x1", 60, seed=8, policy=bots.last_covered)


def test_a_limit_names_its_game(monkeypatch):
    class Overworked(batch.UserReferee):
        def play(self, number):
            if number == 5:
                raise LimitExceeded("too tangled")
            return super().play(number)

    monkeypatch.setattr(batch, "UserReferee", Overworked)
    with pytest.raises(LimitExceeded, match="in game 5 of seed 77, a position is too tangled"):
        simulate("3x3x1", 9, seed=77, policy=bots.first_covered)


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"board": "3x3x9"}, FormatError, "too many mines"),
        ({"board": "3x3x6", "first_click": "opening"}, FormatError, "too many mines"),
        (
            {"board": "3x3x5", "first_click": "opening", "policy": lambda position: (1, 1)},
            FormatError,
            "in game 0 of seed 1.*at r2c2 leaves room for 0",
        ),
        ({"games": 0}, FormatError, "games is a whole number"),
        ({"games": 1e3}, FormatError, "games is a whole number"),
        ({"games": 10**19}, LimitExceeded, "games is past"),
        ({"jobs": -1}, FormatError, "jobs is a whole number"),
        ({"jobs": 10**6}, LimitExceeded, "jobs is past"),
        ({"seed": "1"}, FormatError, "seed must be an integer"),
        ({"policy": "bets"}, FormatError, "not a policy"),
        ({"policy": None}, FormatError, "not a policy"),
        ({"policy": "no_such_bot:choose"}, FormatError, "No module named"),
        ({"policy": "math:choose"}, FormatError, "no attribute 'choose'"),
        ({"policy": "math:pi"}, FormatError, "not a function"),
        ({"policy": "bots/mine.py:choose"}, FormatError, "as in bots.mine:choose"),
        ({"checkpoint": 3}, FormatError, "path of a file"),
        ({"progress": True}, FormatError, "progress is a function"),
    ],
)
def test_bad_input_is_refused(options, error, cause):
    with pytest.raises(error, match=cause):
        simulate(**{"board": "3x3x1", "games": 2, "seed": 1} | options)
