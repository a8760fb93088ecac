"""What a step may take as given: the cells settled so far, and just the clues that it cites."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager

import cython

from demine.board import Cell
from demine.count.counter import ANY_TOTAL
from demine.grid.clues import hide_clues, load_clues
from demine.grid.counter import GridCounter
from demine.position import Position
from demine.proofs.search.deducer import beside
from demine.proofs.search.deduction import Deduction, Demand
from demine.rules.single import verdict

_CHANGE_COST = cython.declare(cython.int, 60)  # Steps to show a clue or decide a cell, and undo it.


class Premises:
    """Starts with open cells safe, trusted flags as mines and no clue shown. It works in `counter`.

    `numbers` has the clue of each cell, or -1. `full_clues` have only just enough covered
    neighbours, and those neighbours are the plain mines.
    """

    def __init__(self, position: Position, trust_flags: bool, counter: GridCounter) -> None:
        self.position, self._counter, self.meter = position, counter, counter.meter
        self.knowledge = knowledge = counter.knowledge
        load_clues(knowledge, position, trust_flags)
        self.numbers = [knowledge.number[cell] for cell in range(knowledge.size)]
        full = []
        for at in range(knowledge.clue_count):
            if verdict(knowledge, knowledge.clues[at]) == 1:
                full.append(knowledge.clues[at])
        self.full_clues = frozenset(full)
        hide_clues(knowledge, position, trust_flags)

    @property
    def total(self) -> int:
        assert self.position.mines is not None  # The clues alone decide all that a fragment does.
        return self.position.mines

    @property
    def mines_left(self) -> int:
        return int(self.total - self.knowledge.mine_count)

    def trial(self, clues: Sequence[int] = ()) -> AbstractContextManager[None]:
        """Show `clues` for a `with` block, and then take back all that it did."""
        return Trial(self, self.show(clues))

    def show(self, clues: Sequence[int]) -> cython.int:
        """Returns the mark to go back to."""
        mark = self.knowledge.trail_length
        for clue in clues:
            self.knowledge.show(clue, self.numbers[clue])
        return mark

    def go_back(self, mark: cython.int) -> cython.void:
        changes = self.knowledge.trail_length - mark
        self.knowledge.undo(mark)
        self.meter.charge(_CHANGE_COST * changes)

    def settle(self, deductions: Iterable[Deduction]) -> None:
        for deduction in deductions:
            is_mine: cython.bint = deduction[3]
            for cell in deduction[2]:
                self.knowledge.decide(cell, is_mine, -1)

    def imply(self, deduction: Deduction) -> cython.bint:
        """Whether `deduction` follows from its clues and what is settled."""
        mark = self.show(deduction.clues)
        if cells := deduction.cells:
            self.knowledge.decide(cells[0], not deduction.is_mine, -1)
        is_total = deduction.rule == "total"
        is_possible = self._counter.count(self.total) if is_total else self._counter.agree()
        self.go_back(mark)
        return not is_possible

    def certain(self, clues: Sequence[int]) -> dict[int, bool]:
        """The undecided cells that `clues` decide with no mine total, and which are mines."""
        cells = self.cells_of(clues)
        with self.trial(clues):
            self._counter.count(ANY_TOTAL)
            chances = {cell: self._counter.chance(cell) for cell in cells}
        return {cell: chance == 1 for cell, chance in chances.items() if chance in (0, 1)}

    def mine_counts(self, clues: Sequence[int]) -> list[int]:
        """Each number of mines that the undecided cells around `clues` can hold, in order."""
        known = self.knowledge.mine_count
        with self.trial(clues):
            self._counter.count(ANY_TOTAL)
            return [mines - known for mines in self._counter.frontier_totals()]

    def cells_of(self, clues: Iterable[int]) -> list[int]:
        """The undecided cells around `clues`, in reading order."""
        cells: set[int] = set()
        clue: cython.int
        for clue in clues:
            cells.update(beside(self.knowledge, clue, self.knowledge.around[clue]))
        return sorted(cells)

    def plain_mines(self, clues: Iterable[int]) -> list[int]:
        """The plain mines around `clues` that are not yet settled."""
        knowledge, full = self.knowledge, self.full_clues
        return [
            cell for cell in self.cells_of(clues) if not full.isdisjoint(beside(knowledge, cell))
        ]

    def witness(self, plain_mine: int) -> int:
        return min(self.full_clues.intersection(beside(self.knowledge, plain_mine)))

    def linked(self, cells: Sequence[int], among: frozenset[int]) -> Iterator[int]:
        """The clues that undecided cells link to `cells`, the nearest first."""
        knowledge = self.knowledge
        queue, seen = list(cells), set(cells)
        for cell in queue:
            for clue in beside(knowledge, cell):
                if clue in among and clue not in seen:
                    yield clue
                    fresh = [near for near in self.cells_of([clue]) if near not in seen]
                    seen.update(fresh, [clue])
                    queue += fresh

    def clusters(self, clues: Sequence[int]) -> list[list[int]]:
        """`clues` sorted into sets that share no undecided cell with each other."""
        among, placed = frozenset(clues), set[int]()
        clusters = []
        for clue in clues:
            if clue not in placed:
                clusters.append(cluster := list(self.linked(self.cells_of([clue]), among)))
                placed.update(cluster)
        return clusters

    def demand(self, clue: cython.int) -> Demand:
        knowledge, number = self.knowledge, self.numbers[clue]
        mines, cells = [], []
        for direction in range(8):
            near = clue + knowledge.step[direction]
            if knowledge.mine[near]:
                mines.append(knowledge.cell(near))
            elif knowledge.undecided[near]:
                cells.append(knowledge.cell(near))
        fields = knowledge.cell(clue), number, number - len(mines), frozenset(cells), tuple(mines)
        return tuple.__new__(Demand, fields)

    def on_board(self, indices: Iterable[int]) -> tuple[Cell, ...]:
        return tuple([self.knowledge.cell(index) for index in indices])


class Trial:
    def __init__(self, premises: Premises, mark: cython.int) -> None:
        self._premises, self._mark = premises, mark

    def __enter__(self) -> None:
        pass

    def __exit__(self, failure: object, error: object, trace: object) -> None:
        if failure is None:
            self._premises.go_back(self._mark)
