"""The game's rules, as tests that choose between two readings of a grid."""

import numpy as np
from numpy.typing import NDArray

from demine.board import COVERED, FLAG, OFFSETS, Cell
from demine.errors import ImpossiblePosition, LimitExceeded
from demine.formats.text.marks import CODES
from demine.position import Position

Grid = NDArray[np.int8]
Mask = NDArray[np.bool_]

_BUDGET = 3_000_000  # Steps of work for one reading: plenty for an Expert position.


def grid_of(cells: list[str], meanings: dict[str, int]) -> Grid:
    """A mark with no meaning is covered, which claims nothing of its cell."""
    codes = CODES | meanings
    return np.array([[codes.get(mark, COVERED) for mark in row] for row in cells], np.int8)


def proven_mines(
    grid: Grid, walls: frozenset[str], total: int | None = None, *, trust_flags: bool = False
) -> Mask | None:
    """The cells that must hold a mine, or None if no layout fits the clues."""
    from demine.analysis import analyze  # Most grids have only one reading, and no need of it.

    try:
        chances = analyze(Position(grid, total, walls), trust_flags, _BUDGET).probabilities
    except ImpossiblePosition:
        return None
    except LimitExceeded:
        return np.zeros(grid.shape, bool)
    mines: Mask = chances == 1
    return mines


def is_possible(
    grid: Grid, walls: frozenset[str], total: int | None = None, *, trust_flags: bool = False
) -> bool:
    return proven_mines(grid, walls, total, trust_flags=trust_flags) is not None


def unopened_zeros(grid: Grid) -> int:
    """How many zeros touch a covered cell, which a game would have opened."""
    return int(((grid == 0) & (around(grid == COVERED) > 0)).sum())


def overflagged_clues(grid: Grid) -> int:
    return int(((grid >= 0) & (around(grid == FLAG) > grid)).sum())


def where(mark: str, cells: list[str]) -> Mask:
    return np.array([[one == mark for one in row] for row in cells])


def flagged(grid: Grid) -> frozenset[Cell]:
    return frozenset((int(row), int(column)) for row, column in np.argwhere(grid == FLAG))


def is_solved(grid: Grid) -> bool:
    """Whether all is open but the flags, and they are just the mines that the numbers call for."""
    return bool(((grid == FLAG) | (grid == around(grid == FLAG))).all())


def around(mask: Mask) -> NDArray[np.int8]:
    """How many of each cell's neighbours are in `mask`."""
    height, width = mask.shape
    padded, counts = np.pad(mask, 1), np.zeros(mask.shape, np.int8)
    for down, right in OFFSETS:
        counts += padded[1 + down : 1 + down + height, 1 + right : 1 + right + width]
    return counts
