"""The thorough planner: always merge the two neighbouring blocks that make the smallest table."""

from array import array
from math import log2

import cython

from demine.count.groups import Groups
from demine.count.plan import Plan
from demine.count.rules import MOST_CELLS_IN_A_RULE
from demine.support.budget import Meter
from demine.support.buffers import grown, ints
from demine.support.heap import Heap

_LOGS = array("i", [round(64 * log2(sums or 1)) for sums in range(MOST_CELLS_IN_A_RULE + 2)])
_FIELD = cython.declare(cython.int, 18)  # Bits for a node or a cell count in a queue entry.
_BORDER_COST = cython.declare(cython.int, 64)  # Steps for a rule kept on a border.


class Tree:
    """Greedy merging, with a priority queue that holds each block's best offer.

    A block's border is its rules that also touch cells outside it. Its size, `_bits`, is the
    logarithm, in fixed point, of the number of states that those rules allow.
    """

    def __init__(self, groups: Groups, plan: Plan, meter: Meter) -> None:
        self._groups, self._plan, self._meter = groups, plan, meter
        self._log, self._queue = _LOGS, Heap()
        self._owner = self._inside = self._border_rule = ints(0)

    def lay_out(self) -> cython.int:
        self._plan.start(self._groups)
        self._reserve(self._groups)
        self._start(self._groups)
        for group in range(self._groups.count):
            self._offer(self._groups, group)
        while self._queue.count:
            block: cython.int = self._queue.pop() & (1 << _FIELD) - 1
            if self._owner[block] != block:
                continue
            partner = self._partner[block]
            if self._owner[partner] == partner:
                block = self._merge(block, partner)
            self._offer(self._groups, block)
        self._assign_slots(self._groups, self._plan)
        self._plan.finish()
        return 0

    def _reserve(self, groups: Groups) -> cython.int:
        nodes = 2 * groups.count
        places = 2 * groups.first_rule[groups.count]
        if nodes > len(self._owner):
            with cython.gil:
                self._first, self._bits, self._cells = ints(nodes + 1), ints(nodes), ints(nodes)
                self._owner, self._partner, self._seen = ints(nodes), ints(nodes), ints(nodes)
        if places > len(self._border_rule):
            with cython.gil:
                self._border_rule, self._border_cells = ints(places), ints(places)
        if groups.rules.count > len(self._inside):
            with cython.gil:
                self._inside, self._slot_owner = ints(groups.rules.count), ints(groups.rules.count)
        return self._queue.clear(groups.count)  # After the first offers, each follows a pop.

    def _start(self, groups: Groups) -> cython.void:
        """Make a block of each group."""
        for node in range(2 * groups.count):
            self._bits[node] = self._seen[node] = 0
        for rule in range(groups.rules.count):
            self._inside[rule] = self._slot_owner[rule] = 0
        self._visit = 0
        end: cython.int = 0
        for group in range(groups.count):
            self._owner[group] = group
            self._cells[group] = groups.size[group]
            for at in range(groups.first_rule[group], groups.first_rule[group + 1]):
                rule = groups.rule_list[at]
                if groups.rule_degree[rule] > 1:
                    self._border_rule[end] = rule
                    self._border_cells[end] = groups.size[group]
                    self._bits[group] += self._rule_bits(rule, groups.size[group])
                    end += 1
            self._first[group + 1] = end

    def _rule_bits(self, rule: cython.int, inside: cython.int) -> cython.int:
        need = self._groups.rules.need[rule]
        outside = self._groups.rules.size[rule] - inside
        return self._log[min(need, inside) - max(0, need - outside) + 1]

    def _block_of(self, node: cython.int) -> cython.int:
        while self._owner[node] != node:
            self._owner[node] = self._owner[self._owner[node]]
            node = self._owner[node]
        return node

    def _spread(self, block: cython.int, sign: cython.int) -> cython.void:
        """Add the block's border to `_inside`, which is by rule, or take it off again."""
        for at in range(self._first[block], self._first[block + 1]):
            self._inside[self._border_rule[at]] += sign * self._border_cells[at]

    def _offer(self, groups: Groups, block: cython.int) -> cython.int:
        """Queue the block with its best partner, or hand it to the plan if it has none."""
        self._visit += 1
        self._seen[block] = self._visit
        self._spread(block, 1)
        best: cython.longlong = 0
        partner: cython.int = -1
        for at in range(self._first[block], self._first[block + 1]):
            rule = self._border_rule[at]
            start = groups.rules.room * rule
            for place in range(start, start + groups.rule_degree[rule]):
                other = self._block_of(groups.rule_groups[place])
                if self._seen[other] != self._visit:
                    self._seen[other] = self._visit
                    self._meter.charge(8 + self._first[other + 1] - self._first[other])
                    # On a tie the smaller union goes first, which keeps the tree balanced.
                    rank: cython.longlong = self._merge_cost(block, other)
                    rank = rank * (1 << _FIELD) + self._cells[block] + self._cells[other]
                    if partner < 0 or rank < best:
                        best, partner = rank, other
        self._spread(block, -1)
        if partner < 0:
            self._plan.add_component(block)
        else:
            self._partner[block] = partner
            self._queue.push(best * (1 << _FIELD) + block)
        return 0

    def _merge_cost(self, block: cython.int, other: cython.int) -> cython.int:
        """Twice the size of the union, less the sizes of the parts. `block` must be spread."""
        union = self._bits[block]
        for at in range(self._first[other], self._first[other + 1]):
            rule = self._border_rule[at]
            inside = self._inside[rule]
            union += self._rule_bits(rule, inside + self._border_cells[at])
            union -= self._rule_bits(rule, inside)
        return 2 * union - self._bits[block] - self._bits[other]

    def _merge(self, left: cython.int, right: cython.int) -> cython.int:
        block = self._plan.join(left, right)
        self._owner[left] = self._owner[right] = self._owner[block] = block
        self._cells[block] = self._cells[left] + self._cells[right]
        most = self._first[left + 1] - self._first[left]
        most += self._first[right + 1] - self._first[right]
        self._meter.charge(_BORDER_COST * most)
        if self._first[block] + most > len(self._border_rule):
            with cython.gil:
                self._border_rule = grown(self._border_rule, self._first[block] + most)
                self._border_cells = grown(self._border_cells, self._first[block] + most)
        self._spread(left, 1)
        self._spread(right, 1)
        self._first[block + 1] = self._first[block]
        self._keep_open_rules(left, block)
        self._keep_open_rules(right, block)
        return block

    def _keep_open_rules(self, part: cython.int, block: cython.int) -> cython.void:
        for at in range(self._first[part], self._first[part + 1]):
            rule = self._border_rule[at]
            inside = self._inside[rule]
            self._inside[rule] = 0
            if 0 < inside < self._groups.rules.size[rule]:
                end = self._first[block + 1]
                self._border_rule[end] = rule
                self._border_cells[end] = inside
                self._bits[block] += self._rule_bits(rule, inside)
                self._first[block + 1] = end + 1

    def _assign_slots(self, groups: Groups, plan: Plan) -> cython.void:
        """From the roots down, give each rule that closes at a node a slot that is free there."""
        for node in range(plan.node_count - 1, -1, -1):
            for at in range(self._first[node], self._first[node + 1]):
                self._slot_owner[plan.slot[self._border_rule[at]]] = node + 1
            slot: cython.int = 0
            if node < plan.leaf_count:
                for at in range(groups.first_rule[node], groups.first_rule[node + 1]):
                    slot = self._give_slot(groups.rule_list[at], node, slot)
            else:
                for at in range(self._first[plan.left[node]], self._first[plan.left[node] + 1]):
                    slot = self._give_slot(self._border_rule[at], node, slot)

    def _give_slot(self, rule: cython.int, node: cython.int, slot: cython.int) -> cython.int:
        """Give `rule`, if it has none, the first free slot from `slot` on. Return the next."""
        if self._plan.slot[rule] >= 0:
            return slot
        while self._slot_owner[slot] == node + 1:
            slot += 1
        self._plan.slot[rule] = slot
        self._plan.slot_count = max(self._plan.slot_count, slot + 1)
        return slot + 1
