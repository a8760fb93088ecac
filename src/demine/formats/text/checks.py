"""The game's rules, as tests that choose between two readings of a grid."""

from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from demine.board import COVERED, DEFAULT_DENSITY, FLAG, OFFSETS, Cell
from demine.count.counter import NO_TOTAL
from demine.errors import LimitExceeded
from demine.formats.text.marks import CODES
from demine.grid.counter import GridCounter
from demine.grid.sides import open_sides
from demine.rules.knowledge import Knowledge
from demine.support.budget import Meter

CellCodes = NDArray[np.int8]
Mask = NDArray[np.bool_]

_BUDGET = 3_000_000  # Steps of work for one reading: plenty for an Expert position.


def grid_of(cells: list[str], meanings: dict[str, int]) -> CellCodes:
    """A mark with no meaning is covered, which claims nothing of its cell."""
    codes = CODES | meanings
    return np.array([[codes.get(mark, COVERED) for mark in row] for row in cells], np.int8)


def proven_mines(
    grid: CellCodes, walls: frozenset[str], total: int | None = None, *, trust_flags: bool = False
) -> Mask | None:
    """The cells that must hold a mine, or None if no layout fits the clues."""
    # The reader works on bare grids, because `Position.parse` calls it.
    if total is not None and total > grid.size:
        return None
    counter, chances = GridCounter(Knowledge(), Meter(_BUDGET)), np.zeros(grid.shape)
    height, width = grid.shape
    counter.knowledge.load(
        grid.astype(np.int8).tobytes(), width, height, trust_flags, open_sides(walls)
    )
    with suppress(LimitExceeded):  # Then nothing is proven.
        if not counter.count(NO_TOTAL if total is None else total, DEFAULT_DENSITY):
            return None
        counter.fill(chances)
    mines: Mask = chances == 1
    return mines


def is_possible(
    grid: CellCodes, walls: frozenset[str], total: int | None = None, *, trust_flags: bool = False
) -> bool:
    return proven_mines(grid, walls, total, trust_flags=trust_flags) is not None


def unopened_zeros(grid: CellCodes) -> int:
    """How many zeros touch a covered cell, which a game would have opened."""
    return int(((grid == 0) & (around(grid == COVERED) > 0)).sum())


def overflagged_clues(grid: CellCodes) -> int:
    return int(((grid >= 0) & (around(grid == FLAG) > grid)).sum())


def where(mark: str, cells: list[str]) -> Mask:
    return np.array([[one == mark for one in row] for row in cells])


def flagged(grid: CellCodes) -> frozenset[Cell]:
    return frozenset((int(row), int(column)) for row, column in np.argwhere(grid == FLAG))


def is_solved(grid: CellCodes) -> bool:
    """Whether all is open but the flags, and they are just the mines that the numbers call for."""
    return bool(((grid == FLAG) | (grid == around(grid == FLAG))).all())


def around(mask: Mask) -> NDArray[np.int8]:
    """How many of each cell's neighbours are in `mask`."""
    height, width = mask.shape
    padded, counts = np.pad(mask, 1), np.zeros(mask.shape, np.int8)
    for down, right in OFFSETS:
        counts += padded[1 + down : 1 + down + height, 1 + right : 1 + right + width]
    return counts
