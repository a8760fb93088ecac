"""The shapes that the value function reads, against the grid and against its mirror images."""

from collections import defaultdict

import numpy as np
import pytest
from hypothesis import given

from demine.play.evaluation.shape_codes import PATTERN_BITS, CellClass, images
from tests import oracle
from tests.play.test_parts import looked_at
from tests.strategies import possible_grids


def shapes_of(grid, mines):
    """The weight of each shape, with its images taken as one."""
    chooser, uncertain = looked_at(grid, mines, "best")
    if not uncertain:
        return {}
    chooser.features.describe(mines)
    shapes, weights = chooser.features.shapes, defaultdict(float)
    codes = images(list(shapes.code[: shapes.count])).min(0).tolist()
    for code, weight in zip(codes, shapes.weight[: shapes.count], strict=True):
        weights[CellClass(code >> PATTERN_BITS), code % 2**PATTERN_BITS] += weight
    return weights


def total(weights, *kinds):
    return sum(weight for (kind, _), weight in weights.items() if kind in kinds)


@given(possible_grids())
def test_a_turned_or_mirrored_position_has_the_same_shapes(case):
    grid, mines = np.array(case[0]), case[1]
    # What is live, and so watched, depends a little on the order of the clues.
    kinds = {
        CellClass.INTERIOR_CELL,
        CellClass.NEEDS_ONE,
        CellClass.NEEDS_TWO,
        CellClass.NEEDS_MORE,
        CellClass.BOX,
    }
    kinds |= {CellClass.INTERIOR_DOMINO, CellClass.TWIN_DOMINO, CellClass.MIXED_DOMINO}
    upright, *others = (
        {shape: weight for shape, weight in shapes_of(view, mines).items() if shape[0] in kinds}
        for view in (grid, grid.T, grid[::-1], np.rot90(grid))
    )
    assert others == [pytest.approx(upright)] * 3


@given(possible_grids())
def test_the_frontier_is_weighed_by_its_doubt(case):
    grid, mines = case
    weights, layouts = shapes_of(grid, mines), oracle.layouts(grid, mines)
    near = np.lib.stride_tricks.sliding_window_view(np.pad(np.array(grid) >= 0, 1), (3, 3))
    frontier = map(tuple, np.argwhere(near.any((2, 3))).tolist())
    chances = np.array([np.mean([cell in layout for layout in layouts]) for cell in frontier])
    assert total(weights, CellClass.LEVELS) == pytest.approx(4 * np.sum(chances * (1 - chances)))


def test_a_pair_in_a_corridor_is_one_blind_chain_and_one_cluster():
    weights = shapes_of([[-1, -1], [1, 1], [0, 0]], 1)
    assert total(weights, CellClass.CLUSTER) == 2
    assert weights[CellClass.CHAIN, 2 * (64 * 2 + 6)] == pytest.approx(8 / 4)
    ((kind, pattern),) = [shape for shape in weights if "DOMINO" in shape[0].name]
    assert kind is CellClass.TWIN_DOMINO
    assert sorted(np.base_repr(pattern, 3).zfill(10)) == ["0"] * 2 + ["2"] * 8
