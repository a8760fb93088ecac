from argparse import Namespace
from collections import Counter

import numpy as np
import pytest

from benchmarks.strength import rollouts
from benchmarks.strength.compare import score_game
from benchmarks.strength.survival import SurvivingGame
from demine import simulate
from demine.board import Board
from demine.play.features import FEATURE_COUNT
from demine.play.player import Player
from demine.play.value import ValueFunction, shipped_parameters
from tests import oracle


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


def test_the_shipped_function_reads_every_feature():
    assert len(shipped_parameters()["least"]) == FEATURE_COUNT


@pytest.mark.large
def test_the_kernel_gives_what_the_fitted_network_does():
    from benchmarks.strength.fit_value import ROUNDS, Model, play_batch

    rows = play_batch(None, 1, ROUNDS[0], 0)
    model = Model(rows, 1)
    model.fit(rows, 2e-3)
    features = np.clip(rows[:200, :-2], model.least, model.most).astype(float)
    expected = np.minimum(model.network.predict((features - model.mean) / model.spread), 1)
    function = ValueFunction(model.parameters())
    assert [function.estimate(row) for row in features] == pytest.approx(expected, rel=5e-3)
