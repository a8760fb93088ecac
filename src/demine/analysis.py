"""`analyze`: the safe cells, the mines, the odds and the number of layouts."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from demine.board import Cell, check_cell
from demine.count.loading import count_position
from demine.count.pool import borrow, give_back
from demine.count.queries import exact_count, layouts_with_mine
from demine.position import Position


@dataclass(frozen=True, eq=False)
class Analysis:
    """What follows from a position, when every layout that fits it is equally likely.

    `probabilities` is the chance of a mine, height x width. It is 0 for an open cell, and
    otherwise exactly 0 or 1 only where that is proven.
    """

    position: Position
    trust_flags: bool
    probabilities: NDArray[np.float64] = field(repr=False)
    _budget: int | None = field(repr=False)
    _original: bytes = field(repr=False)  # The probabilities, whatever the caller does to them.

    @cached_property
    def safe(self) -> frozenset[Cell]:
        """Every covered cell that is safe in all layouts."""
        return self._covered_cells_with(0)

    @cached_property
    def mines(self) -> frozenset[Cell]:
        """Every cell that is a mine in all layouts."""
        return self._covered_cells_with(1)

    @property
    def count(self) -> int:
        """The number of layouts, worked out on first use."""
        # Before Python 3.12, cached_property makes all threads wait while any one is at work.
        if "_count" not in vars(self):
            position = self.position
            vars(self)["_count"] = exact_count(
                position._packed,
                position.width,
                position.height,
                position.mines,
                self._budget,
                trust_flags=self.trust_flags,
            )
        count: int = vars(self)["_count"]
        return count

    def exact(self, cell: Cell) -> Fraction:
        """The chance of a mine in `cell`, as a fraction."""
        row, column = check_cell(cell, self.position.width, self.position.height)
        if "_with_mine" not in vars(self):
            counter = borrow(self._budget)
            count_position(counter, self.position, self.trust_flags)
            vars(self)["_count"], vars(self)["_with_mine"] = layouts_with_mine(counter)
            give_back(counter)
        return Fraction(vars(self)["_with_mine"][row * self.position.width + column], self.count)

    def _covered_cells_with(self, chance: int) -> frozenset[Cell]:
        cells = self.position.cells
        chances = np.frombuffer(self._original).reshape(cells.shape)
        rows, columns = np.nonzero((chances == chance) & (cells < 0))
        return frozenset(zip(rows.tolist(), columns.tolist(), strict=True))

    def _repr_svg_(self) -> str:
        from demine.report.svg import heat_map

        return heat_map(self)


def analyze(position: Position, trust_flags: bool = False, budget: int | None = None) -> Analysis:
    """Work out the odds of every cell.

    Flags count as covered cells unless `trust_flags` is given. Raises `ImpossiblePosition` if no
    layout fits, and `LimitExceeded` past `budget` steps of work.
    """
    counter = borrow(budget)
    count_position(counter, position, trust_flags)
    counter.weigh()
    probabilities = np.empty((position.height, position.width))
    counter.fill(probabilities)
    give_back(counter)
    return Analysis(position, trust_flags, probabilities, budget, probabilities.tobytes())
