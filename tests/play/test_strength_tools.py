import json
from argparse import Namespace
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from benchmarks.strength import book_worth, compare, rollouts
from benchmarks.strength.compare import score_game
from demine import simulate
from demine.board import Board
from demine.play.evaluation.shape_codes import rows_by_code
from demine.play.evaluation.value import ValueFunction, shipped_parameters
from demine.play.player import Player
from demine.play.policies import POLICIES
from fitting.play.fit_value import fit
from fitting.play.network import Network, blank_parameters, with_shapes
from fitting.play.options import read_policy
from fitting.play.positions import Positions, commonest_shapes, play_positions
from fitting.play.self_play import SelfPlay
from fitting.play.survival import SurvivingGame
from tests import oracle
from tests.play.test_parts import looked_at


@pytest.mark.large
@pytest.mark.parametrize("rule", ["safe", "opening"])
def test_surviving_games_agree_with_plain_ones(rule):
    board, player, losses = Board(9, 9, 18), Player("fast"), Counter()
    games = (SurvivingGame(player, board, rule == "opening", 1, number) for number in range(4000))
    scores = np.array([score_game(player, game, losses) for game in games])
    plain = simulate(board, 10_000, seed=1, policy="fast", first_click=rule, jobs=1)
    error = (scores.var() / len(scores) + 0.25 / plain.games) ** 0.5
    assert abs(scores.mean() - plain.win_rate) < 3 * error
    assert losses.total() == pytest.approx(2 * (1 - scores).sum())  # By kind, and by number.


@pytest.mark.large
@pytest.mark.parametrize("guess", [(0, 1), (0, 2), (2, 2)])
def test_rollouts_from_a_clue_find_the_chance_of_perfect_play(guess):
    board, clues = Board(3, 3, 2), [((0, 0), 1)]
    options = Namespace(policy="best", board=board, seed=1, clues=clues)
    (safety,) = rollouts.safeties(board, clues, [guess])
    scores = safety * np.array(rollouts.play_batch(options, guess, 0))
    exact = oracle.win_chances([[1, -1, -1], [-1] * 3, [-1] * 3], 2)[guess]
    assert scores.mean() == pytest.approx(exact, abs=1e-9 + 3 * scores.std() / len(scores) ** 0.5)


@pytest.mark.large
def test_looking_ahead_takes_out_luck_and_adds_no_bias():
    board, play = Board(9, 9, 18), SelfPlay()
    worths, scores = [], []
    for number in range(600):
        game = SurvivingGame(play.player, board, False, 1, number, [((0, 0), 1)])
        worths.append(play.worth(game, guess := play.player.knowledge.index(0, 2)))
        game = SurvivingGame(play.player, board, False, 1, number, [((0, 0), 1)])
        game.open(guess)
        scores.append(60 / 77 * score_game(play.player, game, Counter()))
    worths, scores = np.array(worths), np.array(scores)
    assert worths.std() < 0.85 * scores.std()
    assert abs((worths - scores).mean()) < 3 * (worths - scores).std() / len(scores) ** 0.5


@pytest.mark.large
def test_a_bad_book_move_is_worth_less_than_nothing(monkeypatch):
    key, player = "r1c1=2, 479 uncertain", Player(replace(POLICIES["fast"], book=False))
    monkeypatch.setattr(book_worth, "shipped_book", lambda: {key: "r1c2"})
    gain, error = book_worth.gain(player, {key: 0.5}, 400, 1)
    # A safety of 1/3 in place of 0.8, in half of the games, of which about 0.45 are won after it.
    assert gain == pytest.approx(0.5 * (1 / 3 - 0.8) * 0.45, abs=0.03)
    assert 0 < error < 0.01


@pytest.mark.large
def test_the_shipped_function_is_right_on_average():
    positions = play_positions(shipped_parameters(), 5, range(300))
    network = Network(shipped_parameters(), positions.features)
    estimates = network.estimates(
        network.scaled(positions.features), positions.shapes(len(network.codes))
    )
    assert abs((positions.targets(estimates, 0.8) - estimates).mean()) < 0.005


@pytest.mark.large
def test_fitting_from_nothing_learns_and_the_kernel_agrees():
    blank = blank_parameters()
    start = with_shapes(blank, commonest_shapes(with_shapes(blank, []), 1, range(20), 500))
    batch = play_positions(start, 1, range(100))
    network, shapes = Network(start, batch.features), batch.shapes(500)

    def error():
        estimates = network.estimates(network.scaled(batch.features), shapes)
        return np.mean((batch.targets(estimates, 1) - estimates) ** 2)

    before = error()
    fit(network, [batch] * 60, 1e-2, 1)
    assert error() < 0.6 * before

    fitted = network.parameters([shapes])
    chooser, _ = looked_at([[1, -1, -1, -1, -1], [2, -1, -1, -1, -1], *[[-1] * 5] * 3], 6, "best")
    chooser.features.describe(6)
    seen, table = chooser.features.shapes, np.zeros((1, 501))
    np.add.at(
        table[0], rows_by_code(start["shapes"])[seen.code][: seen.count], seen.weight[: seen.count]
    )
    inputs = network.scaled(np.array([chooser.features.values]))
    (expected,) = network.estimates(inputs, table[:, 1:])
    assert ValueFunction(fitted).estimate(chooser.features) == pytest.approx(expected, rel=5e-3)


def test_a_function_with_no_shapes_can_be_compared(tmp_path):
    path = tmp_path / "plain.json"
    path.write_text(json.dumps(blank_parameters(), default=np.ndarray.tolist))
    _, parameters = read_policy(f"best:value={path}")
    chooser, _ = looked_at([[1, -1, -1], [-1] * 3, [-1] * 3], 2, "best")
    chooser.features.describe(2)
    assert ValueFunction(parameters).estimate(chooser.features) == pytest.approx(np.exp(-1))


def test_targets_follow_their_definition():
    random = np.random.default_rng(1)
    estimates, corrections, safeties = random.random((3, 200)).astype(np.float32)
    safeties[[70, 199]] = 0  # Two games.
    positions = Positions(*[None] * 4, np.zeros(200, bool), safeties, corrections)
    expected = np.zeros(201)
    for at in reversed(range(200)):
        later = 0.4 * estimates[(at + 1) % 200] + 0.6 * expected[at + 1]
        expected[at] = corrections[at] + safeties[at] * later
    assert positions.targets(estimates, 0.6) == pytest.approx(expected[:200], rel=1e-5)


@pytest.mark.parametrize(
    ("tool", "arguments", "sentence"),
    [
        (compare, "best:margin=-1", "margin is a number from 0 to 1"),
        (compare, "best:margin=nan", "margin is a number"),
        (compare, "best:candidates=2.5", "candidates is a whole number"),
        (compare, "best:rounds", "rounds is a whole number"),
        (compare, "best:book=no", "true or false"),
        (compare, "best:candidate=4", "not a setting"),
        (compare, "best:value=missing.json", "missing.json"),
        (compare, "best:value=short.json", "not a value function"),
        (compare, "fast --keep short.json", "short.json"),
        (compare, "fast --board exprt", "not a board"),
        (compare, "fast --board 3x3x9", "room"),
        (compare, "fast --games 1500", "multiple of 1000"),
        (compare, "fast --seed -1", "--seed is"),
        (compare, "fast --jobs 0", "--jobs is"),
        (book_worth, "fast --games 0", "--games is"),
        (book_worth, "fast --seed -1", "--seed is"),
        (rollouts, "--clues r1c1 --guesses r1c3", "the clue after r1c1="),
        (rollouts, "--clues r1c1=1 r1c1=2 --guesses r1c3", "two clues"),
        (rollouts, "--clues r1c1=-1 --guesses r1c3", "from 0 to 8"),
        (rollouts, "--clues r1c1=4 --guesses r1c3", "r1c1"),
        (rollouts, "--clues r1c1=3 --guesses r1c2", "no guess"),
    ],
)
def test_a_mistake_is_named(tool, arguments, sentence, monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "short.json").write_text('{"least": [0], "most": [1], "layers": [[[0], [1]]]}')
    monkeypatch.setattr("sys.argv", ["tool", *arguments.split()])
    with pytest.raises(SystemExit, match="2"):
        tool.main()
    assert sentence in capsys.readouterr().err.partition("error:")[2]
