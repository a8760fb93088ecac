"""A position in and its chances out, in one compiled call."""

import cython
import numpy as np
from numpy.typing import NDArray

from demine.count.counter import NO_TOTAL
from demine.grid.clues import open_sides
from demine.grid.counter import GridCounter
from demine.position import Position


class Chances:
    """Keeps an array to write into: taking hold of a new one's buffer costs more than a copy."""

    def __init__(self, counter: GridCounter) -> None:
        self._counter, self.meter = counter, counter.meter
        self._view = self._array = np.empty((1, 1))

    def of(
        self, position: Position, trust_flags: cython.bint, density: cython.double
    ) -> NDArray[np.float64] | None:
        """A new array, height x width, or None if no layout fits."""
        packed: bytes = position._packed
        width: cython.int = position.width
        height: cython.int = position.height
        total = position.mines
        if total is not None and total > len(packed):
            return None
        mines: cython.int = NO_TOTAL if total is None else total
        sides: cython.int = open_sides(position.walls) if total is None else 0
        if height != self._view.shape[0] or width != self._view.shape[1]:
            self._view = self._array = np.empty((height, width))
        self._counter.knowledge.fit(width, height, sides)
        if not self._counter.fill_from(packed, 0, mines, trust_flags, density, self._view):
            return None
        return self._array.copy()
