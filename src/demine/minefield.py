"""The hidden side of a game: laying mines, their numbers, flood fill and 3BV."""

import cython

from demine import board
from demine.board import OFFSETS, cell_name
from demine.errors import FormatError
from demine.support.buffers import ints
from demine.support.randomness import Random

COVERED = cython.declare(cython.int, board.COVERED)
FLAG = cython.declare(cython.int, board.FLAG)


class Minefield:
    """Mines on a grid, reused from game to game. Callers check the size and the cells.

    A cell is an index into a grid with a margin of one all round, as in `Knowledge`. By cell:

    - `mine`: 1 for a mine; `number`: the mines around the cell.
    - `is_open`: 1 once opened. The margin counts as open, which stops a flood fill.

    `opened` lists the first `opened_count` cells in the order in which they opened.
    """

    def __init__(self, width: cython.int, height: cython.int) -> None:
        self.width, self.height, self.stride = width, height, width + 2
        self.size = (width + 2) * (height + 2)
        self.mine = ints(self.size)
        self.number = ints(self.size)
        self.is_open = ints(self.size)
        self.opened = ints(width * height)
        self.step = ints(8)
        self._cells = ints(width * height)
        self._deck = ints(width * height)
        self._is_margin = ints(self.size)
        for direction in range(8):
            down, right = OFFSETS[direction]
            self.step[direction] = down * self.stride + right
        for cell in range(self.size):
            self._is_margin[cell] = 1
        for at in range(width * height):
            self._cells[at] = self.index(at // width, at % width)
            self._is_margin[self._cells[at]] = 0
        self.clear()

    def index(self, row: cython.int, column: cython.int) -> cython.int:
        return (row + 1) * self.stride + column + 1

    def cell(self, index: cython.int) -> tuple[int, int]:
        """The (row, column) of an index."""
        return index // self.stride - 1, index % self.stride - 1

    def mine_cells(self) -> frozenset[tuple[int, int]]:
        """The (row, column) of every mine."""
        return frozenset([self.cell(cell) for cell in range(self.size) if self.mine[cell]])

    def clear(self) -> cython.void:
        """Take away every mine, and cover every cell."""
        for cell in range(self.size):
            self.mine[cell] = 0
            self.number[cell] = 0
        self.mine_count = 0
        self.cover()

    def add_mine(self, cell: cython.int) -> cython.void:
        """Put a mine on a cell that has none."""
        self.mine[cell] = 1
        self.mine_count += 1
        for direction in range(8):
            self.number[cell + self.step[direction]] += 1

    def remove_mine(self, cell: cython.int) -> cython.void:
        """Take the mine from a cell that has one."""
        self.mine[cell] = 0
        self.mine_count -= 1
        for direction in range(8):
            self.number[cell + self.step[direction]] -= 1

    def room(self, first: cython.int, opening: cython.bint) -> cython.int:
        """How many cells may hold a mine after a first click on `first`."""
        cells: cython.int = self.width * self.height - 1
        if opening:
            for direction in range(8):
                cells -= 1 - self._is_margin[first + self.step[direction]]
        return cells

    def check_room(self, mines: cython.int, first: cython.int, opening: cython.bint) -> cython.void:
        """Refuse more mines than a first click on `first` leaves room for."""
        room = self.room(first, opening)
        if mines > room:
            rule = "an opening" if opening else "a safe"
            raise FormatError(
                f"{self.width}x{self.height}x{mines} has too many mines: {rule} first click "
                f"at {cell_name(self.cell(first))} leaves room for {room}"
            )

    def scatter(
        self, random: Random, mines: cython.int, first: cython.int, opening: cython.bint
    ) -> cython.void:
        """Start again with mines laid uniformly, sparing `first`, and its neighbours if `opening`.

        Cells are dealt from one shuffled deck and the spared ones are passed over, so the same
        random numbers give nearly the same layout whichever cell is clicked first.
        """
        self.check_room(mines, first, opening)
        self.clear()
        left: cython.int = self.width * self.height
        for at in range(left):
            self._deck[at] = self._cells[at]
        while self.mine_count < mines:
            drawn = random.below(left)
            cell = self._deck[drawn]
            left -= 1
            self._deck[drawn] = self._deck[left]
            if cell != first and not (opening and self.adjoins(cell, first)):
                self.add_mine(cell)

    def adjoins(self, cell: cython.int, other: cython.int) -> cython.bint:
        adjoins: cython.bint = False
        for direction in range(8):
            adjoins |= cell + self.step[direction] == other
        return adjoins

    def reveal(
        self,
        shown: cython.schar[:, ::1],
        row: cython.int,
        column: cython.int,
        clears_flags: cython.bint,
    ) -> list[tuple[int, int]]:
        """Open a cell in a player's view, and give the cells that opened: none for a mine.

        A 0 opens its neighbours, and those with a flag too if it `clears_flags`. The field stays as
        it is, so any number of games can share it.
        """
        if self.mine[self.index(row, column)]:
            return []
        shown[row, column] = self.number[self.index(row, column)]
        opened = [(row, column)]
        for row, column in opened:  # It grows as each 0 opens its neighbours.
            if shown[row, column] != 0:
                continue
            for direction in range(8):
                near = self.index(row, column) + self.step[direction]
                down, right = near // self.stride - 1, near % self.stride - 1
                if self._is_margin[near]:
                    continue
                if shown[down, right] == COVERED or (clears_flags and shown[down, right] == FLAG):
                    shown[down, right] = self.number[near]
                    opened.append((down, right))
        return opened

    def cover(self) -> cython.void:
        """Cover every cell again. The mines stay."""
        for cell in range(self.size):
            self.is_open[cell] = self._is_margin[cell]
        self.opened_count = 0

    def open(self, cell: cython.int) -> cython.void:
        """Open a cell that is not a mine, and all around each 0 that this shows."""
        at = self.opened_count
        self._uncover(cell)
        while at < self.opened_count:
            shown = self.opened[at]
            at += 1
            if self.number[shown] == 0:
                for direction in range(8):
                    self._uncover(shown + self.step[direction])

    def _uncover(self, cell: cython.int) -> cython.void:
        if not self.is_open[cell]:
            self.is_open[cell] = 1
            self.opened[self.opened_count] = cell
            self.opened_count += 1

    def bbbv(self) -> cython.int:
        """3BV: a click for each opening, and one for each number that no opening shows.

        It leaves every cell covered.
        """
        self.cover()
        openings: cython.int = 0
        for cell in range(self.size):
            if not (self.is_open[cell] | self.mine[cell] | self.number[cell]):
                self.open(cell)
                openings += 1
        lone_numbers = self.width * self.height - self.mine_count - self.opened_count
        self.cover()
        return openings + lone_numbers
