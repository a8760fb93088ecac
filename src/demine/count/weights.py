"""Evaluates a circuit in floating point: up for the total, then down for every chance."""

from array import array
from math import comb

import cython

from demine.count.circuit import Circuit
from demine.count.groups import Groups
from demine.count.products import Products
from demine.count.rules import MOST_CELLS_IN_A_RULE
from demine.support.buffers import floats, ints

_ROW = cython.declare(cython.int, MOST_CELLS_IN_A_RULE + 1)
_WAYS = array("d", [comb(cells, mines) for cells in range(_ROW) for mines in range(_ROW)])
_MOST_PLAIN_BITS = cython.declare(cython.int, 1000)  # No value then passes 2**1000.
_LEAST_PLAIN_SHARE = cython.declare(cython.double, 2.0**-1000)  # The same, with a density.
_UNIT = cython.declare(cython.double, 2.0**480)  # The product of two values must not overflow.
_PER_UNIT = cython.declare(cython.double, 2.0**-480)
_LEAST_CHANCE = cython.declare(cython.double, 2.0**-1022)
_GREATEST_CHANCE = cython.declare(cython.double, 1 - 2.0**-53)


class Weights:
    """A value for each coefficient: the ways inside a block, and at `down` on, those outside.

    Every value is a sum of products of counts, so it is zero just when no layout exists, and
    never through underflow. On a `wide` board it is multiplied by `_UNIT` to the power `_scale`.
    After both sets come three more values: the total, and the sums for a mine and for no mine.
    """

    def __init__(self) -> None:
        self.value, self._scale, self.ways = floats(0), ints(0), _WAYS
        self._products = Products()

    def choose(self, cells: cython.int, mines: cython.int) -> cython.double:
        return self.ways[_ROW * cells + mines]

    def go_up(self, groups: Groups, circuit: Circuit, density: cython.double) -> cython.int:
        """Work out `total`. The density must be a half, unless the circuit has no total."""
        self._density = density
        rarer = min(density, 1 - density)
        if density == 0.5:
            self.wide = groups.frontier_count + groups.interior_count > _MOST_PLAIN_BITS
        else:
            self.wide = rarer**groups.frontier_count < _LEAST_PLAIN_SHARE
        self._clear(circuit)
        self._weigh_leaves(groups, circuit)
        self._is_listed = not self.wide and self._products.list_all(circuit, groups.count)
        if self._is_listed:
            self._products.go_up(self.value)
        else:
            self._merge_up(groups.count, circuit)
        self._weigh_interior(groups.interior_count, circuit)
        root = circuit.base[circuit.root]
        for at in range(root + circuit.low[circuit.root], root + circuit.high[circuit.root] + 1):
            self._add_product(self.total_at, at, self.down + at, 1)
        self._normalise(self.total_at, self.total_at)
        self.total = self.value[self.total_at]
        self.total_scale = self._scale[self.total_at] if self.wide else 0
        return 0

    def _weigh_leaves(self, groups: Groups, circuit: Circuit) -> cython.void:
        density = self._density
        rarer = min(density, 1 - density)
        for group in range(groups.count):
            size = groups.size[group]
            for state in range(circuit.first_state[group], circuit.first_state[group + 1]):
                if circuit.low[state] > circuit.high[state]:
                    continue
                at, mines = circuit.base[state] + circuit.low[state], circuit.held[state]
                self.value[at] = self.choose(size, mines)
                if density != 0.5:  # The rarer kind of cell weighs 1, so no value is ever less.
                    for _ in range(size - mines if density < 0.5 else mines):
                        self.value[at] *= max(density, 1 - density) / rarer
                        self._normalise(at, at)

    def _merge_up(self, leaves: cython.int, circuit: Circuit) -> cython.int:
        for node in range(leaves, 2 * leaves - 1):
            steps: cython.longlong = 0
            for triple in range(circuit.first_triple[node], circuit.first_triple[node + 1]):
                left, right = circuit.left[triple], circuit.right[triple]
                result = circuit.result[triple]
                for some in range(circuit.low[left], circuit.high[left] + 1):
                    fewest = max(circuit.low[right], circuit.low[result] - some)
                    most = min(circuit.high[right], circuit.high[result] - some)
                    one, other = circuit.base[left] + some, circuit.base[right]
                    target = circuit.base[result] + some
                    for more in range(fewest, most + 1):
                        self._add_product(target + more, one, other + more, 1)
                    steps += max(most - fewest + 2, 1)
                if steps > 1000000:
                    circuit.meter.charge(3 * steps)  # With the way down, which costs twice this.
                    steps = 0
            if self.wide:
                circuit.meter.charge(3 * steps)
                self._normalise_states(circuit, node, 0)
        return 0

    def _clear(self, circuit: Circuit) -> cython.int:
        self.down = circuit.coefficient_count
        self.total_at = 2 * self.down
        length = self.total_at + 3
        if length > len(self.value):
            with cython.gil:
                self.value = floats(length + length // 8)
        for at in range(length):
            self.value[at] = 0
        if self.wide:
            with cython.gil:
                self._scale = ints(length)
        return 0

    def _weigh_interior(self, cells: cython.int, circuit: Circuit) -> cython.void:
        """Outside the root lies the interior, which holds the mines that the frontier leaves."""
        low, high = circuit.low[circuit.root], circuit.high[circuit.root]
        outside = self.down + circuit.base[circuit.root]
        if circuit.mines < 0:
            for mines in range(low, high + 1):
                self.value[outside + mines] = 1
            return
        ways: cython.double = 1
        scale: cython.int = 0
        first: cython.int = 0
        if not self.wide:  # Most of the steps only lead up to the first value that is wanted.
            first = circuit.mines - high
            for left_over in range(first):
                ways *= (cells - left_over) / (left_over + 1.0)
        for left_over in range(first, circuit.mines - low + 1):
            if circuit.mines - left_over <= high:
                self.value[outside + circuit.mines - left_over] = ways
                if self.wide:
                    self._scale[outside + circuit.mines - left_over] = scale
            ways *= (cells - left_over) / (left_over + 1.0)
            if self.wide and ways >= _UNIT:
                ways, scale = ways * _PER_UNIT, scale + 1
            elif ways < 1 and scale > 0:
                ways, scale = ways * _UNIT, scale - 1

    def go_down(self, groups: Groups, circuit: Circuit) -> cython.int:
        """Work out the chances of `groups`. The total must not be zero."""
        down = self.down
        if self._is_listed:
            self._products.go_down(self.value, down)
        else:
            self._merge_down(groups.count, circuit)
        for group in range(groups.count):
            if not self.wide:
                groups.chance[group] = self._plain_chance(circuit, group, groups.size[group])
                continue
            self._normalise_states(circuit, group, down)
            for state in range(circuit.first_state[group], circuit.first_state[group + 1]):
                if circuit.low[state] <= circuit.high[state]:
                    at, mines = circuit.base[state] + circuit.low[state], circuit.held[state]
                    self._add_product(self.total_at + 1, at, down + at, mines)
                    self._add_product(self.total_at + 2, at, down + at, groups.size[group] - mines)
            groups.chance[group] = self._take_chance()
        groups.interior_chance = self._density
        if circuit.mines >= 0:
            for mines in range(circuit.low[circuit.root], circuit.high[circuit.root] + 1):
                at = circuit.base[circuit.root] + mines
                left_over = circuit.mines - mines
                self._add_product(self.total_at + 1, at, down + at, left_over)
                self._add_product(
                    self.total_at + 2, at, down + at, groups.interior_count - left_over
                )
            groups.interior_chance = self._take_chance()
        return 0

    def _merge_down(self, leaves: cython.int, circuit: Circuit) -> cython.int:
        down = self.down
        for node in range(2 * leaves - 2, leaves - 1, -1):
            if self.wide:
                self._normalise_states(circuit, node, down)
            for triple in range(circuit.first_triple[node], circuit.first_triple[node + 1]):
                left, right = circuit.left[triple], circuit.right[triple]
                result = circuit.result[triple]
                for some in range(circuit.low[left], circuit.high[left] + 1):
                    fewest = max(circuit.low[right], circuit.low[result] - some)
                    most = min(circuit.high[right], circuit.high[result] - some)
                    one, other = circuit.base[left] + some, circuit.base[right]
                    outside = down + circuit.base[result] + some
                    for more in range(fewest, most + 1):
                        self._add_product(down + one, other + more, outside + more, 1)
                        self._add_product(down + other + more, one, outside + more, 1)
                if self.wide:
                    circuit.meter.charge(circuit.high[result] - circuit.low[result] + 1)
        return 0

    def _plain_chance(self, circuit: Circuit, group: cython.int, size: cython.int) -> cython.double:
        """A group's chance where no value has a scale, so that the sums can stay in registers."""
        mine: cython.double = 0
        safe: cython.double = 0
        for state in range(circuit.first_state[group], circuit.first_state[group + 1]):
            if circuit.low[state] <= circuit.high[state]:
                at = circuit.base[state] + circuit.low[state]
                ways = self.value[at] * self.value[self.down + at]
                mine += ways * circuit.held[state]
                safe += ways * (size - circuit.held[state])
        return _chance(mine, safe)

    def _add_product(
        self, target: cython.int, one: cython.int, other: cython.int, factor: cython.double
    ) -> cython.void:
        product = self.value[one] * self.value[other] * factor
        if self.wide:
            self._add_scaled(target, product, self._scale[one] + self._scale[other])
        else:
            self.value[target] += product

    def _add_scaled(
        self, target: cython.int, value: cython.double, scale: cython.int
    ) -> cython.void:
        lead = scale - self._scale[target]
        if lead == 0:
            self.value[target] += value
        elif lead < 0:
            self.value[target] += _scaled_down(value, -lead)
        elif value > 0:
            self.value[target] = value + _scaled_down(self.value[target], lead)
            self._scale[target] = scale

    def _normalise(self, first: cython.int, last: cython.int) -> cython.void:
        """Bring values below `_UNIT`, ready to be multiplied."""
        if self.wide:
            for at in range(first, last + 1):
                while self.value[at] >= _UNIT:
                    self.value[at] *= _PER_UNIT
                    self._scale[at] += 1

    def _normalise_states(
        self, circuit: Circuit, node: cython.int, offset: cython.int
    ) -> cython.void:
        first, last = circuit.first_state[node], circuit.first_state[node + 1] - 1
        self._normalise(
            offset + circuit.base[first] + circuit.low[first],
            offset + circuit.base[last] + circuit.high[last],
        )

    def _take_chance(self) -> cython.double:
        """The chance of a mine from the two sums, which it clears."""
        at = self.total_at + 1
        self._normalise(at, at + 1)
        mine, safe = self.value[at], self.value[at + 1]
        lead: cython.int = 0
        self.value[at] = self.value[at + 1] = 0
        if self.wide:
            lead = self._scale[at] - self._scale[at + 1]
            self._scale[at] = self._scale[at + 1] = 0
        if mine == 0 or safe == 0:
            return _chance(mine, safe)
        return _unproven(_scaled_down(mine, -lead), _scaled_down(safe, lead))

    def amount(self, at: cython.int) -> cython.double:
        """A value as a plain number, or `_UNIT` if it is larger."""
        return _UNIT if self.wide and self._scale[at] else min(self.value[at], _UNIT)

    def share(self, one: cython.int, other: cython.int, whole: cython.int) -> cython.double:
        """The product of two values, as a part of a third that includes it."""
        part = self.value[one] * self.value[other] / self.value[whole]
        if not self.wide or part == 0:
            return part
        return _rescaled(part, self._scale[one] + self._scale[other] - self._scale[whole])

    def chance_of_state(self, circuit: Circuit, state: cython.int) -> cython.double:
        """After `go_down`."""
        chance: cython.double = 0
        for mines in range(circuit.low[state], circuit.high[state] + 1):
            at = circuit.base[state] + mines
            chance += self.share(at, self.down + at, self.total_at)
        return chance

    def chance_of_triple(self, circuit: Circuit, triple: cython.int) -> cython.double:
        """After `go_down`, the chance that a layout goes through this merge."""
        left, right, result = circuit.left[triple], circuit.right[triple], circuit.result[triple]
        ways: cython.double = 0
        for some in range(circuit.low[left], circuit.high[left] + 1):
            fewest = max(circuit.low[right], circuit.low[result] - some)
            most = min(circuit.high[right], circuit.high[result] - some)
            for more in range(fewest, most + 1):
                one, other = circuit.base[left] + some, circuit.base[right] + more
                at = circuit.base[result] + some + more
                if not self.wide:
                    ways += self.value[one] * self.value[other] * self.value[self.down + at]
                elif self.value[at] > 0:
                    chance = self.share(at, self.down + at, self.total_at)
                    ways += self.share(one, other, at) * chance
        return ways if self.wide else ways / self.total

    def fraction_of(self, total: cython.double, total_scale: cython.int) -> cython.double:
        """This total as a part of an earlier one that includes it."""
        return _rescaled(self.total / total, self.total_scale - total_scale)


def _chance(mine: cython.double, safe: cython.double) -> cython.double:
    """From the weights with a mine and with none. Only a proof gives 0 or 1."""
    if mine == 0 or safe == 0:
        return 0.0 if mine == 0 else 1.0
    return _unproven(mine, safe)


def _unproven(mine: cython.double, safe: cython.double) -> cython.double:
    return min(max(mine / (mine + safe), _LEAST_CHANCE), _GREATEST_CHANCE)


def _scaled_down(value: cython.double, units: cython.int) -> cython.double:
    if units > 2:
        return 0.0  # Less than 2**-400 of the value that it is added to.
    for _ in range(units):
        value *= _PER_UNIT
    return value


def _rescaled(value: cython.double, units: cython.int) -> cython.double:
    for _ in range(units):
        value *= _UNIT
    return _scaled_down(value, -units)
