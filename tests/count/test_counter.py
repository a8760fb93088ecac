from math import comb

import numpy as np
import pytest

from demine import Position
from demine.grid.lending import borrow
from demine.grid.loading import count_position
from tests.strategies import numbers_of


def counted(cells, mines):
    counter = borrow(None)
    count_position(counter, Position(cells, mines), False)
    return counter


def test_a_border_wider_than_two_machine_words():
    # Lone covered cells, with mines on one colour of a chessboard: the other colour fits too.
    rows, columns = np.indices((47, 47))
    covered = (rows % 2 == 0) & (columns % 2 == 0)
    mines = covered & ((rows + columns) % 4 == 0)
    counter = counted(np.where(covered, -1, numbers_of(mines)), mines.sum())
    assert counter.groups.count > 500
    assert counter.exact_count(mines.sum()) == 2
    assert {counter.chance(counter.knowledge.index(*cell)) for cell in np.argwhere(covered)} == {
        0.5
    }


@pytest.mark.parametrize("mines", [1, 600, 1250, 2499])
def test_counts_past_the_range_of_floats(mines):
    cells = np.full((50, 51), -1)
    cells[0, 0] = 1
    counter = counted(cells, mines + 1)
    assert counter.exact_count(mines + 1) == 3 * comb(50 * 51 - 4, mines)
    assert counter.chance(counter.knowledge.index(1, 1)) == pytest.approx(1 / 3)
    assert counter.chance(counter.knowledge.index(9, 9)) == pytest.approx(mines / (50 * 51 - 4))
