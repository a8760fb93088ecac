"""Sums up the sets of cells that clues tie together, each as a pattern for the value function."""

from array import array
from bisect import bisect

import cython

from demine.play.odds_map import OddsMap
from demine.support.buffers import floats, ints

_MOST_TOLD_APART = cython.declare(cython.int, 31)
_SIZE_CLASS = array("i", [bisect((3, 4, 5, 7, 10, 16, 28), size) for size in range(32)])
_FACING_CLASS = array("i", [bisect((1, 3, 5, 8, 13, 20, 31), size) for size in range(32)])
_BLIND_BOUNDS = array("d", [0.01, 0.05, 0.15, 0.35, 0.6, 0.99])


class Clusters:
    """Each search lists a `pattern` and an `amount` for what it finds, and returns how many.

    A cluster is the uncertain cells that clues link, and is known by its first group. A chain is
    those that clues on just two cells link, and is known by its first cell. Both have `_cells`, and
    interior cells `_facing` them, and may be `_is_reached` by a safe cell.
    """

    def __init__(self, odds: OddsMap) -> None:
        self._odds, self._blind_bounds = odds, _BLIND_BOUNDS
        self._size_class, self._facing_class = _SIZE_CLASS, _FACING_CLASS

    def resize(self, size: cython.int) -> cython.void:
        self.pattern, self.amount = ints(size), floats(size)
        self._parent, self._cells, self._facing = ints(size), ints(size), ints(size)
        self._is_reached, self._is_chained = ints(size), ints(size)
        self._mines, self._risk, self._blind = floats(size), floats(size), floats(size)

    def _root(self, member: cython.int) -> cython.int:
        while self._parent[member] != member:
            self._parent[member] = self._parent[self._parent[member]]
            member = self._parent[member]
        return member

    def _unite(self, one: cython.int, other: cython.int) -> cython.void:
        one, other = self._root(one), self._root(other)
        self._parent[max(one, other)] = min(one, other)

    def find_clusters(self) -> cython.int:
        """The amount is the risk of its safest live cell."""
        self._link_groups()
        self._add_up_clusters()
        count: cython.int = 0
        for root in range(self._odds.groups.count):
            if self._cells[root]:
                mines = self._mines[root]
                is_fixed: cython.int = abs(mines - cython.cast(cython.int, mines + 0.5)) < 1e-9
                size = self._size_class[min(self._cells[root], _MOST_TOLD_APART)]
                facing = self._facing_class[min(self._facing[root], _MOST_TOLD_APART)]
                self.pattern[count] = 32 * size + 4 * facing + 2 * is_fixed + self._is_reached[root]
                self.amount[count] = self._risk[root]
                count += 1
        return count

    def _link_groups(self) -> cython.void:
        """Unlike the count's components, clusters do not reach across cells that proved certain."""
        groups = self._odds.groups
        for group in range(groups.count):
            self._parent[group] = group
            self._cells[group] = self._facing[group] = self._is_reached[group] = 0
            self._mines[group], self._risk[group] = 0, 0.5
        for rule in range(groups.rules.count):
            last: cython.int = -1
            start = groups.rules.room * rule
            for at in range(start, start + groups.rule_degree[rule]):
                group = groups.rule_groups[at]
                if 0 < groups.chance[group] < 1:
                    if last >= 0:
                        self._unite(group, last)
                    last = group

    def _add_up_clusters(self) -> cython.void:
        odds, knowledge, groups = self._odds, self._odds.knowledge, self._odds.groups
        for at in range(groups.frontier_count):
            cell = groups.frontier[at]
            if not knowledge.undecided[cell]:
                continue
            root, chance = self._root(groups.of_cell[cell]), odds.chance[cell]
            self._cells[root] += 1
            self._mines[root] += chance
            for direction in range(8):
                near = cell + knowledge.step[direction]
                self._facing[root] += knowledge.undecided[near] & (groups.of_cell[near] < 0)
            if chance < self._risk[root] and odds.unsettled(cell):
                self._risk[root] = chance
        for at in range(odds.safe_count):
            cell = odds.safe[at]
            around = odds.unsettled(cell)
            while around:
                group = groups.of_cell[cell + knowledge.step[knowledge.lowest_bit[around]]]
                around &= around - 1
                if group >= 0:
                    self._is_reached[self._root(group)] = 1

    def find_chains(self, is_watched: cython.int[::1]) -> cython.int:
        """The amount is its variance. It is `_blind` if the frontier round it is all mines."""
        odds, groups = self._odds, self._odds.groups
        self._link_pairs()
        for at in range(groups.frontier_count):
            cell = groups.frontier[at]
            if self._is_chained[cell]:
                self._add_to_chain(cell, self._root(cell))
                self._is_reached[self._root(cell)] |= is_watched[cell]
        count: cython.int = 0
        for at in range(groups.frontier_count):
            root = groups.frontier[at]
            if self._cells[root]:
                pattern = 64 * min(self._cells[root], 7) + 8 * min(self._facing[root], 7)
                for bound in range(len(self._blind_bounds)):
                    pattern += self._blind[root] > self._blind_bounds[bound]
                self.pattern[count] = 2 * pattern + self._is_reached[root]
                self.amount[count] = odds.chance[root] * (1 - odds.chance[root])
                count += 1
        return count

    def _link_pairs(self) -> cython.void:
        knowledge, groups = self._odds.knowledge, self._odds.groups
        for at in range(groups.frontier_count):
            cell = groups.frontier[at]
            self._parent[cell], self._blind[cell] = cell, 1
            self._cells[cell] = self._facing[cell] = 0
            self._is_reached[cell] = self._is_chained[cell] = 0
        for rule in range(groups.rules.count):
            clue = groups.rules.name[rule]
            around = knowledge.around[clue]
            if knowledge.bit_count[around] == 2:
                one = clue + knowledge.step[knowledge.lowest_bit[around]]
                other = clue + knowledge.step[knowledge.lowest_bit[around & around - 1]]
                self._is_chained[one] = self._is_chained[other] = 1
                self._unite(one, other)

    def _add_to_chain(self, cell: cython.int, chain: cython.int) -> cython.void:
        odds, knowledge = self._odds, self._odds.knowledge
        self._cells[chain] += 1
        around = knowledge.around[cell]
        while around:
            near = cell + knowledge.step[knowledge.lowest_bit[around]]
            around &= around - 1
            if odds.groups.of_cell[near] < 0:
                self._facing[chain] += 1
            elif not self._is_chained[near] or self._root(near) != chain:
                self._blind[chain] *= odds.chance[near]
