"""A priority queue of 64-bit integers. Unlike `heapq`, it needs neither the GIL nor objects."""

from array import array

import cython


class Heap:
    """Holds `count` entries. That at place n is no less than its parent, at n // 2, from 1 up."""

    def __init__(self) -> None:
        self._entries, self.count = array("q", [0]), 0

    def clear(self, room: cython.int) -> cython.int:
        """Empty it, ready to hold up to `room` entries at once."""
        if room >= len(self._entries):
            with cython.gil:
                self._entries = array("q", [0]) * (2 * room)
        self.count = 0
        return 0

    def push(self, entry: cython.longlong) -> cython.void:
        self.count += 1
        self._raise_from(self.count, entry)

    def pop(self) -> cython.longlong:
        """Take out the least entry. There must be one."""
        least, last = self._entries[1], self._entries[self.count]
        self.count -= 1
        gap: cython.int = 1
        while 2 * gap <= self.count:  # Down to a leaf: the last entry seldom belongs far above.
            child: cython.int = 2 * gap
            child += (child < self.count) & (self._entries[child + 1] < self._entries[child])
            self._entries[gap] = self._entries[child]
            gap = child
        self._raise_from(gap, last)
        return least

    def _raise_from(self, gap: cython.int, entry: cython.longlong) -> cython.void:
        while gap > 1 and entry < self._entries[gap >> 1]:
            self._entries[gap] = self._entries[gap >> 1]
            gap >>= 1
        self._entries[gap] = entry
