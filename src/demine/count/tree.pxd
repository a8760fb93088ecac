cimport cython

from demine.support.budget cimport Meter
from demine.support.heap cimport Heap
from demine.count.groups cimport Groups
from demine.count.plan cimport Plan


@cython.final
cdef class Tree:
    cdef Groups _groups
    cdef Plan _plan
    cdef Meter _meter
    cdef int[::1] _first, _border_rule, _border_cells, _bits, _cells, _owner, _partner
    cdef int[::1] _inside, _seen, _slot_owner, _log
    cdef int _visit
    cdef Heap _queue

    cdef int lay_out(self) except -1 nogil
    cdef int _reserve(self, Groups groups) except -1 nogil
    cdef void _start(self, Groups groups) noexcept nogil
    cdef int _rule_bits(self, int rule, int inside) noexcept nogil
    cdef int _block_of(self, int node) noexcept nogil
    cdef void _spread(self, int block, int sign) noexcept nogil
    cdef int _offer(self, Groups groups, int block) except -1 nogil
    cdef int _merge_cost(self, int block, int other) noexcept nogil
    cdef int _merge(self, int left, int right) except -1 nogil
    cdef void _keep_open_rules(self, int part, int block) noexcept nogil
    cdef void _assign_slots(self, Groups groups, Plan plan) noexcept nogil
    cdef int _give_slot(self, int rule, int node, int slot) noexcept nogil
