import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from demine import FormatError, LimitExceeded
from demine.layout import Layout


@st.composite
def layouts(draw):
    width, height = draw(st.integers(1, 9)), draw(st.integers(1, 9))
    cells = st.tuples(st.integers(0, height - 1), st.integers(0, width - 1))
    return Layout(width, height, draw(st.frozensets(cells, max_size=14)))


@given(layouts())
def test_numbers_count_the_mines_around(layout):
    for row, column in np.ndindex(layout.height, layout.width):
        around = sum(max(abs(row - r), abs(column - c)) == 1 for r, c in layout.mines)
        assert layout.numbers[row][column] == (-1 if (row, column) in layout.mines else around)


@given(layouts())
def test_3bv_agrees_with_the_peer(layout):
    peer = pytest.importorskip("ms_toollib")
    assert layout.bbbv == peer.cal_bbbv([list(row) for row in layout.numbers])


def test_3bv_counts_openings_and_lone_numbers():
    assert Layout(9, 1, {(0, 2), (0, 4), (0, 6)}).bbbv == 4
    assert Layout(256, 256, set()).bbbv == 1
    assert Layout(1, 1, {(0, 0)}).bbbv == 0


def test_a_layout_is_a_value():
    layout = Layout(3, 2, [[0, 1], np.array([1, 2])], start=[0, 0])
    assert layout.bbbv == 4
    assert {pickle.loads(pickle.dumps(layout))} == {Layout(3, 2, {(0, 1), (1, 2)}, (0, 0))}


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        ((3, 2, {(2, 0)}), FormatError, "r3c1 is off the board"),
        ((3, 2, {(1, 0)}, (1, 0)), FormatError, "r2c1, is a mine"),
        ((3, 2, 4), FormatError, "cells of its mines"),
        ((3.0, 2, ()), FormatError, "integer width"),
        ((257, 2, ()), LimitExceeded, "256x256"),
    ],
)
def test_bad_layouts_are_refused(arguments, error, cause):
    with pytest.raises(error, match=cause):
        Layout(*arguments)
