import pytest

from demine import FormatError, LimitExceeded
from demine.board import Board, cell_name, check_cell, neighbours, parse_cell


@pytest.mark.parametrize(
    ("text", "size"),
    [("beginner", (9, 9, 10)), (" Expert ", (30, 16, 99)), ("256X1x0", (256, 1, 0))],
)
def test_boards_by_name_and_size(text, size):
    assert Board.parse(text) == Board(*size) == Board.parse(str(Board(*size)))


@pytest.mark.parametrize("text", ["", "hard", "9x9", "0x9x0", "2x2x5", "2x2x-1"])
def test_bad_boards(text):
    with pytest.raises(FormatError):
        Board.parse(text)


def test_an_oversized_board():
    with pytest.raises(LimitExceeded):
        Board.parse("257x1x1")


def test_people_count_cells_from_one():
    assert cell_name((2, 4)) == "r3c5"
    assert parse_cell(" R3C05 ") == (2, 4)


@pytest.mark.parametrize("name", ["", "r0c1", "3,5", "c5r3"])
def test_bad_cell_names(name):
    with pytest.raises(FormatError, match="r3c5"):
        parse_cell(name)


def test_neighbours_stop_at_the_edges():
    assert neighbours((0, 2), 3, 2) == [(0, 1), (1, 1), (1, 2)]
    assert neighbours((0, 0), 1, 1) == []
    assert len(neighbours((1, 1), 3, 3)) == 8


@pytest.mark.parametrize(
    "call",
    [
        lambda number: Board(number, 1, 0),
        lambda number: Board(1, -number, 0),
        lambda number: Board(1, 1, number),
        lambda number: check_cell((0, number), 1, 1),
    ],
)
def test_an_endless_number_is_cut_short(call):
    with pytest.raises((FormatError, LimitExceeded), match=r"1\.0e\+5000"):
        call(10**5000)
