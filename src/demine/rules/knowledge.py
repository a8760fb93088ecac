"""What a player has worked out so far: the state that every rule and the counter read."""

from array import array

import cython

from demine import board
from demine.rules.planes import Planes
from demine.support.buffers import ints

_FLAG = cython.declare(cython.int, board.FLAG % 256)
OPEN_SIDES = {"top": 1, "bottom": 2, "left": 4, "right": 8}
"""The bit of each side, for `open_sides`."""

_DOWN, _RIGHT = (array("i", steps) for steps in zip(*board.OFFSETS, strict=True))
_BIT_COUNT = array("i", [bits.bit_count() for bits in range(256)])
_LOWEST_BIT = array("i", [max((bits & -bits).bit_length() - 1, 0) for bits in range(256)])


class Knowledge:
    """Decided cells and shown clues, with a work queue and a trail to undo them by.

    A cell is an index into a grid with a margin of one all round, so its neighbours are always
    `cell + step[direction]`. The margin counts as decided and safe. Past an open side, a line of
    undecided cells comes before the margin: row or column -1, say. By cell:

    - `undecided`: 1 until the cell is known to be a mine or safe; `mine`: 1 for a known mine.
    - `number`: the clue shown, or -1. A cell can be known safe and show nothing.
    - `need`: the clue (0 if none), less the known mines around the cell.
    - `around`: a bit for each direction in which the neighbour is undecided.
    - `reason`: the clue that decided the cell, or -1.

    `trail` lists the changes in order: `cell` when decided and `~cell` when shown. `clues` lists
    every clue that is not yet met, and perhaps some that are.
    """

    def __init__(self) -> None:
        self.width = self.height = self.stride = self.size = self._top = self._left = (
            self._open_sides
        ) = 0
        self.undecided = self.mine = ints(0)
        self._planes = Planes()
        self.step, self._down, self._right = ints(8), _DOWN, _RIGHT
        self.bit_count, self.lowest_bit = _BIT_COUNT, _LOWEST_BIT

    def _resize(self, width: cython.int, height: cython.int, open_sides: cython.int) -> cython.void:
        self._top, self._left = 1 + (open_sides & 1), 1 + (open_sides >> 2 & 1)
        stride = self._left + width + 1 + (open_sides >> 3)
        size = stride * (self._top + height + 1 + (open_sides >> 1 & 1))
        if size > len(self.undecided):
            self.undecided = ints(size)
            self.mine = ints(size)
            self.number = ints(size)
            self.need = ints(size)
            self.around = ints(size)
            self.reason = ints(size)
            self.trail = ints(2 * size)
            self.clues = ints(size)
            self._pending = ints(size)
            self._asleep = ints(size)  # 1 for a clue that is not in the queue.
        self.width, self.height, self.stride, self.size = width, height, stride, size
        for direction in range(8):
            self.step[direction] = self._down[direction] * self.stride + self._right[direction]
        self._open_sides = open_sides
        self._planes.frame(stride, size)

    def fit(self, width: cython.int, height: cython.int, open_sides: cython.int) -> cython.void:
        """Make ready to `reload` positions of this shape."""
        if width != self.width or height != self.height or open_sides != self._open_sides:
            self._resize(width, height, open_sides)

    def _copy_rows(self, packed: cython.p_const_uchar, start: cython.Py_ssize_t) -> cython.void:
        for row in range(self.height):
            self._planes.copy_row(packed, start + row * self.width, self.index(row, 0), self.width)

    def _start_from_planes(self) -> cython.void:
        """Each loop is simple enough for the compiler to do several cells at once."""
        size: cython.Py_ssize_t = self.size
        self._planes.survey()
        self.undecided_count = _widen(self._planes.undecided, self.undecided, size)
        self.mine_count = _widen(self._planes.mine, self.mine, size)
        _widen(self._planes.around, self.around, size)
        codes, mines_near = self._planes.codes, self._planes.mines_near
        for cell in range(size):
            code: cython.schar = (codes[cell] ^ 128) - 128
            number: cython.schar = -1 if code < 0 else code
            need: cython.schar = (0 if code < 0 else code) - mines_near[cell]
            self.number[cell], self.need[cell] = number, need
        for cell in range(size):
            self._asleep[cell] = 0
        # A clue that starts out met has no undecided neighbour, so it never needs waking.
        self._pending_count = self.clue_count = count = self._planes.list_unmet(self.clues)
        for at in range(count):
            self._pending[at] = self.clues[at]
        self.trail_length, self.conflict = 0, -1

    def cover(
        self, width: cython.int, height: cython.int, open_sides: cython.int = 0
    ) -> cython.void:
        """Start again from an untouched board."""
        self._resize(width, height, open_sides)
        self._planes.start()
        self._start_from_planes()

    def load(
        self,
        packed: bytes,
        width: cython.int,
        height: cython.int,
        trust_flags: cython.bint,
        open_sides: cython.int = 0,
    ) -> cython.void:
        """Start again from a position: its cells by rows, a signed byte each."""
        self.fit(width, height, open_sides)
        self._copy_rows(packed, 0)
        self._planes.start()
        self._start_from_planes()
        if trust_flags:
            for cell in range(self.size):
                if self._planes.codes[cell] == _FLAG:
                    self.decide(cell, 1, -1)

    def reload(
        self, packed: cython.p_const_uchar, start: cython.Py_ssize_t, trust_flags: cython.bint
    ) -> cython.void:
        """Likewise from the bytes at `start`, in the same shape, and for the odds alone.

        The mines that one clue shows are known from the outset, with no trail and no reason.
        """
        self._copy_rows(packed, start)
        self._planes.start()
        self._planes.find_mines(trust_flags)
        self._start_from_planes()

    def index(self, row: cython.int, column: cython.int) -> cython.int:
        return (row + self._top) * self.stride + column + self._left

    def cell(self, index: cython.int) -> tuple[int, int]:
        """The (row, column) of an index."""
        return index // self.stride - self._top, index % self.stride - self._left

    def decide(self, cell: cython.int, is_mine: cython.int, reason: cython.int) -> cython.void:
        """Settle an undecided cell, and queue the clues around it."""
        self.undecided[cell] = 0
        self.mine[cell] = is_mine
        self.reason[cell] = reason
        self.undecided_count -= 1
        self.mine_count += is_mine
        self.trail[self.trail_length] = cell
        self.trail_length += 1
        pending = self._pending_count
        for direction in range(8):
            near = cell + self.step[direction]
            self.around[near] &= ~(128 >> direction)
            self.need[near] -= is_mine
            # Always written, but kept only for a sleeping clue: a branch here mispredicts.
            self._pending[pending] = near
            pending += self._asleep[near]
            self._asleep[near] = 0
        self._pending_count = pending

    def show(self, cell: cython.int, number: cython.int) -> cython.void:
        """Put a clue on a cell that has none and is not a known mine."""
        if self.undecided[cell]:
            self.decide(cell, 0, -1)
        self.number[cell] = number
        self.need[cell] += number
        self.trail[self.trail_length] = ~cell
        self.trail_length += 1
        self.clues[self.clue_count] = cell
        self.clue_count += 1
        self._pending[self._pending_count] = cell
        self._pending_count += 1

    def next_pending(self) -> cython.int:
        """Take from the queue a clue that changed since it was last taken, or -1."""
        if self._pending_count == 0:
            return -1
        self._pending_count -= 1
        clue = self._pending[self._pending_count]
        self._asleep[clue] = 1
        return clue

    def undo(self, trail_length: cython.int) -> cython.void:
        """Go back to an earlier `trail_length`, noted while the queue was empty."""
        while self.next_pending() >= 0:
            pass
        self.conflict = -1
        while self.trail_length > trail_length:
            self.trail_length -= 1
            cell = self.trail[self.trail_length]
            if cell < 0:
                self.need[~cell] -= self.number[~cell]
                self.number[~cell] = -1
                self._asleep[~cell] = 0
                self.clue_count -= 1
                continue
            is_mine = self.mine[cell]
            self.undecided[cell] = 1
            self.mine[cell] = 0
            self.undecided_count += 1
            self.mine_count -= is_mine
            for direction in range(8):
                near = cell + self.step[direction]
                self.around[near] |= 128 >> direction
                self.need[near] += is_mine

    def commit(self) -> cython.void:
        """Drop the clues that are met from `clues`. What came before can no longer be undone."""
        kept: cython.int = 0
        for at in range(self.clue_count):
            clue = self.clues[at]
            self.clues[kept] = clue
            kept += (self.around[clue] | self.need[clue]) != 0
        self.clue_count = kept

    def list_clues(self) -> cython.void:
        """Like `commit`, but it leaves `clues` in reading order."""
        size: cython.Py_ssize_t = self.size
        for cell in range(size):  # First a mark for each cell, which needs no branch.
            is_unmet: cython.int = (self.around[cell] | self.need[cell]) != 0
            self.clues[cell] = (self.number[cell] >= 0) & is_unmet
        count: cython.Py_ssize_t = 0
        for cell in range(size):
            is_listed = self.clues[cell]
            self.clues[count] = cell
            count += is_listed
        self.clue_count = count


def _widen(plane: cython.p_uchar, values: cython.int[::1], size: cython.Py_ssize_t) -> cython.int:
    """Copy bytes to integers, and return their sum."""
    total: cython.int = 0
    for cell in range(size):
        value = plane[cell]
        values[cell] = value
        total += value
    return total
