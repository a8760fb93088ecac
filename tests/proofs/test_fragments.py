"""Hints on fragments, which must hold whatever lies past an open side."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from demine import Position, analyze, explain
from demine.position.assumptions import about_odds, about_sides
from demine.proofs.hint import hint
from demine.report.hint_marks import proof_marks
from demine.report.json.common import json_line
from demine.report.json.hint import hint_json
from demine.report.text.hint import hint_text
from demine.report.text.terminal import Terminal
from tests.proofs.checker import SIDES
from tests.proofs.test_explain import check, checker_for
from tests.reference import read_cases
from tests.strategies import numbers_of


@st.composite
def crops(draw):
    """A fragment of a board with clues and holes here and there, and the mines that are in it."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    mines = rng.random((6, 7)) < rng.uniform(0.1, 0.5)
    cells = np.where(mines | (rng.random(mines.shape) < 0.35), -1, numbers_of(mines))
    cells[(cells >= 0) & (rng.random(mines.shape) < 0.1)] = -3
    cells[(cells == -1) & (rng.random(mines.shape) < 0.1)] = -2
    cuts = top, bottom, left, right = rng.integers(0, 3, 4)
    window = np.s_[top : 6 - bottom, left : 7 - right]
    # A true edge need not be known as one.
    walls = [side for side, cut in zip(SIDES, cuts, strict=True) if not cut and rng.random() < 0.8]
    return Position(cells[window], walls=walls), mines[window]


@given(crops(), st.data())
def test_proofs_on_crops(crop, data):
    position, mines = crop
    inside = sorted(checker_for(position).inside)
    for cell in [None, data.draw(st.sampled_from(inside))] if inside else [None]:
        for step in check(position, cell):
            assert step.rule != "total"
            assert all(mines[x] == (step.verdict == "mine") for x in step.cells if x in inside)
        found = hint(position, cell)
        assert set(proof_marks(position, found, brackets=True)) <= set(np.ndindex(mines.shape))
        assert found.summary.split(".")[0] in hint_text(position, found, Terminal(200))
        json_line(hint_json(position, None, found))
        if found.uncertainty:
            check_layouts(position, cell, found.uncertainty)


def check_layouts(position, cell, uncertainty):
    checker = checker_for(position)
    assert cell in uncertainty.with_mine - uncertainty.without_mine
    assert uncertainty.chance == analyze(position).probabilities[cell]
    for layout in (uncertainty.with_mine, uncertainty.without_mine):
        assert layout <= checker.covered
        assert all(len(layout & checker.around[x]) == n for x, n in checker.numbers.items())


@pytest.mark.large
def test_every_reference_fragment():
    for case in read_cases("fragments"):
        position = Position.parse(case["grid"], walls=case["walls"])
        steps = check(position, exists=bool(case["safe"]))
        assert not steps or all(list(cell) in case["safe"] for cell in steps[-1].cells)
        for cell in case["safe"][-1:] + case["mines"][-1:]:
            verdict = check(position, tuple(cell), exists=True)[-1].verdict
            assert verdict == ("safe" if cell in case["safe"] else "mine")


def test_an_open_side_is_no_wall():
    grid = "HHHH\n11~~"
    assert explain(Position.parse(grid, walls="all"))[-1].cells == ((0, 2),)
    found = hint(Position.parse(grid, walls="top,bottom"))
    assert (found.must_guess, found.steps) == (True, ())
    assert "The rest of the board may tell more." in found.summary
    assert found.notes == (about_sides(Position.parse(grid, walls="top,bottom")),)


def test_cells_outside_are_explained_and_never_the_answer():
    (step,) = explain(Position.parse("11H", walls="bottom,left"))
    assert (step.cells, step.pattern) == (((0, 2),), "1-1")
    assert step.text.endswith(
        "needs one mine in r0c1 or r0c2. That also satisfies the 1 at r1c2, so r1c3 is safe. "
        "Row 0 lies just outside the picture."
    )
    assert hint(Position.parse("0~H")).steps == ()


def test_the_chance_of_an_uncertain_cell_names_its_density():
    position = Position.parse("HH")
    found = hint(position, (0, 0), density=0.25)
    assert found.uncertainty.chance == 0.25
    assert found.notes == (about_sides(position), about_odds(0.25))
    text = hint_text(position, found, Terminal(200))
    assert "except that A has a mine in r1c1. At the density assumed, the chance" in text


def test_a_row_outside_is_explained_once():
    steps = explain(Position.parse("00111113HH\n001H1012HH\n1111112HHH"))
    assert sum("r0c" in step.text for step in steps) > 2
    assert sum("Row 0 lies just outside" in step.text for step in steps) == 1
