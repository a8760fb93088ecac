"""A small circuit as a flat list of multiplications, which both passes of `Weights` replay."""

import cython

from demine.count.circuit import Circuit
from demine.support.buffers import ints

_MOST_PRODUCTS = cython.declare(cython.int, 4096)


class Products:
    """Each says that the values at `_one` and `_other`, multiplied, add to that at `_target`.

    Most triples come to a single product, so loops over their numbers of mines cost far more than
    the arithmetic does. Here they are run once. A merge's products start at its `_first`.
    """

    def __init__(self) -> None:
        self._one, self._other = ints(_MOST_PRODUCTS), ints(_MOST_PRODUCTS)
        self._target, self._first = ints(_MOST_PRODUCTS), ints(_MOST_PRODUCTS + 1)

    def list_all(self, circuit: Circuit, leaves: cython.int) -> cython.bint:
        """False if they may be too many."""
        if max(circuit.triple_count, leaves) > _MOST_PRODUCTS:
            return False
        self._merges = leaves - 1
        count: cython.Py_ssize_t = 0
        for node in range(leaves, 2 * leaves - 1):
            for triple in range(circuit.first_triple[node], circuit.first_triple[node + 1]):
                left, right = circuit.left[triple], circuit.right[triple]
                result = circuit.result[triple]
                low, high = circuit.low[result], circuit.high[result]
                least, most = circuit.low[left], circuit.high[left]
                least_more, most_more = circuit.low[right], circuit.high[right]
                one, other, target = circuit.base[left], circuit.base[right], circuit.base[result]
                pairs = (most - least + 1) * (most_more - least_more + 1)
                if count + pairs > _MOST_PRODUCTS:
                    return False
                some: cython.int = least
                more: cython.int = least_more
                for _ in range(pairs):  # Two loops would each cost more to start than to run.
                    self._one[count], self._other[count] = one + some, other + more
                    self._target[count] = target + some + more
                    count += (low <= some + more) & (some + more <= high)
                    some += more == most_more
                    more = least_more if more == most_more else more + 1
            self._first[node - leaves + 1] = count
        return True

    def go_up(self, value: cython.double[::1]) -> cython.void:
        for at in range(self._first[self._merges]):
            value[self._target[at]] += value[self._one[at]] * value[self._other[at]]

    def go_down(self, value: cython.double[::1], down: cython.Py_ssize_t) -> cython.void:
        """The ways outside a block are at `down` past those inside it."""
        for merge in range(self._merges - 1, -1, -1):
            for at in range(self._first[merge], self._first[merge + 1]):
                one, other, outside = self._one[at], self._other[at], value[down + self._target[at]]
                value[down + one] += value[other] * outside
                value[down + other] += value[one] * outside
