"""What was read from a picture."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from demine.board import Board, Cell
from demine.errors import FormatError, Note, Remedy
from demine.position import Position
from demine.position.walls import SIDES


@dataclass(frozen=True, eq=False)
class Screenshot:
    """A board as a picture shows it. The arrays are rows x columns, and read-only."""

    cells: NDArray[np.int8]
    """A position's codes. A doubtful cell is covered, or open with no number."""
    walls: frozenset[str]
    """The sides that the picture shows to be the board's edge."""
    cut: frozenset[str]
    """The sides where the picture shows that the board goes on."""
    doubts: tuple[Cell, ...]
    guesses: NDArray[np.int8]
    """Like `cells`, with the likeliest reading of each doubtful cell: to offer, not to rely on."""
    looks: NDArray[np.int32]
    """Equal numbers for cells that look the same."""
    xs: tuple[float, ...]
    """The upright grid lines, in the picture's pixels."""
    ys: tuple[float, ...]
    notes: tuple[str, ...]
    shown_mines: tuple[Cell, ...]
    """The mines that a lost game shows. They are flags in `cells`."""
    offered_walls: frozenset[str] = frozenset()
    """The walls to ask about, with those that are seen, or none if they would prove no more."""

    def __post_init__(self) -> None:
        for array in (self.cells, self.guesses, self.looks):
            array.flags.writeable = False

    @property
    def box(self) -> tuple[int, int, int, int]:
        return round(self.xs[0]), round(self.ys[0]), round(self.xs[-1]), round(self.ys[-1])

    @property
    def usual_total(self) -> Note | None:
        """An offer of the total that goes with this size, if it is a usual one."""
        for name in ("Beginner", "Intermediate", "Expert"):
            board = Board.parse(name)
            if sorted(self.cells.shape) == sorted((board.height, board.width)) and not self.cut:
                height, width = self.cells.shape
                offer = f"{width}x{height}: {name} has {board.mines}; {{}}."
                return Note(offer, Remedy("pass {}", "mines", board.mines))
        return None

    def position(self, mines: int | None = None, walls: Iterable[str] | None = None) -> Position:
        """With a total, a whole board. Without, a fragment with the walls seen, or those given."""
        if walls is None and mines is None:
            walls = self.walls
        elif walls is None and self.cut:
            sides = " and the ".join(side for side in SIDES if side in self.cut)
            raise FormatError(
                f"a mine total is for a whole board, and this one goes on past the {sides}",
                remedy=Remedy(
                    "leave the total out, or if the board is whole, pass {}", "walls", "all"
                ),
            )
        return Position(self.cells, mines, walls=walls)
