"""Carries out a plan once, and records every merge, for the evaluators to replay."""

import cython

from demine.count.groups import Groups
from demine.count.plan import Plan
from demine.support.budget import Meter
from demine.support.buffers import check_length, grown, ints, words

ANY_TOTAL = -1
"""In place of a mine total: go by the rules alone, and still tell the totals apart."""
NO_TOTAL = -2
"""Likewise, but all totals are taken together, which is quicker."""

_NO_TOTAL = cython.declare(cython.int, NO_TOTAL)
_MASK = cython.declare(cython.ulonglong, 0xFFFFFFFFFFFFFFFF)
_HASH_MULTIPLIER = cython.declare(cython.ulonglong, 0x9E3779B97F4A7C15)

_SMALL_TABLE = cython.declare(cython.int, 8)  # Up to here, trying every pair beats hashing.
_SMALL_CIRCUIT = cython.declare(cython.int, 2000)  # Up to here, trimming costs more than it saves.
_BATCH = cython.declare(cython.int, 1024)  # Triples named between two charges for new states.
_NO_MINES_FIT = cython.declare(cython.int, 2**28)

# Steps charged for what takes memory, with room for the copy made as a buffer grows.
_TRIPLE_COST = cython.declare(cython.longlong, 128)
_WORD_COST = cython.declare(cython.longlong, 64)
_COEFFICIENT_COST = cython.declare(cython.longlong, 96)


class Circuit:
    """States and triples, listed node by node.

    A state is one way for a block to serve its border: its key has a digit for each slot, with
    the mines that the rule gets. The block then holds from `low` to `high` mines (both 0 for
    `NO_TOTAL`), and an evaluator keeps the ways to hold k of them at index `base[state] + k`. A
    triple says that the states `left` and `right` merge into `result`. A leaf's states have `held`
    mines.

    By node, in the same digits: `_inside` is the cells of each border rule within the block,
    `_size` all its cells and `_need` its mines. A digit has four bits, or eight for rules of over
    eight cells. A need is then below its top bit, and no digit ever carries into the next.

    A key has `count` words. That is an argument, so that the compiler can make a version of each
    step for the usual single word.
    """

    def __init__(self, groups: Groups, meter: Meter) -> None:
        self.groups, self.plan, self.meter = groups, Plan(), meter
        self.first_state = self.held = self.low = self.high = self.base = ints(0)
        self.left = self.right = self.result = self._bucket = self._head = self._next = ints(0)
        self._key = self._inside = self._keep = words(0)

    def build(self, groups: Groups, plan: Plan, mines: cython.int) -> cython.int:
        """Return 0 if it is already clear that nothing fits."""
        self._bits = 4 if groups.rules.room <= 8 else 8
        self._ones = _MASK // cython.cast(cython.ulonglong, (1 << self._bits) - 1)
        self._tops = self._ones << self._bits - 1
        self._words = (plan.slot_count * self._bits + 63) // 64
        self.tracks_mines = mines != _NO_TOTAL
        self._reserve_nodes(plan.node_count)
        self.mines = mines
        self.state_count = self.triple_count = self._clean_buckets = 0
        self._reserve_states(groups.frontier_count + groups.count)
        if groups.frontier_count + groups.count > len(self.held):
            with cython.gil:
                self.held = ints(len(self.low))
        count = self._words
        for node in range(plan.node_count):
            if node < plan.leaf_count and count == 1:
                self._leaf(groups, plan, node, 1)
            elif node < plan.leaf_count:
                self._leaf(groups, plan, node, count)
            elif count == 1:
                self._join(node, plan.left[node], plan.right[node], 1)
            else:
                self._join(node, plan.left[node], plan.right[node], count)
            self.first_state[node + 1] = self.state_count
            self.first_triple[node + 1] = self.triple_count
            if self.state_count == self.first_state[node]:
                self.failed_node = node
                return 0
        self.root = root = self.state_count - 1
        if mines >= 0:
            self.low[root] = max(self.low[root], mines - groups.interior_count)
            self.high[root] = min(self.high[root], mines)
            if self.low[root] > self.high[root]:
                return 0
        if self.triple_count > _SMALL_CIRCUIT:
            self._trim(plan)
        self._place_coefficients()
        return 1

    def _reserve_nodes(self, nodes: cython.int) -> cython.int:
        self.meter.charge(_WORD_COST * 2 * nodes * self._words)
        if nodes >= len(self.first_state):
            with cython.gil:
                self.first_state, self.first_triple = ints(2 * nodes), ints(2 * nodes)
        if cython.cast(cython.longlong, nodes) * self._words > len(self._inside):
            with cython.gil:
                check_length(cython.cast(cython.longlong, nodes) * self._words)
                length = 2 * nodes * self._words
                self._inside, self._need, self._size = words(length), words(length), words(length)
        if self._words > len(self._keep):
            with cython.gil:
                self._over, self._under = words(self._words), words(self._words)
                self._keep = words(self._words)
        return 0

    def _reserve_states(self, more: cython.int) -> cython.int:
        length: cython.longlong = self.state_count + more
        if length > len(self.low):
            with cython.gil:
                self.low, self.high = grown(self.low, length), grown(self.high, length)
        if length * self._words > len(self._key):
            with cython.gil:
                self._key = grown(self._key, length * self._words)
        return 0

    def _reserve_triples(self, more: cython.int) -> cython.int:
        length = self.triple_count + more
        if length > len(self.left):
            with cython.gil:
                self.left = grown(self.left, length)
                self.right = grown(self.right, length)
                self.result = grown(self.result, length)
        return 0

    def _ready_buckets(self, entries: cython.int) -> cython.int:
        """Return the shift from a hash to its bucket, in a table with room for `entries`.

        A bucket counts as empty if it holds a state of an earlier node, so one clearing serves all.
        """
        bits = _bits_for(entries, 8)  # Sparse, so that hashes seldom clash.
        if 1 << bits > self._clean_buckets:
            if 1 << bits > len(self._bucket):
                with cython.gil:
                    self._bucket = ints(1 << bits)
            for bucket in range(1 << bits):
                self._bucket[bucket] = 0
            self._clean_buckets = 1 << bits
        return 64 - bits

    def _set_bounds(self, node: cython.Py_ssize_t, count: cython.Py_ssize_t) -> cython.void:
        """Prepare the test of a key at `node`, and drop the rules that close there.

        A digit plus `_over` sets its top bit if it is more than the need. Plus `_under`, it does so
        if the cells outside can still make up the need. `_keep` masks the rules that stay open.
        """
        tops, below_tops = self._tops, self._tops - self._ones
        for word in range(count):
            at = node * count + word
            outside = self._size[at] - self._inside[at]
            self._over[word] = below_tops - self._need[at]
            self._under[word] = tops - self._need[at] + outside
            keep = (((outside + below_tops) & tops) >> self._bits - 1) * ((1 << self._bits) - 1)
            self._keep[word] = keep
            self._inside[at] &= keep
            self._size[at] &= keep
            self._need[at] &= keep

    def _leaf(
        self, groups: Groups, plan: Plan, group: cython.Py_ssize_t, count: cython.Py_ssize_t
    ) -> cython.void:
        """One state for each number of mines that the group can hold."""
        size = groups.size[group]
        for word in range(count):
            at = group * count + word
            self._inside[at] = self._need[at] = self._size[at] = 0
        fewest: cython.int = 0
        most = size
        for place in range(groups.first_rule[group], groups.first_rule[group + 1]):
            rule = groups.rule_list[place]
            need, cells = groups.rules.need[rule], groups.rules.size[rule]
            fewest, most = max(fewest, need - cells + size), min(most, need)
            bit = plan.slot[rule] * self._bits
            at = group * count + (bit >> 6 if count > 1 else 0)
            digit: cython.ulonglong = groups.rule_degree[rule] > 1  # Else it is on no border.
            digit <<= bit & 63
            self._inside[at] += digit
            self._need[at] += digit * need
            self._size[at] += digit * cells
        state: cython.Py_ssize_t = self.state_count
        for mines in range(fewest, most + 1):
            self.held[state] = mines
            self.low[state] = self.high[state] = mines * self.tracks_mines
            for word in range(count):
                self._key[state * count + word] = self._inside[group * count + word] * mines
            state += 1
        self.state_count = state
        for word in range(count):
            self._inside[group * count + word] *= size

    def _join(
        self,
        node: cython.Py_ssize_t,
        left: cython.Py_ssize_t,
        right: cython.Py_ssize_t,
        count: cython.Py_ssize_t,
    ) -> cython.int:
        for word in range(count):
            at, one, other = node * count + word, left * count + word, right * count + word
            self._inside[at] = self._inside[one] + self._inside[other]
            self._need[at] = self._need[one] | self._need[other]
            self._size[at] = self._size[one] | self._size[other]
        self._set_bounds(node, count)
        first_triple = self.triple_count
        first_left, first_right = self.first_state[left], self.first_state[right]
        lefts = self.first_state[left + 1] - first_left
        rights = self.first_state[right + 1] - first_right
        if lefts <= _SMALL_TABLE or rights <= _SMALL_TABLE:
            self.meter.charge(_TRIPLE_COST * lefts * rights)
            self._reserve_triples(lefts * rights)
            triple: cython.Py_ssize_t = first_triple
            for one in range(first_left, first_left + lefts):
                for other in range(first_right, first_right + rights):
                    triple += self._try_pair(triple, one, other, count)
            self.triple_count = triple
        else:
            self._pair_by_closing_digits(left, right)
        return self._name_results(first_triple, count)

    def _try_pair(
        self,
        triple: cython.Py_ssize_t,
        left: cython.Py_ssize_t,
        right: cython.Py_ssize_t,
        count: cython.Py_ssize_t,
    ) -> cython.Py_ssize_t:
        """Write a triple, its result still unnamed. Return 1, to keep it, if no rule is broken."""
        faults: cython.ulonglong = 0
        for word in range(count):
            key = self._key[left * count + word] + self._key[right * count + word]
            faults |= (key + self._over[word]) | ~(key + self._under[word])
        # Written either way: a branch here mispredicts.
        self.left[triple] = left
        self.right[triple] = right
        return faults & self._tops == 0

    def _pair_by_closing_digits(self, left: cython.int, right: cython.int) -> cython.int:
        """A hash join: a rule that closes leaves just one choice for the right state's digit."""
        count = self._words
        first = self.first_state[right]
        rights = self.first_state[right + 1] - first
        bits = _bits_for(rights, 3)
        if 1 << bits > len(self._head):
            with cython.gil:
                self._head, self._next = ints(1 << bits), ints(1 << bits - 1)
        for bucket in range(1 << bits):
            self._head[bucket] = -1
        shift = 64 - bits
        code: cython.ulonglong
        for other in range(first, first + rights):
            code = 0
            for word in range(count):
                code = _mixed(code, self._key[other * count + word] & ~self._keep[word])
            self._next[other - first] = self._head[code >> shift]
            self._head[code >> shift] = other
        for one in range(self.first_state[left], self.first_state[left + 1]):
            code = 0
            for word in range(count):
                lacking = self._tops - self._ones - self._over[word] - self._key[one * count + word]
                code = _mixed(code, lacking & ~self._keep[word])
            self._reserve_triples(rights)
            before = self.triple_count
            tried: cython.longlong = 1
            other = self._head[code >> shift]
            while other >= 0:
                self.triple_count += self._try_pair(self.triple_count, one, other, count)
                other = self._next[other - first]
                tried += 1
            self.meter.charge(4 * tried * count + _TRIPLE_COST * (self.triple_count - before))
        return 0

    def _name_results(self, first_triple: cython.int, count: cython.Py_ssize_t) -> cython.int:
        """Give the new triples their result states, one for each distinct key."""
        shift = self._ready_buckets(self.triple_count - first_triple)
        oldest = self.state_count
        while first_triple < self.triple_count:
            batch = min(_BATCH, self.triple_count - first_triple)
            self._reserve_states(batch)
            fresh: cython.Py_ssize_t = self.state_count
            for triple in range(first_triple, first_triple + batch):
                fresh += self._name_result(triple, oldest, fresh, shift, count) == fresh
            self.meter.charge(_WORD_COST * (count + 1) * (fresh - self.state_count))
            self.state_count = fresh
            first_triple += batch
        return 0

    def _name_result(
        self,
        triple: cython.Py_ssize_t,
        oldest: cython.Py_ssize_t,
        fresh: cython.Py_ssize_t,
        shift: cython.int,
        count: cython.Py_ssize_t,
    ) -> cython.Py_ssize_t:
        """The node's state, from `oldest` on, that has the triple's key: or else `fresh`.

        That one is filled in either way, so that only a clash of hashes takes a branch.
        """
        left, right = self.left[triple], self.right[triple]
        code: cython.ulonglong = 0
        for word in range(count):
            key = self._key[left * count + word] + self._key[right * count + word]
            self._key[fresh * count + word] = key = key & self._keep[word]
            code = _mixed(code, key)
        low, high = self.low[left] + self.low[right], self.high[left] + self.high[right]
        self.low[fresh], self.high[fresh] = low, high
        bucket: cython.Py_ssize_t = code >> shift
        while True:
            state: cython.Py_ssize_t = self._bucket[bucket]
            state += (fresh - state) * (state < oldest)
            if self._same_key(state, fresh, count):
                break
            bucket = bucket + 1 & (1 << 64 - shift) - 1
        self._bucket[bucket] = self.result[triple] = state
        self.low[state], self.high[state] = min(low, self.low[state]), max(high, self.high[state])
        return state

    def _same_key(
        self, state: cython.Py_ssize_t, other: cython.Py_ssize_t, count: cython.Py_ssize_t
    ) -> cython.bint:
        difference: cython.ulonglong = 0
        for word in range(count):
            difference |= self._key[state * count + word] ^ self._key[other * count + word]
        return difference == 0

    def _trim(self, plan: Plan) -> cython.int:
        """Narrow each state to the numbers of mines that can reach the root: often none."""
        wanted_low: cython.int[::1] = ints(self.state_count)
        wanted_high: cython.int[::1] = ints(self.state_count)
        for state in range(self.state_count):
            wanted_low[state], wanted_high[state] = _NO_MINES_FIT, -_NO_MINES_FIT
        wanted_low[self.root], wanted_high[self.root] = self.low[self.root], self.high[self.root]
        for node in range(plan.node_count - 1, -1, -1):
            for state in range(self.first_state[node], self.first_state[node + 1]):
                self.low[state] = max(self.low[state], wanted_low[state])
                self.high[state] = min(self.high[state], wanted_high[state])
            for triple in range(self.first_triple[node], self.first_triple[node + 1]):
                left, right, result = self.left[triple], self.right[triple], self.result[triple]
                low, high = self.low[result], self.high[result]
                if low <= high:
                    wanted_low[left] = min(wanted_low[left], low - self.high[right])
                    wanted_high[left] = max(wanted_high[left], high - self.low[right])
                    wanted_low[right] = min(wanted_low[right], low - self.high[left])
                    wanted_high[right] = max(wanted_high[right], high - self.low[left])
        kept: cython.int = 0
        start: cython.int = 0
        for node in range(plan.node_count):
            for triple in range(start, self.first_triple[node + 1]):
                result = self.result[triple]
                self.left[kept], self.right[kept] = self.left[triple], self.right[triple]
                self.result[kept] = result
                kept += self.low[result] <= self.high[result]
            start = self.first_triple[node + 1]
            self.first_triple[node + 1] = kept
        self.triple_count = kept
        return 0

    def _place_coefficients(self) -> cython.int:
        if self.state_count > len(self.base):
            with cython.gil:
                self.base = ints(len(self.low))
        total: cython.longlong = 0
        for state in range(self.state_count):
            if self.low[state] > self.high[state]:
                self.low[state], self.high[state] = 0, -1
            self.base[state] = total - self.low[state]
            total += self.high[state] - self.low[state] + 1
        self.meter.charge(_COEFFICIENT_COST * total)
        if total > _SMALL_CIRCUIT:
            with cython.gil:
                check_length(total)
        self.coefficient_count = total
        return 0


def _bits_for(entries: cython.int, least: cython.int) -> cython.int:
    """Of an index into a hash table that is at most half full."""
    bits = least
    while 1 << bits - 1 < entries:
        bits += 1
    return bits


def _mixed(code: cython.ulonglong, word: cython.ulonglong) -> cython.ulonglong:
    """A hash with one more word in it. The top bits are the best."""
    code ^= word
    return (code ^ code >> 32) * _HASH_MULTIPLIER & _MASK
