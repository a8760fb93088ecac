"""Evaluates a circuit in Python's integers, for exact counts."""

from math import comb
from typing import Any

import cython

from demine.count.counter import Counter

_PRODUCT_COST = cython.declare(cython.longlong, 32)  # Steps to multiply and add small integers.
_INTEGER_COST = cython.declare(cython.longlong, 120)  # Steps for the memory of a small integer.
_DIGIT_COST = cython.declare(cython.longlong, 12)  # And for each of its 30-bit digits.


class Integers:
    """The exact `total` of the circuit that `counter` has just built for a mine total."""

    def __init__(self, counter: Counter) -> None:
        self._groups, self._circuit, self._meter = counter.groups, counter.circuit, counter.meter
        self._inside = [0] * self._circuit.coefficient_count
        self._outside = [0] * self._circuit.coefficient_count
        self._go_up()
        self._weigh_interior()
        circuit = self._circuit
        first = circuit.base[circuit.root] + circuit.low[circuit.root]
        self.total = sum(map(int.__mul__, self._inside[first:], self._outside[first:]))

    def layouts_with_mine(self) -> tuple[list[int], int]:
        """How many layouts have a mine in a given cell: of each group, and of the interior."""
        groups = self._groups
        self._go_down()
        by_group = [self._mines_in(at) // max(groups.size[at], 1) for at in range(groups.count)]
        left_over = self.total * self._circuit.mines - self._mines_in(2 * groups.count - 2)
        return by_group, left_over // max(groups.interior_count, 1)

    def _go_up(self) -> cython.int:
        groups, circuit, inside = self._groups, self._circuit, self._inside
        for group in range(groups.count):
            for state in range(circuit.first_state[group], circuit.first_state[group + 1]):
                for mines in range(circuit.low[state], circuit.high[state] + 1):
                    inside[circuit.base[state] + mines] = comb(groups.size[group], mines)
        for triple in range(circuit.triple_count):
            left, right = circuit.left[triple], circuit.right[triple]
            result = circuit.result[triple]
            for some in range(circuit.low[left], circuit.high[left] + 1):
                ways = inside[circuit.base[left] + some]
                fewest = max(circuit.low[right], circuit.low[result] - some)
                for more in range(
                    fewest, min(circuit.high[right], circuit.high[result] - some) + 1
                ):
                    target = circuit.base[result] + some + more
                    self._add_product(inside, target, ways, inside[circuit.base[right] + more])
        return 0

    def _weigh_interior(self) -> cython.int:
        circuit = self._circuit
        cells, root = self._groups.interior_count, circuit.root
        ways = comb(cells, circuit.mines - circuit.high[root])
        for mines in range(circuit.high[root], circuit.low[root] - 1, -1):
            self._meter.charge(_DIGIT_COST * (ways.bit_length() // 30 + 1))
            self._outside[circuit.base[root] + mines] = ways
            left_over = circuit.mines - mines
            ways = ways * (cells - left_over) // (left_over + 1)
        return 0

    def _go_down(self) -> cython.int:
        circuit, inside, outside = self._circuit, self._inside, self._outside
        for triple in range(circuit.triple_count - 1, -1, -1):
            left, right = circuit.left[triple], circuit.right[triple]
            result = circuit.result[triple]
            for some in range(circuit.low[left], circuit.high[left] + 1):
                fewest = max(circuit.low[right], circuit.low[result] - some)
                for more in range(
                    fewest, min(circuit.high[right], circuit.high[result] - some) + 1
                ):
                    one, other = circuit.base[left] + some, circuit.base[right] + more
                    ways = outside[circuit.base[result] + some + more]
                    self._add_product(outside, one, ways, inside[other])
                    self._add_product(outside, other, ways, inside[one])
        return 0

    def _add_product(self, values: Any, target: cython.int, one: Any, other: Any) -> cython.int:
        if not one or not other:
            return self._meter.charge(1)
        digits: cython.longlong = one.bit_length()
        other_digits: cython.longlong = other.bit_length()
        digits, other_digits = digits // 30 + 1, other_digits // 30 + 1
        self._meter.charge(_PRODUCT_COST + digits * other_digits)
        if not values[target]:
            self._meter.charge(_INTEGER_COST + _DIGIT_COST * (digits + other_digits))
        values[target] += one * other
        return 0

    def _mines_in(self, node: cython.int) -> int:
        """The mines in a region, summed over all layouts."""
        circuit = self._circuit
        total: int = 0
        for state in range(circuit.first_state[node], circuit.first_state[node + 1]):
            for mines in range(circuit.low[state], circuit.high[state] + 1):
                at = circuit.base[state] + mines
                total += mines * self._inside[at] * self._outside[at]
        return total
