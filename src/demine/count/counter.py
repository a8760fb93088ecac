"""The one way in to the engine."""

from math import log
from typing import Any

import cython

from demine.count.circuit import ANY_TOTAL, NO_TOTAL, Circuit
from demine.count.groups import Groups
from demine.count.integers import Integers
from demine.count.layouts import Layouts
from demine.count.nearby import Nearby
from demine.count.rules import Rules
from demine.count.sweep import Sweep
from demine.count.tree import Tree
from demine.count.weights import Weights
from demine.support.budget import Meter

__all__ = ["ANY_TOTAL", "NO_TOTAL", "Counter"]

_LOG_UNIT = cython.declare(cython.double, 480 * log(2))


class Counter:
    """Counts the layouts that fit its rules, charging its `meter`.

    `agree` and the exact questions stand alone. The rest, in any order, are about the layouts that
    the last `count` found. A mine total always includes the mines that are known. A counter keeps
    scratch space between calls, so it belongs to one thread at a time.
    """

    def __init__(self, rules: Rules, meter: Meter) -> None:
        self.meter, self.groups = meter, Groups()
        self.groups.adopt(rules)
        self._circuit, self._weights = Circuit(self.groups, meter), Weights()
        self._sweep, self._tree = Sweep(), Tree(self.groups, self._circuit.plan, meter)
        self._layouts = Layouts(self._circuit, self._weights)
        self.nearby = Nearby(self._circuit, self._weights)

    def _build(self, mines: cython.int) -> cython.bint:
        """Make the circuit. False proves that no layout fits; with no total, True that one does."""
        self._is_weighed = self._is_labelled = False
        if 0 <= mines < self.groups.rules.mine_count:
            return False
        self.groups.find()
        if not self._sweep.lay_out(self.groups, self._circuit.plan):
            self._tree.lay_out()
        left = mines - self.groups.rules.mine_count if mines >= 0 else mines
        return self._circuit.build(self.groups, self._circuit.plan, left) == 1

    def agree(self) -> cython.bint:
        """Whether any layout fits the rules alone."""
        return self._build(ANY_TOTAL)

    def count(self, mines: cython.int, density: cython.double = 0.5) -> cython.bint:
        """Whether any layout fits. For `NO_TOTAL`, `density` is each cell's chance beforehand."""
        return self._count(mines, density)

    def _count(self, mines: cython.int, density: cython.double) -> cython.bint:
        if not self._build(mines):
            return False
        density = 0.5 if self._circuit.tracks_mines else density
        self._weights.go_up(self.groups, self._circuit, density)
        self.total, self.total_scale = self._weights.total, self._weights.total_scale
        return self.total > 0

    def odds(self) -> Groups:
        """The groups, with their chances of a mine: exactly 0 or 1 only where that is proven."""
        self._weigh()
        return self.groups

    def _weigh(self) -> cython.int:
        if not self._is_weighed:
            self._weights.go_down(self.groups, self._circuit)
            self._is_weighed = True
            self.nearby.forget()
        return 0

    def chance(self, cell: cython.int) -> cython.double:
        if not self.groups.rules.undecided[cell]:
            return self.groups.rules.mine[cell]
        group = self.odds().of_cell[cell]
        return self.groups.chance[group] if group >= 0 else self.groups.interior_chance

    def chance_of_holding(self, group: cython.int, mines: cython.int) -> cython.double:
        """That a group of the `odds` has just so many mines."""
        circuit, weights = self._circuit, self._weights
        for state in range(circuit.first_state[group], circuit.first_state[group + 1]):
            if circuit.low[state] <= mines <= circuit.high[state]:
                at = circuit.base[state] + mines
                return weights.share(at, weights.down + at, weights.total_at)
        return 0

    def layout_count(self) -> cython.double:
        """To a float's precision, and no more than 2**480."""
        return self._weights.amount(self._weights.total_at)

    def log_layout_count(self) -> cython.double:
        return log(self.total) + _LOG_UNIT * self.total_scale

    def fraction_of(self, total: cython.double, total_scale: cython.int) -> cython.double:
        """These layouts as a part of those of an earlier `total`, which include them."""
        return self._weights.fraction_of(total, total_scale)

    def layouts(self) -> Layouts:
        """A way to draw the layouts of a mine total, or to go through them."""
        self._layouts.prepare()
        return self._layouts

    def frontier_totals(self) -> list[int]:
        """For `ANY_TOTAL`: each number of mines that the frontier can hold, with the known ones."""
        circuit, ways = self._circuit, self._weights.value
        span = range(circuit.low[circuit.root], circuit.high[circuit.root] + 1)
        known = self.groups.rules.mine_count
        return [known + mines for mines in span if ways[circuit.base[circuit.root] + mines]]

    def total_matters(self, mines: cython.int) -> cython.bint:
        """For `ANY_TOTAL`: False if the interior can take up whatever the frontier leaves."""
        circuit, left = self._circuit, mines - self.groups.rules.mine_count
        fewest, most = left - circuit.high[circuit.root], left - circuit.low[circuit.root]
        return fewest <= 0 or most >= self.groups.interior_count

    def component_count(self) -> cython.int:
        """How many sets of groups there are that no rule links."""
        return self._circuit.plan.component_count

    def component(self, group: cython.int) -> cython.int:
        """A number, below twice that of the groups, that only linked groups share."""
        if not self._is_labelled:
            self._circuit.plan.label_components()
            self._is_labelled = True
        return self._circuit.plan.component[group]

    def closed_layouts(self, component: cython.int) -> cython.double:
        """The layouts of a component if they all have as many mines, or else -1."""
        circuit = self._circuit
        state = circuit.first_state[component]
        if circuit.low[state] != circuit.high[state]:
            return -1
        return self._weights.amount(circuit.base[state] + circuit.low[state])

    def failed_cell(self) -> cython.int:
        """Where the rules were found not to agree."""
        node = self._circuit.failed_node
        while node >= self._circuit.plan.leaf_count:
            node = self._circuit.plan.right[node]
        return self.groups.cells[self.groups.first[node]]

    def exact_count(self, mines: cython.int) -> Any:
        """The number of layouts, which for `NO_TOTAL` is over all totals."""
        if not self._build(mines):
            return 0
        total = Integers(self._circuit).total
        return total if mines >= 0 else total << self.groups.interior_count >> 1

    def exact_chances(self, mines: cython.int, density: Any) -> tuple[int, list[int]]:
        """For rules that some layout fits: one denominator, and the numerator of each cell."""
        self._build(mines)
        mine, whole = density.as_integer_ratio() if mines < 0 else (1, 2)
        integers = Integers(self._circuit, mine, whole - mine)
        by_group = integers.layouts_with_mine()
        rules, total, of_cell = self.groups.rules, integers.total, self.groups.of_cell
        shares = []
        for cell in range(rules.cell_count):
            is_known = not rules.undecided[cell]
            shares.append(total * rules.mine[cell] if is_known else by_group[1 + of_cell[cell]])
        return total, shares
