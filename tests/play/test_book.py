"""The opening book, as advice finds it on a board that is turned or mirrored."""

import numpy as np
import pytest

from demine import Position, analyze, best_move
from demine.board import COVERED, FLAG, HOLE, parse_cell
from demine.play.book import shipped_book
from fitting.play.make_book import clues_of

ENTRIES = list(shipped_book().items())
VIEWS = [np.asarray, np.fliplr, np.flipud, np.flip, np.transpose, np.rot90]


def cells_of(key):
    cells = np.full((16, 30), COVERED)
    for cell, number in clues_of(key):
        cells[cell] = number
    return cells


def is_looked_up(move):
    return "beforehand" in move.reason


@pytest.mark.parametrize("step", [40, pytest.param(1, marks=pytest.mark.large)])
def test_each_entry_is_a_guess_and_is_found_from_any_side(step):
    for number, (key, name) in list(enumerate(ENTRIES))[::step]:
        view, marks = VIEWS[number % len(VIEWS)], np.zeros((16, 30), bool)
        marks[parse_cell(name)] = True
        position = Position(view(cells_of(key)), 99)
        analysis, move = analyze(position), best_move(position, "fast", quick=True)
        assert not analysis.safe
        assert move.safety == pytest.approx(1 - analysis.probabilities[view(marks)][0])
        if not any(np.array_equal(flip(cells_of(key)), cells_of(key)) for flip in VIEWS[1:4]):
            assert view(marks)[move.cell]


def test_a_hole_a_trusted_flag_or_another_total_is_another_position():
    key, name = ENTRIES[0]
    cells = cells_of(key)
    assert is_looked_up(best_move(Position(cells, 99), "fast"))
    assert not is_looked_up(best_move(Position(cells, 98), "fast"))
    for code in (FLAG, HOLE):
        cells[parse_cell(name)] = code
        move = best_move(Position(cells, 99), "fast", trust_flags=True)
        assert not is_looked_up(move)
        assert move.cell != parse_cell(name)
