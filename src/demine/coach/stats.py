"""The figures that players compare."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from demine.board import Cell, neighbours
from demine.game.record import Clicks
from demine.layout import Layout
from demine.position import Position


@dataclass(frozen=True, slots=True)
class Stats:
    """docs/replays.md defines each. A ratio with nothing to divide by is 0."""

    bbbv_solved: int
    bbbv_per_second: float
    clicks: int
    left: int
    right: int
    chords: int
    wasted_clicks: int
    ioe: float
    correctness: float
    throughput: float
    zini: int
    human_zini: int
    openings: int

    @classmethod
    def of(cls, layout: Layout, counts: Clicks, useful: int, bbbv_solved: int, time: float) -> Self:
        clicks = sum(counts)
        return cls(
            bbbv_solved=bbbv_solved,
            bbbv_per_second=ratio(bbbv_solved, time),
            clicks=clicks,
            left=counts.left,
            right=counts.right,
            chords=counts.chords,
            wasted_clicks=clicks - useful,
            ioe=ratio(bbbv_solved, clicks),
            correctness=ratio(useful, clicks),
            throughput=ratio(bbbv_solved, useful),
            zini=layout.zini,
            human_zini=layout.human_zini,
            openings=layout.openings,
        )


def bbbv_left(layout: Layout, position: Position) -> int:
    """The 3BV that is not yet solved. An opening is solved once all its zeros are open."""
    size, numbers, covered = (
        (layout.width, layout.height),
        np.array(layout.numbers),
        position.covered,
    )
    zeros, left, seen = _cells(numbers == 0), 0, set()
    for start in _cells((numbers == 0) & covered):
        left += start not in seen
        waiting = [start]
        while waiting:
            if (cell := waiting.pop()) in zeros and cell not in seen:
                seen.add(cell)
                waiting += neighbours(cell, *size)
    clues = _cells((numbers > 0) & covered)
    return left + sum(zeros.isdisjoint(neighbours(cell, *size)) for cell in clues)


def _cells(mask: NDArray[np.bool_]) -> set[Cell]:
    return {(row, column) for row, column in np.argwhere(mask).tolist()}


def ratio(amount: float, over: float) -> float:
    return amount / over if over else 0.0
