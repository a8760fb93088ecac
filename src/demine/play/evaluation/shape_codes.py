"""How a shape is written as a number: its kind, and then a pattern with a digit for each cell."""

from enum import IntEnum, auto
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from demine.board import OFFSETS

PATTERN_BITS = 16


class CellClass(IntEnum):
    # The ring round one cell. A frontier cell has three: two by state, and one by level.
    INTERIOR_CELL = 0
    SAFE_CELL = auto()
    LIKELY_SAFE = auto()
    LIKELY_MINE = auto()
    WATCHED_LIKELY_SAFE = auto()
    WATCHED_LIKELY_MINE = auto()
    NEEDS_ONE = auto()
    NEEDS_TWO = auto()
    NEEDS_MORE = auto()
    LEVELS = auto()
    # The ten cells round two uncertain ones. Twins are in the same group.
    INTERIOR_DOMINO = auto()
    TWIN_DOMINO = auto()
    MIXED_DOMINO = auto()
    # Four uncertain cells: how many are on the frontier, and what is solid round them.
    BOX = auto()
    # Summaries, which have no direction.
    CLUSTER = auto()
    CLUSTER_RISK = auto()
    CHAIN = auto()


# The places of the digits, lowest first, in half cells from the middle.
_ROUND_A_DOMINO = [at for at in product((-3, -1, 1, 3), (-2, 0, 2)) if at not in ((-1, 0), (1, 0))]
_ROUND_A_BOX = [at for at in product((-3, -1, 1, 3), repeat=2) if 3 in map(abs, at)]
_DIGITS = (
    (CellClass.INTERIOR_CELL, CellClass.LEVELS, list(OFFSETS), 4),
    (CellClass.INTERIOR_DOMINO, CellClass.MIXED_DOMINO, _ROUND_A_DOMINO, 3),
    (CellClass.BOX, CellClass.BOX, _ROUND_A_BOX, 2),
)


def images(codes: Any) -> NDArray[np.int32]:
    """Eight rows: the codes of the same shapes, turned and mirrored."""
    codes = np.asarray(codes, np.int32)
    found, (kinds, patterns) = np.tile(codes, (8, 1)), np.divmod(codes, 1 << PATTERN_BITS)
    for first, last, places, base in _DIGITS:
        among = np.flatnonzero((first <= kinds) & (kinds <= last))
        powers, moved = base ** np.arange(len(places)), places
        digits = patterns[among, None] // powers % base
        for turn in range(8):
            moved = [(right, down) if turn % 2 else (-down, right) for down, right in moved]
            if set(moved) == set(places):  # A domino's digits already run along it.
                found[turn, among] += digits @ (powers[list(map(places.index, moved))] - powers)
    return found


def rows_by_code(codes: Any) -> NDArray[np.uint16]:
    """The place in `codes`, from 1, of each shape or its image. It is 0 for all other shapes."""
    rows = np.zeros(len(CellClass) << PATTERN_BITS, np.uint16)
    rows[images(codes)] = np.arange(1, len(codes) + 1)
    return rows
