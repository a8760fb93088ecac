"""`analyze`: the safe cells, the mines, the odds and the number of layouts."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from demine.board import Cell, check_cell, check_density
from demine.count.counter import NO_TOTAL
from demine.grid.chances import Chances
from demine.grid.clues import load_clues
from demine.grid.counter import GridCounter
from demine.grid.lending import Lender, borrow, give_back
from demine.position import Position

_chances = Lender(Chances)


@dataclass(frozen=True, eq=False)
class Analysis:
    """What follows from a position.

    `probabilities` is the chance of a mine, height x width. It is 0 for an open cell, and
    otherwise exactly 0 or 1 only where that is proven. With a mine total, every layout is equally
    likely. With none, the other chances rest on `density`, and what is proven does not.
    """

    position: Position
    trust_flags: bool
    probabilities: NDArray[np.float64] = field(repr=False)
    _budget: int | None = field(repr=False)
    _original: bytes = field(repr=False)  # The probabilities, whatever the caller does to them.
    _density: float | None = field(default=None, repr=False)

    @property
    def density(self) -> float | None:
        """The chance of a mine that was assumed before the clues. None if there is a total."""
        return check_density(self._density) if self.position.mines is None else None

    @cached_property
    def safe(self) -> frozenset[Cell]:
        """Every covered cell that is safe in all layouts."""
        return self._covered_cells_with(0)

    @cached_property
    def mines(self) -> frozenset[Cell]:
        """Every cell that is a mine in all layouts."""
        return self._covered_cells_with(1)

    @property
    def count(self) -> int | None:
        """The number of layouts, worked out on first use. None if a side is open."""
        if len(self.position.walls) < 4:
            return None
        # Before Python 3.12, cached_property makes all threads wait while any one is at work.
        if "_count" not in vars(self):
            counter, mines = self._loaded()
            vars(self)["_count"] = counter.exact_count(mines)
            give_back(counter)
        count: int = vars(self)["_count"]
        return count

    def exact(self, cell: Cell) -> Fraction:
        """The chance of a mine in `cell`, as a fraction. A density of 0.2 counts as 1/5."""
        row, column = check_cell(cell, self.position.width, self.position.height)
        if "_shares" not in vars(self):
            counter, mines = self._loaded()
            whole, shares = counter.exact_chances(mines, Fraction(repr(self.density or 0)))
            starts = [counter.knowledge.index(at, 0) for at in range(self.position.height)]
            vars(self)["_shares"] = whole, shares, starts
            give_back(counter)
        whole, shares, starts = vars(self)["_shares"]
        return Fraction(shares[starts[row] + column], whole)

    def _loaded(self) -> tuple[GridCounter, int]:
        counter, mines = borrow(self._budget), self.position.mines
        load_clues(counter.knowledge, self.position, self.trust_flags)
        return counter, NO_TOTAL if mines is None else mines

    def _covered_cells_with(self, chance: int) -> frozenset[Cell]:
        covered = self.position.covered
        chances = np.frombuffer(self._original).reshape(covered.shape)
        rows, columns = np.nonzero((chances == chance) & covered)
        return frozenset(zip(rows.tolist(), columns.tolist(), strict=True))

    def _repr_svg_(self) -> str:
        from demine.report.pictures.svg import heat_map

        return heat_map(self)


def analyze(
    position: Position,
    trust_flags: bool = False,
    budget: int | None = None,
    *,
    density: float | None = None,
) -> Analysis:
    """Work out the odds of every cell.

    Flags count as covered cells unless `trust_flags` is given. With no mine total, each cell is a
    mine with the chance `density` (99/480 by default), given the clues. Raises
    `ImpossiblePosition` if no layout fits, and `LimitExceeded` past `budget` steps of work.
    """
    chances = _chances.borrow(budget)
    probabilities = chances.of(position, trust_flags, density)
    _chances.give_back(chances)
    # A frozen dataclass's __init__ sets each field by a call, which is a tenth of an Expert count.
    analysis = object.__new__(Analysis)
    fields = analysis.__dict__
    fields["position"], fields["trust_flags"] = position, trust_flags
    fields["probabilities"], fields["_budget"] = probabilities, budget
    fields["_original"], fields["_density"] = probabilities.tobytes(), density
    return analysis
