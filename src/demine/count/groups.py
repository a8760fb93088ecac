"""Sorts the frontier into groups: the cells that are in exactly the same rules."""

import cython

from demine.count.rules import Rules
from demine.support.buffers import floats, ints


class Groups:
    """The groups, numbered from 0: the form in which a counter gives its odds.

    A group has `size` cells, from `first` in `cells`, each with the same `chance` of a mine. Its
    rules are in `rule_list`, from its `first_rule` to that of the next. `of_cell` is -1 off the
    frontier. With no frontier there is one empty group, so that a plan always has a root.
    """

    def adopt(self, rules: Rules) -> cython.int:
        self.rules = rules
        cells, places = len(rules.undecided) + 1, len(rules.cells) + 1
        self.size, self.first, self.cells = ints(cells), ints(cells), ints(rules.room * cells)
        self.first_rule, self.rule_list = ints(cells + 1), ints(places)
        self.rule_degree, self.rule_groups = ints(len(rules.need)), ints(places)
        self.frontier, self.of_cell, self.chance = ints(cells), ints(cells), floats(cells)
        self._parent, self._split_by, self._child = ints(places), ints(places), ints(places)
        self._last_rule, self._group_of_class = ints(places), ints(places)
        self._class_of = ints(cells)
        for cell in range(cells):
            self.of_cell[cell] = -1
        self.frontier_count, self.interior_chance = 0, 0.0
        return 0

    def find(self) -> cython.void:
        for at in range(self.frontier_count):
            self.of_cell[self.frontier[at]] = -1
        self._classify()
        self.count = 0
        for at in range(self.frontier_count):
            cell = self.frontier[at]
            group = self._group_of_class[self._class_of[cell]]
            if group < 0:
                group = self._add_group(self._class_of[cell])
            self._class_of[cell] = 0
            self.of_cell[cell] = group
            self.cells[self.first[group] + self.size[group]] = cell
            self.size[group] += 1
        if self.count == 0:
            self._add_group(0)
        self.interior_count = self.rules.undecided_count - self.frontier_count

    def _classify(self) -> cython.void:
        """Let each rule split the classes of cells so far. Class 0 is in no rule."""
        room = self.rules.room
        classes: cython.int = 1
        frontier_count: cython.int = 0
        self._split_by[0] = -1
        for rule in range(self.rules.count):
            self.rule_degree[rule] = 0
            for at in range(room * rule, room * rule + self.rules.size[rule]):
                cell = self.rules.cells[at]
                old = self._class_of[cell]
                self.frontier[frontier_count] = cell
                frontier_count += old == 0
                # A class is always written, but kept only if it is new: a branch here mispredicts.
                is_new: cython.int = self._split_by[old] != rule
                child = self._child[old] + is_new * (classes - self._child[old])
                self._parent[classes], self._last_rule[classes] = old, rule
                self._split_by[classes] = self._group_of_class[classes] = -1
                self._split_by[old] = rule
                self._class_of[cell] = self._child[old] = child
                classes += is_new
        self.frontier_count = frontier_count

    def _add_group(self, cell_class: cython.int) -> cython.int:
        group, room = self.count, self.rules.room
        self.count += 1
        self._group_of_class[cell_class] = group
        self.first[group], self.size[group] = room * group, 0
        end = self.first_rule[group]
        while cell_class:
            self.rule_list[end] = rule = self._last_rule[cell_class]
            end += 1
            self.rule_groups[room * rule + self.rule_degree[rule]] = group
            self.rule_degree[rule] += 1
            cell_class = self._parent[cell_class]
        self.first_rule[group + 1] = end
        return group
