"""The cheap planner: add one group at a time, always working to close a rule."""

import cython

from demine.count.groups import Groups
from demine.count.plan import Plan
from demine.support.buffers import ints

# Past either, the tree planner saves more than it costs.
_MOST_SLOTS = cython.declare(cython.int, 12)
_MOST_GROUPS = cython.declare(cython.int, 256)
_MOST_DEGREE = cython.declare(cython.int, 8)  # The rules of one group, as on a grid.
_MODULUS = cython.declare(cython.uint, 37)  # The first 32 powers of 2 all differ modulo this.


class Sweep:
    """Plans small, thin components, and gives up on the others."""

    def __init__(self) -> None:
        self._taken = ints(_MOST_GROUPS)
        self._cells_left = ints(_MOST_SLOTS + _MOST_DEGREE)  # By slot, and 0 for a free one.
        self._rule_in_slot = ints(_MOST_SLOTS + _MOST_DEGREE)
        self._slot_of_bit = ints(_MODULUS)
        for slot in range(_MOST_SLOTS + _MOST_DEGREE):
            self._slot_of_bit[(1 << slot) % _MODULUS] = slot

    def lay_out(self, groups: Groups, plan: Plan) -> cython.int:
        """Fill in `plan` and return 1, or return 0 if the position is too large or tangled."""
        if groups.count > _MOST_GROUPS:
            return 0
        plan.start(groups)
        self._slots_used = 0
        for slot in range(_MOST_SLOTS + _MOST_DEGREE):
            self._cells_left[slot] = 0
        for group in range(groups.count):
            self._taken[group] = 0
            if groups.first_rule[group + 1] - groups.first_rule[group] > _MOST_DEGREE:
                return 0
        for first in range(groups.count):
            if self._taken[first]:
                continue
            block = self._take(groups, plan, first)
            while self._slots_used:
                rule = self._nearest_to_closing(plan.slot_count)
                start = groups.rules.room * rule
                for at in range(start, start + groups.rule_degree[rule]):
                    group = groups.rule_groups[at]
                    if not self._taken[group]:
                        block = plan.join(block, self._take(groups, plan, group))
                        if plan.slot_count > _MOST_SLOTS:
                            return 0
            plan.add_component(block)
        plan.finish()
        return 1

    def _take(self, groups: Groups, plan: Plan, group: cython.int) -> cython.int:
        """Give slots to the rules that `group` opens, and free those of the rules it closes."""
        self._taken[group] = 1
        used, slots, size = self._slots_used, plan.slot_count, groups.size[group]
        closed: cython.int = 0
        for at in range(groups.first_rule[group], groups.first_rule[group + 1]):
            rule = groups.rule_list[at]
            # Arithmetic in place of a branch on whether the rule is new, which mispredicts.
            first_free: cython.uint = ~used & used + 1
            slot = plan.slot[rule]
            is_new: cython.int = slot < 0
            slot += is_new * (self._slot_of_bit[first_free % _MODULUS] + 1)
            cells_left = self._cells_left[slot] + is_new * groups.rules.size[rule] - size
            plan.slot[rule], self._rule_in_slot[slot] = slot, rule
            self._cells_left[slot] = cells_left
            used |= 1 << slot
            closed |= (cells_left == 0) << slot
            slots = max(slots, slot + 1)
        self._slots_used, plan.slot_count = used & ~closed, slots
        return group

    def _nearest_to_closing(self, slots: cython.int) -> cython.int:
        """The open rule with the fewest cells left, and of those the one in the first slot."""
        best: cython.int = 2**30
        for slot in range(slots):
            cells_left = self._cells_left[slot] - 1 & 255  # A free slot comes last.
            best = min(best, cells_left * 32 + slot)
        return self._rule_in_slot[best & 31]
