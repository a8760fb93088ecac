"""The game's rules, as a check on a reading. Flags count as covered, for they may be wrong."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from demine.analysis import analyze
from demine.board import Cell
from demine.errors import ImpossiblePosition, LimitExceeded
from demine.formats.screenshots.grid import Mask
from demine.position import Position

Codes: TypeAlias = NDArray[np.int8]

_BUDGET = 3_000_000  # Steps for one check: some hundred times what Expert needs.


def around(marked: Mask) -> Codes:
    """How many of each cell's neighbours are marked."""
    padded = np.zeros((len(marked) + 2, marked.shape[1] + 2), np.int8)
    padded[1:-1, 1:-1] = marked
    rows = padded[:-2] + padded[1:-1] + padded[2:]
    return np.asarray(rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:] - padded[1:-1, 1:-1])


def conflict(codes: Codes, walls: frozenset[str]) -> list[Cell]:
    """Some clues that cannot all be right, or none. A board too tangled to count passes."""
    try:
        analyze(Position(codes, None, walls), budget=_BUDGET)
    except ImpossiblePosition as error:
        return sorted(error.clues)
    except LimitExceeded:
        pass
    return []


def odds(position: Position) -> NDArray[np.float64] | None:
    """Each cell's chance of a mine, or None if no layout fits. One too tangled proves nothing."""
    try:
        return analyze(position, budget=_BUDGET).probabilities
    except ImpossiblePosition:
        return None
    except LimitExceeded:
        return position.covered / 2


def safe(codes: Codes, walls: frozenset[str]) -> Mask:
    """The cells that are open, or are proven to have no mine."""
    chances = odds(Position(codes, None, walls))
    return np.zeros(codes.shape, np.bool_) if chances is None else np.asarray(chances == 0)
