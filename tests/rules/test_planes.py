"""`analyze` takes a short cut past the queue, on boards wide enough for whole vectors."""

import numpy as np
import pytest

from demine import Position, analyze
from demine.board import COVERED, FLAG, HOLE
from demine.grid.lending import borrow
from demine.grid.loading import count_position
from tests.strategies import numbers_of


@pytest.mark.parametrize("seed", range(20))
def test_marking_mines_at_once_gives_the_odds_that_the_queue_does(seed):
    rng = np.random.default_rng(seed)
    shape = rng.integers(1, 7), rng.integers(1, 40)
    mines, luck = rng.random(shape) < 0.25, rng.random(shape)
    cells = np.select([luck < 0.3, luck < 0.35], [COVERED, HOLE], numbers_of(mines))
    cells[mines] = np.where(luck < 0.3, FLAG, COVERED)[mines]
    for position in (Position(cells, mines.sum()), Position(cells, walls="top,right")):
        for trust_flags in (False, True):
            counter, expected = borrow(None), np.empty(shape)
            count_position(counter, position, trust_flags)
            counter.fill(expected)
            assert np.array_equal(analyze(position, trust_flags).probabilities, expected)
