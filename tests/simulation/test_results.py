import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from demine import Comparison, Simulation
from demine.board import Board


def result(wins, games):
    return Simulation(Board(9, 9, 10), "fast", "safe", 1, games, wins, 0, 0.0)


@given(st.integers(0, 10**7), st.integers(1, 10**7))
def test_the_interval_ends_where_the_score_test_rejects(wins, losses):
    games = wins + losses
    low, high = result(wins, games).interval
    assert 0 <= low <= wins / games < high < 1
    for rate in [low, high] if wins else [high]:
        score = abs(wins - games * rate) / math.sqrt(games * rate * (1 - rate))
        assert score == pytest.approx(1.959964, rel=1e-4)


def test_the_interval_at_the_extremes():
    assert result(0, 10).interval == (0, pytest.approx(0.2775, abs=1e-4))
    assert result(10, 10).interval == (pytest.approx(0.7225, abs=1e-4), 1)
    assert result(0, 0).interval == (0, 1)


@pytest.mark.parametrize(("first_alone", "second_alone"), [(0.1, 0.1), (0.15, 0.05), (0.4, 0.2)])
def test_the_paired_interval_covers_the_truth_95_times_in_100(first_alone, second_alone):
    games, covered = 100, 0.0
    for a in range(games + 1):
        for b in range(games + 1 - a):
            low, high = Comparison(result(a, games), result(b, games), a, b).interval
            if low <= first_alone - second_alone <= high:
                ways = math.comb(games, a) * math.comb(games - a, b)
                neither = (1 - first_alone - second_alone) ** (games - a - b)
                covered += ways * first_alone**a * second_alone**b * neither
    assert covered == pytest.approx(0.95, abs=0.01)
