import pickle

import numpy as np
import pytest

from demine import FormatError, LimitExceeded, Position


@pytest.mark.parametrize("dtype", [np.int8, np.int32, np.int64, ">i8"])
def test_equal_cells_give_equal_positions(dtype):
    columns = np.array([[1, -1], [-2, 1]], dtype).T
    assert Position(np.broadcast_to(columns.T, (2, 2))) == Position(columns.T)  # Read-only.
    assert {Position(columns, np.int64(1))} == {Position([[1, -2], [-1, 1]], 1)}


def test_a_position_cannot_change():
    cells = np.array([[1, -1]], np.int8)
    position = Position(cells, 1)
    cells[0, 0] = 0
    assert str(position) == "2x1x1\n1H\n"
    assert not position.cells.flags.writeable
    with pytest.raises(AttributeError):
        position.mines = 2


def test_pickle_and_repr_round_trip():
    position = Position([[1, -2]], 1)
    assert pickle.loads(pickle.dumps(position)) == position == eval(repr(position))


@pytest.mark.parametrize(
    ("cells", "mines", "cause"),
    [
        ([[1], [1, 1]], 1, "same length"),
        ([1, -1], 1, "two dimensions"),
        ([[]], 0, "at least one row"),
        ([[1.5]], 1, "integers"),
        ("1H\nHH", 1, r"Position\.parse"),
        (["1H", "HH"], 1, r"Position\.parse"),
        (np.ma.array([[1, 1]], mask=[[0, 1]]), 1, r"filled\(-1\)"),
        pytest.param([[-1]], -(10**5000), r"is -1\.0e\+5000", id="endless total"),
        ([[0, 9]], 1, "r1c2 is 9"),
        ([[256]], 1, "r1c1 is 256"),
        (np.array([[255]], np.uint8), 1, "r1c1 is 255"),
        ([[-1]], -1, "negative"),
        ([[-1]], 1.0, "integer"),
    ],
)
def test_bad_arguments_are_named(cells, mines, cause):
    with pytest.raises(FormatError, match=cause):
        Position(cells, mines)


@pytest.mark.parametrize("dtype", [np.int8, np.int16, np.int64])
def test_just_the_codes_are_taken_in_any_cell(dtype):
    limits = np.iinfo(dtype)
    values = {*range(-20, 21), limits.min, limits.min + 2, limits.max, limits.max // 2 + 1}
    for place, value in enumerate(sorted(values)):
        cells = np.zeros((5, 9), dtype)
        cells.flat[place] = value
        if -3 <= value <= 8:
            assert np.array_equal(Position(cells).cells, cells)
        else:
            with pytest.raises(FormatError, match=f"r{place // 9 + 1}c{place % 9 + 1} is {value}:"):
                Position(cells)


def test_an_oversized_array_is_refused():
    with pytest.raises(LimitExceeded, match="256x256"):
        Position(np.zeros((1, 257), int), 0)


def test_a_total_of_any_length_can_be_shown():
    assert str(Position([[-1]], 10**5000)) == f"1x1x1{'0' * 5000}\nH\n"
