"""Hypothesis strategies for positions small enough for the oracle."""

import numpy as np
from hypothesis import strategies as st

from tests.oracle import number_at


def numbers_of(mines):
    """What each safe cell shows, for an array that marks the mines."""
    padded, (height, width) = np.pad(mines.astype(int), 1), mines.shape
    return sum(padded[r : r + height, c : c + width] for r in range(3) for c in range(3))


@st.composite
def possible_grids(draw, most_covered=10, flags=True):
    """(grid, mines) made from a real layout. Flags may be wrong."""
    height = draw(st.integers(1, 5))
    width = draw(st.integers(1, 14 if height == 1 else 5))
    cells = [(row, column) for row in range(height) for column in range(width)]
    size = draw(st.integers(0, min(most_covered, len(cells))))
    covered = draw(st.permutations(cells))[: min(most_covered, len(cells)) - size]
    layout = [cell for cell in covered if draw(st.booleans())]
    grid = [[number_at((row, column), layout) for column in range(width)] for row in range(height)]
    for row, column in covered:
        grid[row][column] = draw(st.sampled_from([-1, -1, -1, -2])) if flags else -1
    return grid, len(layout)


@st.composite
def any_grids(draw, most_covered=9):
    """(grid, mines) with clues and the total nudged, so that many are impossible."""
    grid, mines = draw(possible_grids(most_covered))
    for _ in range(draw(st.integers(0, 2))):
        row = draw(st.sampled_from(grid))
        column = draw(st.integers(0, len(row) - 1))
        if row[column] >= 0:
            row[column] = min(8, max(0, row[column] + draw(st.sampled_from([-1, 1]))))
    return grid, max(0, mines + draw(st.sampled_from([0, 0, -1, 1, 3])))
