"""A position at a byte a cell, so that loading it takes a few vector operations a row."""

import cython

from demine import board
from demine.support.buffers import ints

COVERED = cython.declare(cython.uchar, board.COVERED % 256)
FLAG = cython.declare(cython.uchar, board.FLAG % 256)
HOLE = cython.declare(cython.uchar, board.HOLE % 256)


class Planes:
    """What a `Knowledge` starts from, with its cells and, for the most part, its names.

    `codes` are a position's, as unsigned bytes. Every loop is free of branches and goes through
    local pointers, which lets the compiler do sixteen cells at once.
    """

    def __init__(self) -> None:
        self._memory = [bytearray()]

    def frame(self, stride: cython.Py_ssize_t, size: cython.Py_ssize_t) -> cython.void:
        """Lay out `codes` as an untouched board, with holes for the margin."""
        length = size + 7 & ~7
        if length > len(self._memory[0]):
            self._memory = memory = [bytearray(length) for _ in range(7)]
            self.codes, self.undecided, self.mine = memory[0], memory[1], memory[2]
            self.mines_near, self.around, self._counts = memory[3], memory[4], memory[5]
            self._marks = memory[6]
            self._marks_by_eight = memoryview(memory[6]).cast("Q")
            self._marked_eights = ints(length // 8)
        self._stride, self._size = stride, size
        codes, around, counts, marks = self.codes, self.around, self._counts, self._marks
        for cell in range(length):
            codes[cell] = HOLE
            around[cell] = counts[cell] = marks[cell] = 0
        for row in range(1, size // stride - 1):
            for cell in range(row * stride + 1, (row + 1) * stride - 1):
                codes[cell] = COVERED

    def copy_row(
        self,
        packed: cython.p_const_uchar,
        start: cython.Py_ssize_t,
        first: cython.Py_ssize_t,
        width: cython.Py_ssize_t,
    ) -> cython.void:
        """From `start` in `packed` to the cell `first` of `codes`."""
        codes = self.codes
        for column in range(width):
            codes[first + column] = packed[start + column]

    def start(self) -> cython.void:
        """With every covered or flagged cell undecided."""
        codes, undecided, mine, mines_near = self.codes, self.undecided, self.mine, self.mines_near
        hole = HOLE
        for cell in range(self._size):
            undecided[cell] = codes[cell] > hole
        for cell in range(self._size):
            mine[cell] = 0
        for cell in range(self._size):
            mines_near[cell] = 0

    def find_mines(self, trust_flags: cython.bint) -> cython.void:
        """Decide the cells around each clue that needs them all, and perhaps the flags.

        Where a player is stuck, this is all that single clues can tell.
        """
        codes, undecided, mine = self.codes, self.undecided, self.mine
        is_full, counts, stride, size = self._marks, self._counts, self._stride, self._size
        _count_around(undecided, counts, stride, size)
        for cell in range(size):
            is_full[cell] = codes[cell] == counts[cell]
        _count_around(is_full, counts, stride, size)
        flag = FLAG
        trusted: cython.uchar = trust_flags != 0
        for cell in range(size):
            mine[cell] = undecided[cell] & (counts[cell] != 0) | trusted & (codes[cell] == flag)
        for cell in range(size):
            undecided[cell] ^= mine[cell]
        _count_around(mine, self.mines_near, stride, size)

    def survey(self) -> cython.void:
        """Fill in `around` from `undecided`."""
        undecided, around, stride = self.undecided, self.around, self._stride
        for cell in range(stride + 1, self._size - stride - 1):
            around[cell] = (
                -undecided[cell - stride - 1] & 1
                | -undecided[cell - stride] & 2
                | -undecided[cell - stride + 1] & 4
                | -undecided[cell - 1] & 8
                | -undecided[cell + 1] & 16
                | -undecided[cell + stride - 1] & 32
                | -undecided[cell + stride] & 64
                | -undecided[cell + stride + 1] & 128
            )

    def list_unmet(self, clues: cython.int[::1]) -> cython.int:
        """Write the clues that are not met in reading order, and return how many there are."""
        codes, around, mines_near, is_unmet = self.codes, self.around, self.mines_near, self._marks
        for cell in range(self._size):
            code = codes[cell]
            is_unmet[cell] = (code <= 8) & ((around[cell] != 0) | (code != mines_near[cell]))
        # They are few, so the cells are first passed over eight at a time.
        eights: cython.Py_ssize_t = 0
        for eight in range(self._size + 7 >> 3):
            self._marked_eights[eights] = eight
            eights += self._marks_by_eight[eight] != 0
        count: cython.Py_ssize_t = 0
        for at in range(eights):
            first: cython.Py_ssize_t = 8 * self._marked_eights[at]
            for place in range(8):
                clues[count] = first + place
                count += is_unmet[first + place]
        return count


def _count_around(
    marks: cython.p_uchar,
    counts: cython.p_uchar,
    stride: cython.Py_ssize_t,
    size: cython.Py_ssize_t,
) -> cython.void:
    for cell in range(stride + 1, size - stride - 1):
        counts[cell] = (
            marks[cell - stride - 1]
            + marks[cell - stride]
            + marks[cell - stride + 1]
            + marks[cell - 1]
            + marks[cell + 1]
            + marks[cell + stride - 1]
            + marks[cell + stride]
            + marks[cell + stride + 1]
        )
