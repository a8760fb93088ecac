"""What was on screen during a game, and before each of its moves."""

from array import array
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from demine.board import COVERED, FLAG, Cell, neighbours
from demine.layout import Layout
from demine.position import Position

_NEVER = 2**31 - 1


@dataclass(frozen=True, slots=True, repr=False)
class Film:
    """Every position of a game, in the room of a few: on the largest board they would take a GiB.

    Moves count from 0. The arrays hold 32-bit integers, and a cell is its place in reading order.
    """

    width: int
    height: int
    mines: int
    _numbers: bytes  # By cell.
    _opened_by: bytes  # By cell, the move that opened it.
    _flagged: bytes  # Each cell whose flag came or went, in order,
    _flagged_before: bytes  # and the move that came next.

    def before(self, move: int) -> Position:
        """One past the last move gives the end."""
        cells = np.where(_integers(self._opened_by) < move, _integers(self._numbers), COVERED)
        changes = _integers(self._flagged)[_integers(self._flagged_before) <= move]
        cells[np.bincount(changes, minlength=len(cells)) & 1 == 1] = FLAG
        return Position(cells.reshape(self.height, self.width), self.mines)


def _integers(packed: bytes) -> NDArray[np.int32]:
    return np.frombuffer(packed, np.int32)


class Screen:
    """A game as the recording programs play it. Unlike in `Game`, a 0 leaves a flag standing."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.clues: dict[Cell, int] = {}
        self.flags: set[Cell] = set()
        self.is_lost = False
        self._move = 0
        self._opened_by = array("i", [_NEVER]) * (layout.width * layout.height)
        self._flagged, self._flagged_before = array("i"), array("i")

    @property
    def is_won(self) -> bool:
        safe_cells = len(self._opened_by) - len(self.layout.mines)
        return not self.is_lost and 0 < len(self.clues) == safe_cells

    def is_covered(self, cell: Cell) -> bool:
        """With no flag."""
        return cell not in self.clues and cell not in self.flags

    def toggle_flag(self, cell: Cell) -> None:
        self.flags ^= {cell}
        self._flagged.append(cell[0] * self.layout.width + cell[1])
        self._flagged_before.append(self._move)

    def evident_mines(self, cell: Cell) -> tuple[Cell, ...]:
        """The unflagged neighbours of a clue that has no more covered neighbours than mines."""
        around = neighbours(cell, self.layout.width, self.layout.height)
        if self.clues.get(cell) != sum(other not in self.clues for other in around):
            return ()
        return tuple(filter(self.is_covered, around))

    def chord_targets(self, cell: Cell) -> tuple[Cell, ...]:
        """What a chord would open."""
        around = neighbours(cell, self.layout.width, self.layout.height)
        if self.clues.get(cell) != len(self.flags.intersection(around)):
            return ()
        return tuple(filter(self.is_covered, around))

    def open(self, targets: tuple[Cell, ...]) -> tuple[Cell, ...]:
        """Make a move, and give the safe cells that it opened."""
        layout, opened = self.layout, []
        self.is_lost = not layout.mines.isdisjoint(targets)
        waiting = [cell for cell in targets if cell not in layout.mines]
        while waiting:
            row, column = cell = waiting.pop()
            if self.is_covered(cell):
                self.clues[cell] = layout.numbers[row][column]
                self._opened_by[row * layout.width + column] = self._move
                opened.append(cell)
                if self.clues[cell] == 0:
                    waiting += neighbours(cell, layout.width, layout.height)
        self._move += 1
        return tuple(opened)

    def bbbv_solved(self) -> int:
        """An opening is solved once all its zeros are open."""
        width, height, numbers = self.layout.width, self.layout.height, self.layout.numbers
        if self.is_won:
            return self.layout.bbbv
        unsolved, seen = 0, set()
        zeros = {(row, column) for row, column in np.argwhere(np.equal(numbers, 0)).tolist()}
        for start in zeros.difference(self.clues):
            unsolved += start not in seen
            waiting = [start]
            while waiting:
                if (cell := waiting.pop()) in zeros and cell not in seen:
                    seen.add(cell)
                    waiting += neighbours(cell, width, height)
        for row, column in np.argwhere(np.greater(numbers, 0)).tolist():
            if (row, column) not in self.clues:
                unsolved += zeros.isdisjoint(neighbours((row, column), width, height))
        return self.layout.bbbv - unsolved

    def film(self) -> Film:
        layout = self.layout
        arrays = (self._opened_by, self._flagged, self._flagged_before)
        numbers = np.array(layout.numbers, np.int32).tobytes()
        return Film(layout.width, layout.height, len(layout.mines), numbers, *map(bytes, arrays))
