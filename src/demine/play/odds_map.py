"""The odds of a position laid out on its grid, in the form that the parts of a policy read."""

from functools import cache

import cython

from demine.board import OFFSETS
from demine.grid.counter import GridCounter
from demine.support.buffers import floats, ints

_PLACES = [*OFFSETS, (0, 0)]  # The bits of `Knowledge.around`, and one more for the cell itself.
_ALL_AROUND = cython.declare(cython.int, 255)
_NEVER_PLAIN = cython.declare(cython.int, -1)


class OddsMap:
    """The uncertain cells, `cell_count` in all, and in `safe` the safe cells not yet open.

    A run is a stretch of uncertain cells in a row: run n goes from `runs[2 * n]` to just before
    `runs[2 * n + 1]`. `rim` lists the uncertain cells near a decided cell or a corner, which are
    far fewer early on. One that is in a corner or beside a decided cell is `touched`. The rest are
    plain, and `plain_edge_count` of them lie on an edge.

    `chance` is the chance of a mine, by cell. It is 1 off the board: a wall tells as little as a
    mine does. Both are `solid`.

    Lists are filled with no branch, which would mispredict: each cell is written, and is kept only
    if the count then moves past it.
    """

    def __init__(self, counter: GridCounter) -> None:
        self.counter, self.knowledge, self.nearby = counter, counter.knowledge, counter.nearby
        self._width = self._height = 0
        self._tabulate_watchers()

    def _tabulate_watchers(self) -> cython.void:
        """For each set of a clue's neighbours: the places that see them all, and as which bits."""
        self._watcher_count, self._watched = ints(256), ints(256 * 9)
        self._watcher_row, self._watcher_column = ints(256 * 9), ints(256 * 9)
        for around in range(1, 256):
            for row, column, bits in _watchers(around):
                at = 9 * around + self._watcher_count[around]
                self._watcher_row[at], self._watcher_column[at] = row, column
                self._watched[at] = bits
                self._watcher_count[around] += 1

    def _resize(self) -> cython.void:
        knowledge = self.knowledge
        self._width, self._height = knowledge.width, knowledge.height
        size, stride = knowledge.size, knowledge.stride
        self.runs, self.rim, self.safe = ints(size), ints(size), ints(size)
        self._margin, self._settled = ints(size), ints(size)
        self._untouched, self.touched = ints(size), ints(size)
        self.distinct, self._stands_out = ints(size), ints(size)
        self.chance, self.solid = floats(size), ints(size)
        self._shared_views = ints(2 * stride + 3)
        for direction in range(8):
            self._shared_views[knowledge.step[direction] + stride + 1] = _shared_view(direction)
        for cell in range(size):
            row, column = cell // stride, cell % stride
            self._margin[cell] = not (0 < row <= self._height and 0 < column <= self._width)
        for cell in range(stride + 1, size - stride - 1):
            around: cython.int = 0
            for direction in range(8):
                around |= (1 - self._margin[cell + knowledge.step[direction]]) << direction
            self._untouched[cell] = around if knowledge.bit_count[around] >= 5 else _NEVER_PLAIN

    def refresh(self, since: cython.int) -> cython.void:
        """Call after `count` and `decide_certain`. The trail before `since` must be all open."""
        self.groups = self.counter.odds()
        knowledge, groups = self.knowledge, self.groups
        if knowledge.width != self._width or knowledge.height != self._height:
            self._resize()
        size: cython.Py_ssize_t = knowledge.size
        interior = groups.interior_chance
        for cell in range(size):
            self.solid[cell] = solid = self._margin[cell] + knowledge.mine[cell]
            self.chance[cell] = solid + knowledge.undecided[cell] * interior
        self._mark_touched()
        self._list_runs()
        self._list_rim()
        for at in range(groups.frontier_count):
            cell = groups.frontier[at]
            self.chance[cell] = groups.chance[groups.of_cell[cell]]
        self.safe_count = 0
        for at in range(since, knowledge.trail_length):
            cell = knowledge.trail[at]
            if cell >= 0 and not knowledge.mine[cell] and knowledge.number[cell] < 0:
                self.safe[self.safe_count] = cell
                self.safe_count += 1
        self._mark_settled()

    def _mark_touched(self) -> cython.void:
        """The uncertain cells that are not plain: `around` is not as on an untouched board."""
        knowledge = self.knowledge
        size: cython.Py_ssize_t = knowledge.size
        edges: cython.int = 0
        for cell in range(size):
            changed: cython.int = knowledge.around[cell] != self._untouched[cell]
            on_edge: cython.int = self._untouched[cell] != _ALL_AROUND
            self.touched[cell] = knowledge.undecided[cell] & changed
            edges += knowledge.undecided[cell] & (1 - changed) & on_edge
        self.cell_count, self.plain_edge_count = knowledge.undecided_count, edges

    def _list_runs(self) -> cython.void:
        knowledge = self.knowledge
        stride: cython.Py_ssize_t = knowledge.stride
        ends: cython.Py_ssize_t = 0
        before: cython.int = 0
        for cell in range(stride + 1, knowledge.size - stride):
            here = knowledge.undecided[cell]
            self.runs[ends] = cell
            ends += here ^ before
            before = here
        self.run_count = ends // 2

    def _list_rim(self) -> cython.void:
        """The cells from which a 2x2 box, down and to the right, has a touched cell."""
        stride: cython.Py_ssize_t = self.knowledge.stride
        # The list first holds a mark for each cell, which the compiler makes several at a time.
        for cell in range(self.knowledge.size - stride - 1):
            below = self.touched[cell + stride] | self.touched[cell + stride + 1]
            self.rim[cell] = self.touched[cell] | self.touched[cell + 1] | below
        count: cython.Py_ssize_t = 0
        for run in range(self.run_count):
            for cell in range(self.runs[2 * run], self.runs[2 * run + 1]):
                is_on_rim = self.rim[cell]
                self.rim[count] = cell
                count += is_on_rim
        self.rim_count = count

    def list_distinct(self) -> cython.int:
        """List the uncertain cells in `distinct`, and say how many there are.

        Plain cells far from every clue are alike, so the first stands for them. If it is not on
        an edge, the first that is follows it.
        """
        knowledge, groups = self.knowledge, self.groups
        size = knowledge.size
        for cell in range(size):
            self._stands_out[cell] = self.touched[cell]
        for at in range(groups.frontier_count):
            if knowledge.undecided[groups.frontier[at]]:
                for direction in range(8):
                    self._stands_out[groups.frontier[at] + knowledge.step[direction]] = 1
        count: cython.int = 0
        wanted: cython.int = _ALL_AROUND + 1  # A plain cell is listed if its `around` is less.
        for run in range(self.run_count):
            for cell in range(self.runs[2 * run], self.runs[2 * run + 1]):
                self.distinct[count] = cell
                count += self._stands_out[cell]
                if (1 - self._stands_out[cell]) & (self._untouched[cell] < wanted):
                    wanted = _ALL_AROUND if self._untouched[cell] == _ALL_AROUND else 0
                    count += 1
        return count

    def _mark_settled(self) -> cython.void:
        """Note, for each cell, the neighbours whose sum a clue gives away already."""
        knowledge, groups = self.knowledge, self.groups
        size = knowledge.size
        for cell in range(size):
            self._settled[cell] = 0
        for clue in range(groups.rules.count):
            centre = groups.rules.name[clue]
            around = knowledge.around[centre]
            for at in range(9 * around, 9 * around + self._watcher_count[around]):
                cell = centre + self._watcher_row[at] * knowledge.stride + self._watcher_column[at]
                if self._settled[cell] & self._watched[at] == 0:
                    self._settled[cell] |= self._watched[at]

    def unsettled(self, cell: cython.int) -> cython.int:
        """The directions in which the cell's number can tell something new."""
        return self.knowledge.around[cell] & ~self._settled[cell]

    def shared_view(self, cell: cython.int, other: cython.int) -> cython.int:
        """The directions from a cell to its neighbour `other` and those they share, or else 0."""
        at = other - cell + self.knowledge.stride + 1
        return self._shared_views[at] if 0 <= at < len(self._shared_views) else 0

    def prospect(self, cell: cython.int) -> cython.double:
        """Roughly the chance that the cell's number decides its neighbours at a stroke.

        It is 0 only for a cell that is proven dead, though not for every dead cell.
        """
        knowledge = self.knowledge
        around = self.unsettled(cell)
        if around == 0:
            return 0
        none: cython.double = 1
        every: cython.double = 1
        while around:
            chance = self.chance[cell + knowledge.step[knowledge.lowest_bit[around]]]
            none *= 1 - chance
            every *= chance
            around &= around - 1
        return max(none + every, 1e-9)


@cache
def _watchers(around: int) -> list[tuple[int, int, int]]:
    members = [place for bit, place in enumerate(_PLACES) if around >> bit & 1]
    found = []
    for row, column in [(members[0][0] + down, members[0][1] + right) for down, right in _PLACES]:
        seen = [(near_row - row, near_column - column) for near_row, near_column in members]
        if set(seen).issubset(_PLACES):
            found.append((row, column, sum([1 << _PLACES.index(place) for place in seen])))
    return found


@cache
def _shared_view(direction: int) -> int:
    row, column = _PLACES[direction]
    near = [max(abs(down - row), abs(right - column)) <= 1 for down, right in OFFSETS]
    return sum([1 << bit for bit in range(8) if near[bit]])
