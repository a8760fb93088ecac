"""What every report of an analysis shows: the odds as marks, the safest cells, the flags."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from demine.board import FLAG, Cell
from demine.position import Position
from demine.position.assumptions import assumptions, bare
from demine.report.marks import ATTENTION_FILL, MINE_FILL, SAFE_FILL, Drawing, Mark, Marks, heat
from demine.support.wording import percent

_SAFE = Mark("S", SAFE_FILL, "safe")
_MINE = Mark("*", MINE_FILL, "mine")
_RIGHT_FLAG = Mark("F", MINE_FILL, "flagged mine")
_TRUSTED_FLAG = Mark("F", MINE_FILL, "trusted flag")
_WRONG_FLAG = Mark("F!", ATTENTION_FILL, "wrong flag", stressed=True)
_UNPROVEN_FLAG = Mark("F?", heat(0.5), "unproven flag")

_TIE = 1e-11  # Relative. Equal chances can differ by rounding when summed in different orders.


class Odds(Protocol):
    """The part of an `Analysis` that is shown. That class draws itself, so it imports this file."""

    @property
    def position(self) -> Position: ...
    @property
    def trust_flags(self) -> bool: ...
    @property
    def probabilities(self) -> NDArray[np.float64]: ...
    @property
    def density(self) -> float | None: ...


def odds_marks(analysis: Odds, *, percent_sign: bool = True) -> dict[Cell, Mark]:
    """A mark for each covered cell. Without the sign, odds take two digits, unlike a clue."""

    @cache
    def mark(chance: float, flagged: bool) -> Mark:
        if chance == 0:
            return _WRONG_FLAG if flagged else _SAFE
        if chance == 1:
            return (_TRUSTED_FLAG if analysis.trust_flags else _RIGHT_FLAG) if flagged else _MINE
        label = percent(chance, decimals=0)
        if flagged:
            label = _UNPROVEN_FLAG.label
        elif not percent_sign:
            label = label.removesuffix("%").zfill(2)
        return Mark(label, heat(chance), f"{percent(chance, decimals=2)} chance of a mine")

    codes, chances = analysis.position.cells.tolist(), analysis.probabilities.tolist()
    return {
        (row, column): mark(chances[row][column], codes[row][column] == FLAG)
        for row, column in _cells_where(analysis.position.covered)
    }


def odds_legend(marks: Marks, *, percent_sign: bool = True) -> list[Mark]:
    """A sample of each kind of mark that `odds_marks` gave."""
    labels = {mark.label: mark for mark in marks.values()}
    symbols = (_SAFE, _MINE, _RIGHT_FLAG, _UNPROVEN_FLAG, _WRONG_FLAG)
    legend = [
        symbol if symbol is _UNPROVEN_FLAG else labels[symbol.label]
        for symbol in symbols
        if symbol.label in labels
    ]
    if len(labels) > len(legend):
        sample = Mark("N%", heat(0.25), "chance of a mine")
        bare = replace(sample, label="NN", meaning="two digits: % chance of a mine")
        legend.insert(0, sample if percent_sign else bare)
    return legend


def odds_drawing(analysis: Odds) -> Drawing:
    """The position with each covered cell shaded and labelled by its chance of a mine."""
    position, marks = analysis.position, odds_marks(analysis)
    caption = bare(assumptions(position, analysis.density))
    return Drawing(position, marks, odds_legend(marks), caption=caption)


def safest_tiers(analysis: Odds) -> Iterator[tuple[float, list[Cell]]]:
    """The uncertain cells in groups of equal chance of a mine, the lowest chance first."""
    chances = analysis.probabilities
    left = _uncertain(analysis)
    while left.any():
        lowest = float(chances[left].min())
        tier = left & (chances <= lowest * (1 + _TIE))
        yield lowest, _cells_where(tier)
        left &= ~tier


def wrong_flags(analysis: Odds) -> list[Cell]:
    """The flags on cells that are proven safe."""
    return _cells_where((analysis.position.cells == FLAG) & (analysis.probabilities == 0))


def unproven_flags(analysis: Odds) -> list[Cell]:
    return _cells_where((analysis.position.cells == FLAG) & _uncertain(analysis))


def _uncertain(analysis: Odds) -> NDArray[np.bool_]:
    return (analysis.probabilities > 0) & (analysis.probabilities < 1)


def _cells_where(mask: NDArray[np.bool_]) -> list[Cell]:
    return [(row, column) for row, column in np.argwhere(mask).tolist()]
