"""Whether a guess was a 50/50 that had to be taken sooner or later, so that it cost nothing."""

import math
from collections import Counter
from collections.abc import Iterable

import numpy as np

from demine.analysis import Analysis, analyze
from demine.board import Cell, neighbours
from demine.coach.chords import with_flags

_ROUNDING = 1e-12


def is_coin_flip(
    analysis: Analysis, targets: Iterable[Cell], safety: float, budget: int | None
) -> bool:
    """It is if the cells tied to a target can swap their mines, and no other number would change.

    Nothing opened elsewhere can then tell the two ways apart.
    """
    position, is_even = analysis.position, abs(analysis.probabilities - 0.5) < _ROUNDING
    target = next((cell for cell in targets if is_even[cell]), None)
    if target is None or not math.isclose(safety, 0.5, abs_tol=_ROUNDING):
        return False
    supposed = analyze(with_flags(position, [target]), trust_flags=True, budget=budget)
    rows, columns = np.nonzero(is_even & np.isin(supposed.probabilities, (0, 1)))
    tied = zip(rows.tolist(), columns.tolist(), strict=True)
    swap = {cell: 1 if supposed.probabilities[cell] else -1 for cell in tied}
    changes = Counter[Cell]()
    for cell, change in swap.items():
        for near in neighbours(cell, position.width, position.height):
            changes[near] += change
    changed = {cell for cell, change in changes.items() if change}
    return sum(swap.values()) == 0 and changed <= analysis.mines.union(swap)
