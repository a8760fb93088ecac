"""Splits the uncertain cells into regions, none of which can ever show anything about another."""

import cython

from demine.buffers import floats, ints
from demine.play.survey import Survey

_COUNTLESS = cython.declare(cython.double, 1e100)


class Regions:
    """The regions of a survey, numbered from 0. Only the mine total ties them together.

    A region is `closed` if its number of mines is fixed, which makes it a game of its own, with
    so many `layouts`.
    """

    def __init__(self, survey: Survey) -> None:
        self._survey = survey
        self.of_cell = ints(0)

    def find(self) -> cython.int:
        survey = self._survey
        knowledge, groups = survey.knowledge, survey.counter.groups
        if knowledge.size > len(self.of_cell):
            self.of_cell, self._parent = ints(knowledge.size), ints(knowledge.size)
            self.size, self.closed = ints(knowledge.size), ints(knowledge.size)
            self.layouts, self._counted = floats(knowledge.size), ints(2 * knowledge.size)
        stride = knowledge.stride
        for at in range(survey.cell_count):
            cell = survey.cells[at]
            around = knowledge.around[cell]
            # Of the four neighbours that come earlier, the one above touches all the others.
            if around & 2:
                self._parent[cell] = self._parent[cell - stride]
                continue
            self._parent[cell] = cell
            if around & 9:
                self._parent[cell] = self._parent[cell - 1 if around & 8 else cell - stride - 1]
            if around & 4:
                self._unite(cell, cell - stride + 1)
        for clue in range(groups.clue_count):
            self._unite_around(groups.clue_cell[clue])
        for at in range(survey.safe_count):
            self._unite_around(survey.safe[at])
        self.count = 0
        for at in range(survey.cell_count):
            cell = survey.cells[at]
            if self._parent[cell] == cell:  # A parent always comes before its children.
                self.of_cell[cell] = self.count
                self.size[self.count] = 0
                self.count += 1
            self.of_cell[cell] = self.of_cell[self._parent[cell]]
            self.size[self.of_cell[cell]] += 1
        self._find_closed()
        return 0

    def _root(self, cell: cython.int) -> cython.int:
        while self._parent[cell] != cell:
            self._parent[cell] = self._parent[self._parent[cell]]
            cell = self._parent[cell]
        return cell

    def _unite(self, cell: cython.int, other: cython.int) -> cython.void:
        cell, other = self._root(cell), self._root(other)
        self._parent[max(cell, other)] = min(cell, other)

    def _unite_around(self, centre: cython.int) -> cython.void:
        knowledge = self._survey.knowledge
        around = knowledge.around[centre]
        first = centre + knowledge.step[knowledge.lowest_bit[around]]
        around &= around - 1
        while around:
            self._unite(first, centre + knowledge.step[knowledge.lowest_bit[around]])
            around &= around - 1

    def _find_closed(self) -> cython.void:
        """A region is closed if it is all frontier, and each component has one number of mines."""
        counter = self._survey.counter
        groups, plan, circuit = counter.groups, counter.plan, counter.circuit
        plan.label_components()
        for region in range(self.count):
            self.closed[region] = 0  # For now, the cells in such components.
            self.layouts[region] = 1
        for group in range(groups.count):
            self._counted[plan.component[group]] = 0
        for group in range(groups.count):
            cell, node = groups.cells[8 * group], plan.component[group]
            state = circuit.first_state[node]
            if groups.size[group] == 0 or not counter.knowledge.undecided[cell]:
                continue
            if circuit.low[state] == circuit.high[state]:
                region = self.of_cell[cell]
                self.closed[region] += groups.size[group]
                if not self._counted[node]:
                    self._counted[node] = 1
                    ways = counter.weights.amount(circuit.base[state] + circuit.low[state])
                    self.layouts[region] = min(self.layouts[region] * ways, _COUNTLESS)
        for region in range(self.count):
            self.closed[region] = self.closed[region] == self.size[region]
