"""A choice of move as data. The simulated player acts on it, and `best_move` words it."""

from enum import Enum
from fractions import Fraction
from typing import NamedTuple

RANKED = 5
"""How many options advice has: the move, and its alternatives."""


class Kind(Enum):
    START = "start"
    NO_MINES = "no mines"
    SAFE = "safe cell"
    SAFEST = "safest cell"
    CLOSED_REGION = "closed region"
    ENDGAME = "endgame"
    COIN_FLIP = "50/50"
    BOOK = "book"
    DEAD = "all dead"
    LOOK_AHEAD = "look-ahead"
    OUT_OF_BUDGET = "out of budget"


class Option(NamedTuple):
    place: int  # The cell, as an index of a `Knowledge`.
    safety: float
    score: float


class Decision(NamedTuple):
    kind: Kind
    options: list[Option]  # The move comes first.
    win_chance: Fraction | None = None  # Of the whole game, where that is exact.
    cell_count: int = 0  # What it was chosen from: the safe cells, a region or the uncertain cells.
    best_safety: float = 1  # In advice: that of the safest cell.
    risk: float = 0  # After looking ahead: the chance that the move is part of a 50/50,
    progress: float = 0  # and, in advice, that it proves another cell safe if it survives.
    cut_short: bool = False  # In advice: the budget stopped a search that was within its limits.
