"""A position in and its chances out, in one compiled call."""

from typing import Any

import cython
import numpy as np
from numpy.typing import NDArray

from demine import board
from demine.board import DEFAULT_DENSITY, Cell, check_density
from demine.count.counter import NO_TOTAL
from demine.grid.conflict import diagnose
from demine.grid.counter import GridCounter
from demine.grid.loading import check_position
from demine.grid.sides import open_sides
from demine.position import Position

_COVERED = cython.declare(cython.int, board.COVERED % 256)
_FLAG = cython.declare(cython.int, board.FLAG % 256)


class Chances:
    """Keeps an array to write into: taking hold of a new one's buffer costs more than a copy."""

    def __init__(self, counter: GridCounter) -> None:
        self._counter, self.meter = counter, counter.meter
        self._view = self._array = np.empty((1, 1))

    def of(self, position: Position, trust_flags: bool, density: Any) -> NDArray[np.float64]:
        """A new array, height x width. It checks and raises as `count_position` does."""
        if type(position) is not Position:  # Here and below, a call of Python code is spared.
            check_position(position)
        prior: cython.double = DEFAULT_DENSITY if density is None else check_density(density)
        packed: bytes = position._packed
        width: cython.int = position.width
        height: cython.int = position.height
        total = position.mines
        if height != self._view.shape[0] or width != self._view.shape[1]:
            self._view = self._array = np.empty((height, width))
        self._counter.knowledge.fit(width, height, open_sides(position.walls))
        if total is None or total <= len(packed):
            mines: cython.int = NO_TOTAL if total is None else total
            if self._counter.fill_from(packed, 0, mines, trust_flags, prior, self._view):
                return self._array.copy()
        raise diagnose(position, trust_flags, self.meter.budget)

    def survey(self, position: Position, left_out: tuple[Cell, ...]) -> tuple[list[Cell], bool]:
        """After `of`: the safe covered cells, and whether any covered cell is uncertain."""
        packed: bytes = position._packed
        codes: cython.p_const_uchar = packed
        width: cython.int = self._view.shape[1]
        skipped, safe = frozenset(left_out), []
        has_uncertain: cython.bint = False
        for row in range(self._view.shape[0]):
            for column in range(width):
                code, chance = codes[row * width + column], self._view[row, column]
                is_covered = code in (_COVERED, _FLAG)
                is_news = chance == 0 or (chance < 1 and not has_uncertain)
                if is_covered and is_news and (row, column) not in skipped:
                    if chance == 0:
                        safe.append((row, column))
                    else:
                        has_uncertain = True
        return safe, has_uncertain
