"""A counter whose rules are the clues of a `Knowledge`."""

import cython

from demine.count.counter import Counter
from demine.count.groups import Groups
from demine.count.rules import Rules
from demine.rules.knowledge import Knowledge
from demine.rules.single import propagate
from demine.support.budget import Meter
from demine.support.randomness import Random


class GridCounter(Counter):
    """Each count first propagates single clues. A rule's name is the cell of its clue."""

    def __init__(self, knowledge: Knowledge, meter: Meter) -> None:
        self.knowledge = knowledge
        Counter.__init__(self, self._new_rules(), meter)

    def _new_rules(self) -> Rules:
        knowledge = self.knowledge
        return Rules(knowledge.undecided, knowledge.mine, len(knowledge.undecided), 8)

    def _build(self, mines: cython.int) -> cython.bint:
        if not propagate(self.knowledge):
            return False
        self.meter.charge(self.knowledge.clue_count)
        if len(self.knowledge.undecided) > len(self.groups.rules.undecided):
            with cython.gil:
                self.groups.adopt(self._new_rules())
        self._list_rules(self.knowledge, self.groups.rules)
        return Counter._build(self, mines)

    def _list_rules(self, knowledge: Knowledge, rules: Rules) -> cython.void:
        rule: cython.Py_ssize_t = 0
        for at in range(knowledge.clue_count):
            clue = knowledge.clues[at]
            around = knowledge.around[clue]
            if around == 0:
                continue
            rules.name[rule], rules.need[rule] = clue, knowledge.need[clue]
            rules.size[rule] = knowledge.bit_count[around]
            place = 8 * rule
            while around:
                rules.cells[place] = clue + knowledge.step[knowledge.lowest_bit[around]]
                around &= around - 1
                place += 1
            rule += 1
        rules.count, rules.cell_count = rule, knowledge.size
        rules.undecided_count, rules.mine_count = knowledge.undecided_count, knowledge.mine_count

    def decide_certain(self) -> cython.int:
        """Decide every cell that is certain, and return how many of them are safe."""
        knowledge, groups = self.knowledge, self.odds()
        safe: cython.int = 0
        for group in range(groups.count):
            chance = groups.chance[group]
            if chance == 0 or chance == 1:
                for at in range(groups.first[group], groups.first[group] + groups.size[group]):
                    knowledge.decide(groups.cells[at], chance == 1, -1)
                    safe += chance == 0
        chance = groups.interior_chance
        if groups.interior_count and (chance == 0 or chance == 1):
            for cell in range(knowledge.size):
                if knowledge.undecided[cell] and groups.of_cell[cell] < 0:
                    knowledge.decide(cell, chance == 1, -1)
                    safe += chance == 0
        return safe

    def draw(self, random: Random) -> frozenset[tuple[int, int]]:
        """All the mines of a layout drawn uniformly, after a count for a total."""
        knowledge, layouts = self.knowledge, self.layouts()
        layouts.sample(random)
        mines = [knowledge.cell(layouts.mines[at]) for at in range(layouts.mine_count)]
        for cell in range(knowledge.size):
            if knowledge.mine[cell]:
                mines.append(knowledge.cell(cell))
        return frozenset(mines)

    def fill_each(
        self,
        packed: bytes,
        totals: cython.int[::1],
        trust_flags: cython.bint,
        density: cython.double,
        chances: cython.double[:, :, ::1],
        start: cython.Py_ssize_t,
        end: cython.Py_ssize_t,
    ) -> cython.bint:
        """`fill` for a stretch of packed positions, shaped like the one last loaded.

        Each has the whole budget. `place` is left at the one that fails, if any. Other threads run
        meanwhile.
        """
        codes: cython.p_const_uchar = packed
        cells: cython.Py_ssize_t = self.knowledge.width * self.knowledge.height
        fits: cython.bint = True
        with cython.nogil:
            for place in range(start, end):
                self.place = place
                self.meter.restart()
                fits = self.fill_from(
                    codes, cells * place, totals[place], trust_flags, density, chances[place]
                )
                if not fits:
                    break
        return fits

    def fill_from(
        self,
        packed: cython.p_const_uchar,
        start: cython.Py_ssize_t,
        mines: cython.int,
        trust_flags: cython.bint,
        density: cython.double,
        chances: cython.double[:, ::1],
    ) -> cython.bint:
        """Load the position at `start`, count it and `fill`. False if no layout fits."""
        self.knowledge.reload(packed, start, trust_flags)
        if not self._count(mines, density):
            return False
        self._weigh()
        self._write(self.knowledge, self.groups, chances)
        return True

    def fill(self, chances: cython.double[:, ::1]) -> cython.void:
        """Write the chance of every cell into a height x width array."""
        self._write(self.knowledge, self.odds(), chances)

    def _write(
        self, knowledge: Knowledge, groups: Groups, chances: cython.double[:, ::1]
    ) -> cython.void:
        interior = groups.interior_chance
        width: cython.Py_ssize_t = knowledge.width
        for row in range(knowledge.height):
            first: cython.Py_ssize_t = knowledge.index(row, 0)
            for column in range(width):
                cell = first + column
                chances[row, column] = knowledge.mine[cell] + knowledge.undecided[cell] * interior
        corner = knowledge.index(0, 0)
        top, left = corner // knowledge.stride, corner % knowledge.stride
        for at in range(groups.frontier_count):
            cell = groups.frontier[at]
            row, column = cell // knowledge.stride - top, cell % knowledge.stride - left
            if 0 <= row < knowledge.height and 0 <= column < knowledge.width:
                chances[row, column] = groups.chance[groups.of_cell[cell]]
