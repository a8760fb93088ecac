"""What a step may take as given: the cells settled so far, and just the clues that it cites."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from demine.board import FLAG, Cell
from demine.count.counter import ANY_TOTAL
from demine.grid.clues import cover_clues, load_clues
from demine.grid.counter import GridCounter
from demine.position import Position
from demine.proofs.search.deducer import Deduction, beside, unmet
from demine.rules import single
from demine.rules.knowledge import Knowledge
from demine.support.budget import Meter

_CHANGE_COST = 60  # Steps to show a clue or decide a cell, and take it back.


class Demand(NamedTuple):
    """What a clue still asks for: `need` mines among `cells`, besides its known `mines`."""

    clue: Cell
    number: int
    need: int
    cells: frozenset[Cell]
    mines: tuple[Cell, ...]

    @property
    def spare(self) -> int:
        """How many of its cells are safe."""
        return len(self.cells) - self.need


def is_inside(position: Position, cell: Cell) -> bool:
    """Whether `cell` is in the picture, and not past an open side."""
    return 0 <= cell[0] < position.height and 0 <= cell[1] < position.width


def is_flagged(position: Position, cell: Cell) -> bool:
    return is_inside(position, cell) and position._codes[cell] == FLAG


class Premises:
    """Starts with open cells safe, trusted flags as mines and no clue shown.

    `full_clues` have only just enough covered neighbours. Those are the plain mines.
    """

    def __init__(self, position: Position, trust_flags: bool, meter: Meter) -> None:
        self.position = position
        self.meter = meter
        self.knowledge = Knowledge()
        self.full_clues = _full_clues(self.knowledge, position, trust_flags)
        self.numbers = cover_clues(self.knowledge, position, trust_flags)
        self._counter = GridCounter(self.knowledge, meter)

    @property
    def total(self) -> int:
        assert self.position.mines is not None  # The clues alone decide all that a fragment does.
        return self.position.mines

    @property
    def mines_left(self) -> int:
        return int(self.total - self.knowledge.mine_count)

    @contextmanager
    def trial(self, clues: Sequence[int] = ()) -> Iterator[None]:
        """Show `clues` for a block, and then take back all that it did."""
        knowledge, numbers = self.knowledge, self.numbers
        mark = knowledge.trail_length
        for clue in clues:
            knowledge.show(clue, numbers[clue])
        yield
        changes = knowledge.trail_length - mark
        knowledge.undo(mark)
        self.meter.charge(_CHANGE_COST * changes)

    def settle(self, deductions: Iterable[Deduction]) -> None:
        decide = self.knowledge.decide
        for _, _, cells, is_mine in deductions:
            for cell in cells:
                decide(cell, is_mine, -1)

    def imply(self, deduction: Deduction) -> bool:
        """Whether `deduction` follows from its clues and what is settled."""
        with self.trial(deduction.clues):
            if deduction.cells:
                self.knowledge.decide(deduction.cells[0], not deduction.is_mine, -1)
            if deduction.rule == "total":
                return not self._counter.count(self.total)
            return not self._counter.agree()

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
        knowledge = self.knowledge
        return sorted(
            {cell for clue in clues for cell in beside(knowledge, clue, knowledge.around[clue])}
        )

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
                clusters.append(list(self.linked(self.cells_of([clue]), among)))
                placed.update(clusters[-1])
        return clusters

    def demand(self, clue: int) -> Demand:
        knowledge, number = self.knowledge, self.numbers[clue]
        mines = self.on_board(cell for cell in beside(knowledge, clue) if knowledge.mine[cell])
        cells = frozenset(self.on_board(beside(knowledge, clue, knowledge.around[clue])))
        return Demand(knowledge.cell(clue), number, number - len(mines), cells, mines)

    def on_board(self, indices: Iterable[int]) -> tuple[Cell, ...]:
        return tuple(map(self.knowledge.cell, indices))


def _full_clues(knowledge: Knowledge, position: Position, trust_flags: bool) -> frozenset[int]:
    load_clues(knowledge, position, trust_flags)
    return frozenset(clue for clue in unmet(knowledge) if single.verdict(knowledge, clue) == 1)
